import type { ReactNode } from 'react';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import type { Label } from '#shared/contract/label.ts';
import { CommandButton } from '../../controls/command-button.tsx';
import { Hint } from '../../controls/field.tsx';
import { Keys } from '../../controls/keys.tsx';
import { choiceOf, isComparison, readsOf } from '../desk/adjudication.ts';
import type { Desk } from '../desk/desk.ts';
import { previewing } from '../preferences.ts';
import { FINDINGS, readerColour } from '../words.ts';
import { Group } from './group.tsx';
import styles from './panel.module.css';

/** How far a read lies from the outline on screen. */
function distanceFrom({ draft, shown: { facts } }: Desk, read: Label): string {
  if (read.finding !== 'segmented' || draft.finding !== 'segmented') return FINDINGS[read.finding];
  const { dice, error, unit } = compareOutlines(read.outline, draft.outline, {
    size: facts,
    spacing: facts.spacing,
  });
  return `${error.toFixed(1)} ${unit} away, Dice ${dice.toFixed(2)}`;
}

function Read({ desk, read, index }: { desk: Desk; read: Label; index: number }): ReactNode {
  return (
    <span className={styles.read} style={{ borderColor: readerColour(index) }}>
      {read.readerName}
      <Hint>{distanceFrom(desk, read)}</Hint>
      {read.secondOpinion && <Hint>Asks for a second opinion</Hint>}
      {read.leaveOut && <Hint>Leaves it out of training: {read.leaveOut}</Hint>}
      {read.note && <q>{read.note}</q>}
    </span>
  );
}

/** Other readers' labels; in an adjudication, each can be taken. */
export function Reads({ desk }: { desk: Desk }): ReactNode {
  const { shown, draft, adjudicating } = desk;
  const reads = readsOf(shown);
  if (!adjudicating) {
    if (!reads.some((read) => isComparison(read, desk))) return null;
    return (
      <Group title="Other reads">
        {reads.map(
          (read, index) =>
            isComparison(read, desk) && <Read key={read.id} desk={desk} read={read} index={index} />,
        )}
      </Group>
    );
  }
  const choice = choiceOf(draft, shown);
  return (
    <Group title="Reads" aside={!choice && <Hint>edited by you</Hint>}>
      <CommandButton id="choose-0" className={styles.choice} pressed={choice?.kind === 'consensus'}>
        Consensus <Keys binding="0" />
      </CommandButton>
      {reads.map((read, index) => (
        <CommandButton
          key={read.id}
          id={`choose-${index + 1}`}
          className={styles.choice}
          pressed={choice?.kind === 'choose' && choice.revisionId === read.id}
          {...previewing(index + 1)}
        >
          <Read desk={desk} read={read} index={index} />
          {index < 9 && <Keys binding={String(index + 1)} />}
        </CommandButton>
      ))}
    </Group>
  );
}
