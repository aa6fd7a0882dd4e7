/* oxlint-disable jsx-a11y/prefer-tag-over-role -- An <input> cannot hold a picture. */
import { Check, Maximize2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { Button } from '../controls/button.tsx';
import { CaseCaption } from '../worklist/case-caption.tsx';
import type { Status } from '../worklist/row-words.ts';
import { readCase } from '../worklist/stepping.ts';
import { useOverlay } from '../worklist/use-overlay.ts';
import { toggleLeft, useGrid } from './grid-store.ts';
import styles from './grid.module.css';
import { TilePicture } from './tile-picture.tsx';

interface GridTileProps {
  row: WorklistRow;
  /** Gives the model whose outline is drawn and may be signed; null if none may be, undefined until that is known. */
  onProposer: (imageId: string, modelId: string | null | undefined) => void;
}

const LEFT: Status = { text: 'Left for a closer look', tone: 'doubt' };
const REDRAWN: Status = { text: 'Redrawn by a new model', tone: 'doubt' };
const UNREADABLE: Status = { text: 'Cannot be shown', tone: 'danger' };

export function GridTile({ row, onProposer }: GridTileProps): ReactNode {
  const overlay = useOverlay(row.id, row.hasDraft);
  const [picture, setPicture] = useState<'drawn' | 'failed'>();
  const isLeft = useGrid(({ left }) => left.has(row.id));

  // The reader may have judged the first line already, and `row` may still hold that line's confidence.
  const modelId = overlay?.source === 'prediction' ? overlay.modelId : null;
  const [firstModelId, setFirstModelId] = useState(modelId);
  if (modelId && !firstModelId) setFirstModelId(modelId);
  const isRedrawn = modelId !== null && modelId !== firstModelId;

  const isConfident = row.finding === 'segmented' && !row.needsReview && !row.signedByMe && !isRedrawn;
  const isSignable = isConfident && picture === 'drawn' && modelId !== null;
  const isLoading = isConfident && (picture === undefined || overlay === undefined);
  const proposer = isLoading ? undefined : isSignable ? modelId : null;
  useEffect(() => onProposer(row.id, proposer), [onProposer, row.id, proposer]);

  const read = (): void => readCase(row.id);
  const isChoice = isLoading || isSignable;
  const caution = isRedrawn ? REDRAWN : isChoice && isLeft ? LEFT : undefined;
  return (
    <li className={styles.tile}>
      <button
        type="button"
        role={isChoice ? 'checkbox' : undefined}
        aria-checked={isChoice ? !isLeft : undefined}
        onClick={isChoice ? () => toggleLeft(row.id) : read}
        onDoubleClick={read}
      >
        <TilePicture row={row} overlay={overlay} onSettled={setPicture} />
        <CaseCaption row={row} status={picture === 'failed' ? UNREADABLE : caution} />
        {isSignable && <span className={styles.tick}>{!isLeft && <Check />}</span>}
      </button>
      <Button
        className={styles.open}
        icon={Maximize2}
        aria-label="Open in the viewer"
        tabIndex={-1}
        onClick={read}
      />
    </li>
  );
}
