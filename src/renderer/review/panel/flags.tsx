import { memo, type ReactNode, useRef } from 'react';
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

type FlagsProps = Pick<Draft, 'finding' | 'secondOpinion' | 'leaveOut' | 'note'>;

export const Flags = memo(function Flags({ finding, secondOpinion, leaveOut, note }: FlagsProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useCommands('Case', [
    { id: 'note', label: 'Write a note', keys: ['c'], run: () => field.current?.focus() },
  ]);
  return (
    <Group title="Mark">
      <div className={styles.flags}>
        <CommandButton id="no-muscle" pressed={finding === 'no-muscle'}>
          No muscle
        </CommandButton>
        <CommandButton id="not-mlo" pressed={finding === 'not-mlo'}>
          Not an MLO
        </CommandButton>
        <CommandButton id="second-opinion" pressed={secondOpinion}>
          Second opinion
        </CommandButton>
        <CommandButton id="leave-out" pressed={leaveOut !== null}>
          Don’t train on it
        </CommandButton>
      </div>
      {leaveOut && (
        <Select
          aria-label="Why it is left out of training"
          value={leaveOut}
          options={LEAVE_OUT_CAUSES}
          onChange={(cause) => edit((latest) => ({ ...latest, leaveOut: cause }))}
        />
      )}
      <textarea
        ref={field}
        className={styles.note}
        aria-label="Note"
        placeholder="Note (C)"
        maxLength={MAX_NOTE_LENGTH}
        value={note}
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
});
