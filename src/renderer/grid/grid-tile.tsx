import { Check, Maximize2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { showScreen } from '../app/navigation.ts';
import { Button } from '../controls/button.tsx';
import { CaseCaption } from '../worklist/case-caption.tsx';
import { openCase } from '../worklist/stepping.ts';
import { Thumbnail } from '../worklist/thumbnail.tsx';
import { useOverlay } from '../worklist/use-overlay.ts';
import styles from './grid.module.css';

interface GridTileProps {
  row: WorklistRow;
  /** Gives the model whose outline is drawn and ticked, or null when this case must not be signed. */
  onTicked: (imageId: string, modelId: string | null) => void;
}

export function GridTile({ row, onTicked }: GridTileProps): ReactNode {
  const overlay = useOverlay(row.id, row.hasDraft);
  const [isDrawn, setDrawn] = useState(false);
  const [isLeft, setLeft] = useState(false);

  const isConfident = row.finding === 'segmented' && !row.needsReview && !row.signedByMe;
  const proposedBy = isDrawn && isConfident && overlay?.source === 'prediction' ? overlay.modelId : null;
  const ticked = isLeft ? null : proposedBy;
  useEffect(() => onTicked(row.id, ticked), [onTicked, row.id, ticked]);

  const read = (): void => {
    openCase(row.id);
    showScreen('read');
  };
  return (
    <li className={styles.tile}>
      <button
        type="button"
        aria-pressed={proposedBy ? !isLeft : undefined}
        onClick={proposedBy ? () => setLeft(!isLeft) : read}
      >
        <Thumbnail row={row} overlay={overlay} onDrawn={() => setDrawn(true)} />
        <CaseCaption
          row={row}
          status={isLeft ? { text: 'Left for a closer look', tone: 'doubt' } : undefined}
        />
        {proposedBy && <span className={styles.tick}>{ticked && <Check />}</span>}
      </button>
      <Button className={styles.open} icon={Maximize2} aria-label="Open in the viewer" onClick={read} />
    </li>
  );
}
