import type { WorklistFilter, WorklistRow } from '#shared/contract/worklist.ts';
import { showScreen } from '../app/navigation.ts';
import { notify } from '../app/notices.ts';
import { refreshWorklist, useWorklist, type Worklist } from './worklist-store.ts';

const TRAIL_LENGTH = 50;

type Entry = [place: number, row: WorklistRow];

function rowsFrom({ rows, openId }: Worklist, start: number): Entry[] {
  const entries: Entry[] = [];
  for (let place = start, row; (row = rows.get(place)); place++) {
    if (row.id !== openId) entries.push([place, row]);
  }
  return entries;
}

export function isEmptiedBySigning(filter: WorklistFilter): boolean {
  return ['todo', 'doubtful', 'confident', 'drafts', 'disputed'].includes(filter);
}

/** The rows at hand that signing would go through, in order. */
export function casesAhead(list: Worklist): Entry[] {
  if (!isEmptiedBySigning(list.query.filter)) return rowsFrom(list, list.place);
  const start = !list.wasChosen && list.rows.has(0) ? 0 : list.place;
  // The rows may be older than the last signings.
  return rowsFrom(list, start).filter(([, { id }]) => !list.trail.includes(id));
}

export function openCase(openId: string): void {
  const { rows, place } = useWorklist.getState();
  const [found] = [...rows].find(([, row]) => row.id === openId) ?? [place];
  useWorklist.setState({ openId, place: found, wasChosen: true, mustBeListed: false, trail: [] });
}

/** Opens a case from another screen. */
export function readCase(imageId: string): void {
  openCase(imageId);
  showScreen('read');
}

export function openNext(): void {
  const list = useWorklist.getState();
  const [next] = rowsFrom(list, list.place);
  if (next) openCase(next[1].id);
}

export function openPrevious(): void {
  const { trail, rows, place } = useWorklist.getState();
  const previous = rows.get(place - 1);
  if (trail.length > 0) useWorklist.setState({ openId: trail.at(-1), trail: trail.slice(0, -1) });
  else if (previous) openCase(previous.id);
}

/** After signing: on to the next case, or back to the top for any that were passed over. */
export async function moveOn(): Promise<void> {
  const signedId = useWorklist.getState().openId;
  if (casesAhead(useWorklist.getState()).length === 0) await refreshWorklist();

  const list = useWorklist.getState();
  if (!signedId || list.openId !== signedId) return;
  const trail = [...list.trail, signedId].slice(-TRAIL_LENGTH);
  const [next] = casesAhead(list);
  if (next) {
    useWorklist.setState({ openId: next[1].id, place: next[0], trail });
  } else if (list.rows.get(list.place)?.id === signedId) {
    notify('Signed. That was the last case in this list.');
  } else {
    useWorklist.setState({ openId: null, place: 0, wasChosen: false, trail });
    await refreshWorklist();
  }
}
