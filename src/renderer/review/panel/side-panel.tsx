import { memo, type ReactNode, useDeferredValue } from 'react';
import { Button } from '../../controls/button.tsx';
import { CommandButton } from '../../controls/command-button.tsx';
import { Keys } from '../../controls/keys.tsx';
import type { Desk } from '../desk/desk.ts';
import { studyOf } from '../study.ts';
import { signLabel } from '../use-case-commands.ts';
import { Alternatives } from './alternatives.tsx';
import { Flags } from './flags.tsx';
import { Group } from './group.tsx';
import { Measures } from './measures.tsx';
import styles from './panel.module.css';
import { Reads } from './reads.tsx';
import { Status } from './status.tsx';

const Figures = memo(function Figures({ desk }: { desk: Desk }): ReactNode {
  return (
    <>
      <Reads desk={desk} />
      <Measures desk={desk} />
    </>
  );
});

export function SidePanel({ desk, onOpen }: { desk: Desk; onOpen: (imageId: string) => void }): ReactNode {
  const { shown, draft } = desk;
  // The line is drawn first, and what is computed from it follows.
  const settled = useDeferredValue(desk);
  return (
    <aside className={styles.panel} aria-label="Case">
      <div className={styles.groups}>
        <Status desk={desk} />
        <Alternatives desk={desk} />
        <Figures desk={settled} />
        {shown.siblings.length > 0 && (
          <Group title="This study" aside={<Keys binding="v" />}>
            <div className={styles.row}>
              {studyOf(shown).map(({ id, facts, view }) => (
                <Button key={id} pressed={id === shown.id} onClick={() => onOpen(id)}>
                  {[facts.laterality, view?.name].filter(Boolean).join(' ') || 'Image'}
                </Button>
              ))}
            </div>
          </Group>
        )}
      </div>
      <Flags draft={draft} />
      <footer>
        <CommandButton id="sign" variant="primary">
          {signLabel(desk)} <Keys binding="Enter" />
        </CommandButton>
      </footer>
    </aside>
  );
}
