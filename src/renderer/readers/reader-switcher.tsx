import { CircleUserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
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
            {readers.map(({ id, name, role }) => (
              <button
                key={id}
                type="button"
                aria-current={id === reader.id}
                onClick={closeAnd(() => call('switchReader', { readerId: id }))}
              >
                <span className={styles.name}>{name}</span>
                <Badge>{ROLE_NAMES[role]}</Badge>
              </button>
            ))}
          </div>
          <Hint>{ATTRIBUTION_NOTE}</Hint>
        </Dialog>
      )}
    </>
  );
}
