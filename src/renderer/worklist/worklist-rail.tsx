import { Scale, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import { mayActAs } from '#shared/contract/reader.ts';
import type { WorklistQuery } from '#shared/contract/worklist.ts';
import { counted, formatCount } from '#shared/counted.ts';
import { useProject } from '../app/session.ts';
import { Button } from '../controls/button.tsx';
import { Keys } from '../controls/keys.tsx';
import { Select } from '../controls/select.tsx';
import { CaseList } from './case-list.tsx';
import { FILTERS, filtersWithCounts } from './row-words.ts';
import { openCase } from './stepping.ts';
import { changeQuery, refreshWorklist, useWorklist } from './worklist-store.ts';
import styles from './worklist.module.css';

const SORTS: Record<WorklistQuery['sort'], string> = {
  doubt: 'Most doubtful',
  name: 'File name',
  patient: 'Patient',
  imported: 'Date imported',
};

async function leaveSearch({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): Promise<void> {
  if (key !== 'Enter' && key !== 'Escape') return;
  currentTarget.blur();
  if (key === 'Escape') return changeQuery({ search: '' });
  await refreshWorklist();
  const first = useWorklist.getState().rows.get(0);
  if (first) openCase(first.id);
}

interface RailProps {
  /** Goes up by one each time that the reader asks for the search field. */
  searchRequests: number;
  children: ReactNode;
}

export function WorklistRail({ searchRequests, children }: RailProps): ReactNode {
  const [query, counts, total] = useWorklist(
    useShallow((list) => [list.query, list.counts, list.total] as const),
  );
  const { signed = 0, todo = 0, disputed = 0 } = counts ?? {};
  const mayAdjudicate = mayActAs(useProject().reader, 'radiologist');
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (searchRequests > 0) search.current?.select();
  }, [searchRequests]);

  return (
    <aside className={styles.rail} aria-label="Worklist">
      <div className={styles.tools}>
        <label className={styles.search}>
          <Search />
          <input
            ref={search}
            type="search"
            aria-label="Search"
            placeholder="Patient, file, date, side or view"
            maxLength={200}
            value={query.search}
            onChange={(event) => changeQuery({ search: event.target.value })}
            onKeyDown={leaveSearch}
          />
          {!query.search && <Keys binding="/" />}
        </label>
        <Select
          aria-label="Show"
          value={query.filter}
          options={filtersWithCounts(counts)}
          onChange={(filter) => changeQuery({ filter })}
        />
        <Select
          aria-label="Order"
          value={query.sort}
          options={SORTS}
          onChange={(sort) => changeQuery({ sort })}
        />
        {mayAdjudicate && disputed > 0 && query.filter !== 'disputed' && (
          <Button icon={Scale} onClick={() => changeQuery({ filter: 'disputed', search: '' })}>
            Adjudicate {counted(disputed, 'case')}
          </Button>
        )}
      </div>
      {total > 0 ? (
        <CaseList />
      ) : (
        <p className={styles.nothing}>
          {counts && `Nothing in “${FILTERS[query.filter]}”${query.search ? ' matches' : ''}.`}
          {counts && query.filter !== 'all' && (
            <button type="button" onClick={() => changeQuery({ filter: 'all' })}>
              {query.search ? 'Search all images' : 'Show all images'}
            </button>
          )}
        </p>
      )}
      <footer>
        <label className={styles.progress}>
          {formatCount(signed)} signed · {formatCount(todo)} to do
          <progress value={signed} max={signed + todo || 1} />
        </label>
        {children}
      </footer>
    </aside>
  );
}
