import type { ReactNode } from 'react';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { WorseCase } from '#shared/contract/models.ts';
import { usePrivacy } from '../app/privacy.ts';
import { useAnswer } from '../app/use-answer.ts';
import { Hint } from '../controls/field.tsx';
import { pointList } from '../worklist/overlay-shapes.tsx';
import { anonymousTitle } from '../worklist/row-words.ts';
import { readCase } from '../worklist/stepping.ts';
import { Thumbnail } from '../worklist/thumbnail.tsx';
import type { Sides } from './contest-table.tsx';
import styles from './models.module.css';

function WorseTile({ worse, unit }: { worse: WorseCase; unit: string }): ReactNode {
  const { imageId, name, size, asProposed, label, current, candidate } = worse;
  const title = usePrivacy().hideNames ? anonymousTitle(imageId) : name;
  const outlines = { label, current: current.outline, candidate: candidate.outline };
  return (
    <button type="button" className={styles.tile} title={title} onClick={() => readCase(imageId)}>
      <div>
        <Thumbnail row={{ id: imageId, ...size }} overlay={null} />
        <svg viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden>
          {Object.entries(outlines).map(([side, outline]) => (
            <polyline key={side} data-side={side} points={pointList(visibleEdge(outline))} />
          ))}
        </svg>
      </div>
      <span>
        {current.error.toFixed(1)} → {candidate.error.toFixed(1)} {unit}
      </span>
      <Hint>{asProposed ? 'Accepted as proposed' : title}</Hint>
    </button>
  );
}

export function WorseCases({ modelId, sides }: { modelId: string; sides: Sides }): ReactNode {
  const cases = useAnswer('worseCases', { modelId });
  return (
    <div className={styles.contest}>
      <h3>
        Cases that got worse{' '}
        <Hint>
          <span data-side="label">Label</span> · <span data-side="current">{sides.current}</span> ·{' '}
          <span data-side="candidate">{sides.candidate}</span>
        </Hint>
      </h3>
      {cases?.length === 0 && <Hint>None did.</Hint>}
      <div className={styles.tiles}>
        {cases?.map((worse) => (
          <WorseTile key={worse.imageId} worse={worse} unit={sides.unit} />
        ))}
      </div>
    </div>
  );
}
