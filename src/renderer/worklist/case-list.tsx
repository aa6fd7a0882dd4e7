/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A <select> can neither show thumbnails nor be virtual. */
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { CaseCaption } from './case-caption.tsx';
import { openCase, openNext, openPrevious } from './stepping.ts';
import { Thumbnail } from './thumbnail.tsx';
import { useOverlay } from './use-overlay.ts';
import { useWorklist } from './worklist-store.ts';
import styles from './worklist.module.css';

const ROW_HEIGHT = 76;

const RowContent = memo(function RowContent({ row }: { row: WorklistRow }): ReactNode {
  const overlay = useOverlay(row.id, row.hasDraft);
  return (
    <>
      <Thumbnail row={row} overlay={overlay} />
      <CaseCaption row={row} />
    </>
  );
});

function stepByArrow(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  if (event.key === 'ArrowDown') openNext();
  else openPrevious();
}

export function CaseList(): ReactNode {
  const { total, rows, openId, place, query } = useWorklist();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- The React Compiler is not used.
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    onChange: ({ range }) => range && useWorklist.setState({ inView: [range.startIndex, range.endIndex] }),
  });

  const showPlace = useEffectEvent(() => virtualizer.scrollToIndex(place));
  useEffect(() => showPlace(), [openId, query]);
  // Results that stream in move the open case; the list follows it unless the reader has scrolled away.
  const lastPlace = useRef(place);
  useEffect(() => {
    const [first, last] = useWorklist.getState().inView;
    if (lastPlace.current >= first && lastPlace.current <= last) showPlace();
    lastPlace.current = place;
  }, [place]);

  return (
    <div
      ref={scroller}
      className={styles.list}
      role="listbox"
      aria-label="Cases"
      aria-activedescendant={openId ?? undefined}
      tabIndex={0}
      onKeyDown={stepByArrow}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows.get(index);
          return (
            row && (
              <div
                key={row.id}
                id={row.id}
                className={styles.row}
                style={{ top: start, height: ROW_HEIGHT }}
                role="option"
                aria-selected={row.id === openId}
                aria-posinset={index + 1}
                aria-setsize={total}
                onPointerDown={() => openCase(row.id)}
              >
                <RowContent row={row} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
