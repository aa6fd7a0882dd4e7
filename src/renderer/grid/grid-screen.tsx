import { type ReactNode, useState } from 'react';
import type { WorklistQuery } from '#shared/contract/worklist.ts';
import { Select } from '../controls/select.tsx';
import { filtersWithCounts } from '../worklist/row-words.ts';
import { useWorklist } from '../worklist/worklist-store.ts';
import { GridPage } from './grid-page.tsx';

/** Columns and rows. A page never scrolls, so every case on it is in sight when it is signed. */
const LAYOUTS = { large: [4, 2], medium: [6, 2], small: [8, 3] } as const;
const SIZES = { large: '8 a page', medium: '12 a page', small: '24 a page' };

/** Many outlines at once, to look over or to sign together. */
export function GridScreen(): ReactNode {
  const counts = useWorklist((list) => list.counts);
  const [query, setQuery] = useState<WorklistQuery>({ filter: 'confident', search: '', sort: 'doubt' });
  const [size, setSize] = useState<keyof typeof LAYOUTS>('medium');
  const [{ offset, turn }, setPosition] = useState({ offset: 0, turn: 0 });
  const goTo = (next: number): void => setPosition({ offset: next, turn: turn + 1 });

  return (
    <GridPage
      key={`${query.filter} ${size} ${turn}`}
      query={query}
      layout={LAYOUTS[size]}
      offset={offset}
      onGoTo={goTo}
    >
      <Select
        aria-label="Show"
        value={query.filter}
        options={filtersWithCounts(counts)}
        onChange={(filter) => {
          setQuery({ ...query, filter });
          goTo(0);
        }}
      />
      <Select aria-label="Page size" value={size} options={SIZES} onChange={setSize} />
    </GridPage>
  );
}
