import { useEffect, useState } from 'react';
import type { WorklistFilter, WorklistPage } from '#shared/contract/worklist.ts';
import { attempt } from '../app/notices.ts';
import { oneAtATime } from '../app/one-at-a-time.ts';
import { call, subscribe } from '../bridge.ts';

/**
 * One page of a worklist. Its cases keep their places while results stream in, so that what a reader signs
 * is what they looked at; only a page with room left takes more.
 */
export function useGridPage(filter: WorklistFilter, offset: number, limit: number): WorklistPage | null {
  const [page, setPage] = useState<WorklistPage | null>(null);
  useEffect(() => {
    let wanted = true;
    const refresh = oneAtATime(async () => {
      const latest = wanted && (await attempt(() => call('worklist', { filter, offset, limit })));
      if (!latest || !wanted) return;
      setPage((shown) => {
        const rows = new Map([...(shown?.rows ?? []), ...latest.rows].map((row) => [row.id, row]));
        return { total: latest.total, rows: [...rows.values()].slice(0, limit) };
      });
    });
    void refresh();
    const unsubscribe = subscribe('worklistChanged', () => void refresh());
    return () => {
      wanted = false;
      unsubscribe();
    };
  }, [filter, offset, limit]);
  return page;
}
