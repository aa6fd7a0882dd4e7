import { memo, type ReactNode, useDeferredValue } from 'react';
import { CommandButton } from '../../controls/command-button.tsx';
import { Keys } from '../../controls/keys.tsx';
import type { Desk } from '../desk/desk.ts';
import { flagsOf } from '../desk/drafts.ts';
import { signLabel } from '../use-case-commands.ts';
import { Alternatives } from './alternatives.tsx';
import { Flags } from './flags.tsx';
import { Measures } from './measures.tsx';
import styles from './panel.module.css';
import { Reads } from './reads.tsx';
import { Status } from './status.tsx';
import { Study } from './study.tsx';

// Each part is drawn again only when its own props change, which keeps a pin within a frame.

const Figures = memo(function Figures({ desk }: { desk: Desk }): ReactNode {
  return (
    <>
      <Reads desk={desk} />
      <Measures desk={desk} />
    </>
  );
});

const SignButton = memo(function SignButton({ label }: { label: string }): ReactNode {
  return (
    <CommandButton id="sign" variant="primary">
      {label} <Keys binding="Enter" />
    </CommandButton>
  );
});

export function SidePanel({ desk, onOpen }: { desk: Desk; onOpen: (imageId: string) => void }): ReactNode {
  const { shown, draft, adjudicating } = desk;
  // The line is drawn first, and what is computed from it follows.
  const settled = useDeferredValue(desk);
  return (
    <aside className={styles.panel} aria-label="Case">
      <div className={styles.groups}>
        <Status desk={desk} />
        {shown.prediction && !adjudicating && (
          <Alternatives imageId={shown.id} proposal={shown.prediction} unpinnedX={draft.unpinnedX} />
        )}
        <Figures desk={settled} />
        <Study shown={shown} onOpen={onOpen} />
      </div>
      <Flags finding={draft.finding} {...flagsOf(draft)} />
      <footer>
        <SignButton label={signLabel(desk)} />
      </footer>
    </aside>
  );
}
