import { CircleUserRound } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { showScreen } from '../app/navigation.ts';
import { attempt } from '../app/notices.ts';
import { useProject } from '../app/session.ts';
import { call } from '../bridge.ts';
import { useCommands } from '../commands/use-commands.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { CommandButton } from '../controls/command-button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Hint } from '../controls/field.tsx';
import { Keys } from '../controls/keys.tsx';
import styles from './readers.module.css';
import { ATTRIBUTION_NOTE, ROLE_NAMES } from './roles.ts';

export function ReaderSwitcher(): ReactNode {
  const { reader, readers } = useProject();
  const [isOpen, setOpen] = useState(false);
  useCommands('File', [
    { id: 'switch-reader', label: 'Switch reader…', keys: ['$mod+u'], run: () => setOpen(true) },
  ]);

  const closeAnd = (action: () => unknown) => (): void => {
    setOpen(false);
    void attempt(action);
  };
  const switchTo = (readerId: string): (() => void) => closeAnd(() => call('switchReader', { readerId }));
  const switchByDigit = ({ key }: KeyboardEvent): void => {
    const chosen = readers[Number(key) - 1];
    if (chosen) switchTo(chosen.id)();
  };
  return (
    <>
      <CommandButton id="switch-reader" icon={CircleUserRound}>
        <span className={styles.name}>{reader.name}</span>
      </CommandButton>
      {isOpen && (
        <Dialog
          title="Who is reading?"
          width={400}
          onClose={() => setOpen(false)}
          actions={<Button onClick={closeAnd(() => showScreen('readers'))}>Add or rename readers</Button>}
        >
          <div className={styles.choices}>
            {readers.map(({ id, name, role }, i) => (
              <button
                key={id}
                type="button"
                aria-current={id === reader.id}
                onClick={switchTo(id)}
                onKeyDown={switchByDigit}
              >
                <span className={styles.name}>{name}</span>
                <Badge>{ROLE_NAMES[role]}</Badge>
                {i < 9 && <Keys binding={String(i + 1)} />}
              </button>
            ))}
          </div>
          <Hint>{ATTRIBUTION_NOTE}</Hint>
        </Dialog>
      )}
    </>
  );
}
