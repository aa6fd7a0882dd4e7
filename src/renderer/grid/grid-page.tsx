import { CheckCheck, ChevronLeft, ChevronRight, LayoutGrid } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { WorklistQuery } from '#shared/contract/worklist.ts';
import { counted, formatCount } from '#shared/counted.ts';
import { notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { useCommands } from '../commands/use-commands.ts';
import { Button } from '../controls/button.tsx';
import { CommandButton } from '../controls/command-button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { Keys } from '../controls/keys.tsx';
import { GridTile } from './grid-tile.tsx';
import styles from './grid.module.css';
import { useGridPage } from './use-grid-page.ts';

interface GridPageProps {
  query: WorklistQuery;
  layout: readonly [columns: number, rows: number];
  offset: number;
  /** Shows a fresh page from there. */
  onGoTo: (offset: number) => void;
  /** The controls at the start of its bar. */
  children: ReactNode;
}

export function GridPage({
  query,
  layout: [columns, lines],
  offset,
  onGoTo,
  children,
}: GridPageProps): ReactNode {
  const limit = columns * lines;
  const page = useGridPage(query, offset, limit);
  const { rows = [], total = 0 } = page ?? {};
  const [shownAt] = useState(() => performance.now());
  // The model behind each proposal that is on screen and ticked, by image.
  const [ticked, setTicked] = useState<Record<string, string | null>>({});
  const onTicked = useCallback((imageId: string, modelId: string | null) => {
    setTicked((others) => ({ ...others, [imageId]: modelId }));
  }, []);
  const proposals = Object.entries(ticked).flatMap(([imageId, modelId]) =>
    modelId ? [{ imageId, modelId }] : [],
  );

  const sign = async (): Promise<void> => {
    const seconds = (performance.now() - shownAt) / 1000;
    const { signed, skipped } = await call('signBatch', { proposals, seconds });
    const changed =
      skipped.length > 0 ? ` ${counted(skipped.length, 'case')} changed meanwhile, and stayed unsigned.` : '';
    notify(`Signed ${counted(signed.length, 'case')} as a batch.${changed}`);
    const leftTheList = query.filter === 'confident' || query.filter === 'todo' ? signed.length : 0;
    onGoTo(offset + rows.length - leftTheList);
  };
  useCommands('Case', [
    {
      id: 'sign-page',
      label: 'Sign the ticked cases',
      keys: ['Enter'],
      enabled: proposals.length > 0,
      run: sign,
    },
  ]);
  useCommands('Go', [
    {
      id: 'next-page',
      label: 'Next page',
      keys: ['j', 'PageDown'],
      enabled: offset + limit < total,
      run: () => onGoTo(offset + limit),
    },
    {
      id: 'previous-page',
      label: 'Previous page',
      keys: ['k', 'PageUp'],
      enabled: offset > 0,
      run: () => onGoTo(Math.max(0, offset - limit)),
    },
  ]);

  const leave = (
    <CommandButton id="screen.read" variant="primary">
      Read one by one
    </CommandButton>
  );
  return (
    <div className={styles.screen}>
      <header>
        {children}
        <p>
          {rows.length > 0 &&
            'Click a case to leave it for a closer look. Only confident outlines can be signed here.'}
        </p>
        {rows.length > 0 && (
          <span>{`${formatCount(offset + 1)}–${formatCount(offset + rows.length)} of ${formatCount(total)}`}</span>
        )}
        <CommandButton id="previous-page" icon={ChevronLeft} />
        <CommandButton id="next-page" icon={ChevronRight} />
        <CommandButton id="sign-page" variant="primary" icon={CheckCheck}>
          Sign {counted(proposals.length, 'case')} <Keys binding="Enter" />
        </CommandButton>
      </header>
      {page && rows.length === 0 ? (
        <EmptyState
          icon={LayoutGrid}
          title={total > 0 ? 'That was the last page' : 'No cases to show'}
          actions={
            <>
              {leave}
              {total > 0 && <Button onClick={() => onGoTo(0)}>Back to the first page</Button>}
            </>
          }
        >
          Cases that the model is sure of gather here as they are outlined. Doubtful ones are read one by one.
        </EmptyState>
      ) : (
        <ul
          className={styles.tiles}
          style={{ gridTemplate: `repeat(${lines}, 1fr) / repeat(${columns}, 1fr)` }}
        >
          {rows.map((row) => (
            <GridTile key={row.id} row={row} onTicked={onTicked} />
          ))}
        </ul>
      )}
    </div>
  );
}
