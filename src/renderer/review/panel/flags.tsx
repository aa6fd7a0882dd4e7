import { type ReactNode, useRef } from 'react';
import { type Draft, type LeaveOut, MAX_NOTE_LENGTH } from '#shared/contract/label.ts';
import { useCommands } from '../../commands/use-commands.ts';
import { CommandButton } from '../../controls/command-button.tsx';
import { Select } from '../../controls/select.tsx';
import { edit } from '../desk/desk.ts';
import { Group } from './group.tsx';
import styles from './panel.module.css';

const LEAVE_OUT_CAUSES: Record<LeaveOut, string> = {
  implant: 'Because of an implant',
  pacemaker: 'Because of a pacemaker',
  surgery: 'Because of surgery',
  other: 'For another reason',
};

export function Flags({ draft }: { draft: Draft }): ReactNode {
  const note = useRef<HTMLTextAreaElement>(null);
  useCommands('Case', [{ id: 'note', label: 'Write a note', keys: ['c'], run: () => note.current?.focus() }]);
  return (
    <Group title="Mark">
      <div className={styles.flags}>
        <CommandButton id="no-muscle" pressed={draft.finding === 'no-muscle'}>
          No muscle
        </CommandButton>
        <CommandButton id="not-mlo" pressed={draft.finding === 'not-mlo'}>
          Not an MLO
        </CommandButton>
        <CommandButton id="second-opinion" pressed={draft.secondOpinion}>
          Second opinion
        </CommandButton>
        <CommandButton id="leave-out" pressed={draft.leaveOut !== null}>
          Don’t train on it
        </CommandButton>
      </div>
      {draft.leaveOut && (
        <Select
          aria-label="Why it is left out of training"
          value={draft.leaveOut}
          options={LEAVE_OUT_CAUSES}
          onChange={(leaveOut) => edit((latest) => ({ ...latest, leaveOut }))}
        />
      )}
      <textarea
        ref={note}
        className={styles.note}
        aria-label="Note"
        placeholder="Note (C)"
        maxLength={MAX_NOTE_LENGTH}
        value={draft.note}
        onChange={({ target }) => edit((latest) => ({ ...latest, note: target.value }), 'note')}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || event.shiftKey || !['Enter', 'Escape'].includes(event.key))
            return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
    </Group>
  );
}
