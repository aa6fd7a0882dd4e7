import { memo, type ReactNode } from 'react';
import type { Proposal } from '#shared/contract/case.ts';
import { CommandButton } from '../../controls/command-button.tsx';
import { Hint } from '../../controls/field.tsx';
import { sameColumns } from '../desk/corrections.ts';
import { previewing } from '../preferences.ts';
import { Group } from './group.tsx';
import { Pad } from './pad.tsx';
import styles from './panel.module.css';

interface AlternativesProps {
  imageId: string;
  proposal: Proposal;
  /** The outline on screen, before any pin. */
  unpinnedX: number[];
}

export const Alternatives = memo(function Alternatives({
  imageId,
  proposal,
  unpinnedX,
}: AlternativesProps): ReactNode {
  if (proposal.alternatives.length === 0) return null;
  return (
    <Group title="Alternatives" aside={<Hint>point at one to see it</Hint>}>
      <div className={styles.alternatives}>
        <div>
          {[proposal.x, ...proposal.alternatives].map((x, number) => (
            <CommandButton
              key={number}
              id={`choose-${number}`}
              pressed={sameColumns(x, unpinnedX)}
              {...previewing(number)}
            >
              {number}
            </CommandButton>
          ))}
        </div>
        <Pad
          key={imageId + proposal.modelId}
          imageId={imageId}
          unpinnedX={unpinnedX}
          isCentred={sameColumns(proposal.x, unpinnedX)}
        />
      </div>
    </Group>
  );
});
