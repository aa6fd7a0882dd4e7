import type { ReactNode } from 'react';
import { CommandButton } from '../../controls/command-button.tsx';
import { Hint } from '../../controls/field.tsx';
import { sameColumns } from '../desk/corrections.ts';
import type { Desk } from '../desk/desk.ts';
import { previewing } from '../preferences.ts';
import { Group } from './group.tsx';
import { Pad } from './pad.tsx';
import styles from './panel.module.css';

export function Alternatives({ desk: { shown, draft, adjudicating } }: { desk: Desk }): ReactNode {
  const { prediction } = shown;
  if (adjudicating || !prediction || prediction.alternatives.length === 0) return null;
  return (
    <Group title="Alternatives" aside={<Hint>point at one to see it</Hint>}>
      <div className={styles.alternatives}>
        <div>
          {[prediction.x, ...prediction.alternatives].map((x, number) => (
            <CommandButton
              key={number}
              id={`choose-${number}`}
              pressed={sameColumns(x, draft.unpinnedX)}
              {...previewing(number)}
            >
              {number}
            </CommandButton>
          ))}
        </div>
        <Pad
          key={shown.id}
          imageId={shown.id}
          unpinnedX={draft.unpinnedX}
          isCentred={sameColumns(prediction.x, draft.unpinnedX)}
        />
      </div>
    </Group>
  );
}
