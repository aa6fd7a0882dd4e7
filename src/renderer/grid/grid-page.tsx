import { CheckCheck, ChevronLeft, ChevronRight, LayoutGrid } from 'lucide-react';
import { type ReactNode, useCallback, useRef, useState } from 'react';
import { counted, formatCount } from '#shared/counted.ts';
import { notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { useCommands } from '../commands/use-commands.ts';
import { Button } from '../controls/button.tsx';
import { CommandButton } from '../controls/command-button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { Keys } from '../controls/keys.tsx';
import { isEmptiedBySigning } from '../worklist/stepping.ts';
import { LAYOUTS, turnTo, useGrid } from './grid-store.ts';
import { GridTile } from './grid-tile.tsx';
import styles from './grid.module.css';
import { useGridPage } from './use-grid-page.ts';
import { useTileKeys } from './use-tile-keys.ts';

function NoTiles({ total }: { total: number }): ReactNode {
  const actions = (
    <>
      <CommandButton id="screen.read" variant="primary">
        Read one by one
      </CommandButton>
      {total > 0 && <Button onClick={() => turnTo(0)}>Back to the first page</Button>}
    </>
  );
  return (
    <EmptyState
      icon={LayoutGrid}
      title={total > 0 ? 'That was the last page' : 'No cases to show'}
      actions={actions}
    >
      Cases that the model is sure of gather here as they are outlined. Doubtful ones are read one by one.
    </EmptyState>
  );
}

export function GridPage(): ReactNode {
  const { filter, size, offset, left, showsOutlines } = useGrid();
  const [columns, lines] = LAYOUTS[size];
  const limit = columns * lines;
  const page = useGridPage(filter, offset, limit);
  const { rows = [], total = 0 } = page ?? {};
  const tiles = useRef<HTMLUListElement>(null);
  useTileKeys(tiles, rows, columns);

  const [shownAt] = useState(() => performance.now());
  const [isSigning, setSigning] = useState(false);
  const [proposers, setProposers] = useState<Record<string, string | null | undefined>>({});
  const onProposer = useCallback((imageId: string, modelId: string | null | undefined) => {
    setProposers((others) => ({ ...others, [imageId]: modelId }));
  }, []);
  const proposals = rows.flatMap(({ id: imageId }) => {
    const modelId = proposers[imageId];
    return modelId && !left.has(imageId) ? [{ imageId, modelId }] : [];
  });
  // Nobody signs an outline that they cannot see.
  const isAllShown = showsOutlines && rows.every(({ id }) => proposers[id] !== undefined);

  const sign = async (): Promise<void> => {
    const seconds = (performance.now() - shownAt) / 1000;
    setSigning(true);
    const { signed, skipped } = await call('signBatch', { proposals, seconds }).finally(() =>
      setSigning(false),
    );
    const changed =
      skipped.length > 0 ? ` ${counted(skipped.length, 'case')} changed meanwhile, and stayed unsigned.` : '';
    notify(`Signed ${counted(signed.length, 'case')} as a batch.${changed}`);
    turnTo(offset + rows.length - (isEmptiedBySigning(filter) ? signed.length : 0));
  };
  useCommands('Case', [
    {
      id: 'sign-page',
      label: 'Sign the ticked cases',
      keys: ['Enter'],
      enabled: isAllShown && proposals.length > 0 && !isSigning,
      run: sign,
    },
  ]);
  useCommands('Go', [
    {
      id: 'next-page',
      label: 'Next page',
      keys: ['j', 'PageDown'],
      enabled: offset + limit < total,
      run: () => turnTo(offset + limit),
    },
    {
      id: 'previous-page',
      label: 'Previous page',
      keys: ['k', 'PageUp'],
      enabled: offset > 0,
      run: () => turnTo(Math.max(0, offset - limit)),
    },
  ]);

  return (
    <>
      <div className={styles.bar}>
        <p>{rows.length > 0 && 'Click a case to leave it unsigned; double-click to open it.'}</p>
        {rows.length > 0 && (
          <span>{`${formatCount(offset + 1)}–${formatCount(offset + rows.length)} of ${formatCount(total)}`}</span>
        )}
        <CommandButton id="previous-page" icon={ChevronLeft} />
        <CommandButton id="next-page" icon={ChevronRight} />
        <CommandButton id="sign-page" variant="primary" icon={CheckCheck}>
          Sign {counted(proposals.length, 'case')} <Keys binding="Enter" />
        </CommandButton>
      </div>
      {page && rows.length === 0 ? (
        <NoTiles total={total} />
      ) : (
        <ul
          ref={tiles}
          className={styles.tiles}
          aria-label="Cases"
          style={{ gridTemplate: `repeat(${lines}, 1fr) / repeat(${columns}, 1fr)` }}
        >
          {rows.map((row) => (
            <GridTile key={row.id} row={row} onProposer={onProposer} />
          ))}
        </ul>
      )}
    </>
  );
}
