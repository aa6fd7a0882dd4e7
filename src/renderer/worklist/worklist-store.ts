import { create } from 'zustand';
import type { WorklistCounts, WorklistQuery, WorklistRow } from '#shared/contract/worklist.ts';
import { attempt } from '../app/notices.ts';
import { oneAtATime } from '../app/one-at-a-time.ts';
import { useSession } from '../app/session.ts';
import { call, subscribe } from '../bridge.ts';

const PAGE_ROWS = 50;
/** Rows this near to the open case, or to those in view, are kept at hand. */
const MARGIN_ROWS = 10;
/** After a signing, the list is asked for again only once the next case has had time to be drawn. */
const NEXT_CASE_FIRST_MS = 120;

export interface Worklist {
  query: WorklistQuery;
  /** Null until the first answer. */
  counts: WorklistCounts | null;
  total: number;
  /** Only the rows at hand, by their place in the list, so that a project's size costs nothing here. */
  rows: Map<number, WorklistRow>;
  inView: [first: number, last: number];
  /** The case on screen. It stays there if it leaves the list, as a signed one leaves "To do". */
  openId: string | null;
  /** Where in the list the open case is, or was last. */
  place: number;
  /** Whether the reader went to the open case. If not, the work goes on from the top of the list. */
  wasChosen: boolean;
  /** The reader has asked for another list, whose first case opens unless it has the open one. */
  mustBeListed: boolean;
  /** The cases signed on the way here, for stepping back to. */
  trail: string[];
}

export const useWorklist = create<Worklist>(() => ({
  query: { filter: 'todo', search: '', sort: 'doubt' },
  counts: null,
  total: 0,
  rows: new Map(),
  inView: [0, 0],
  openId: null,
  place: 0,
  wasChosen: false,
  mustBeListed: false,
  trail: [],
}));

function pagesWanted({ inView, place }: Worklist): number[] {
  const pages = [inView, [place, place]].flatMap(([first, last]) => {
    const from = Math.floor(Math.max(0, first - MARGIN_ROWS) / PAGE_ROWS);
    const to = Math.floor((last + MARGIN_ROWS) / PAGE_ROWS);
    return Array.from({ length: to - from + 1 }, (_, i) => from + i);
  });
  return [...new Set(pages)].sort((a, b) => a - b);
}

/** While the model has yet to look at anything, the top row may well turn out to be a CC view. */
function firstToOpen(top: WorklistRow | undefined, { sort }: WorklistQuery): string | null {
  const { project, engine } = useSession.getState();
  const awaitsModel = sort === 'doubt' && engine.phase !== 'failed' && !project?.protocol.hideModel;
  const isUnknown = top?.state === 'unread' && !top.view && !top.predictionError;
  return !top || (awaitsModel && isUnknown) ? null : top.id;
}

let isFollowing = false;
/** Counting reads the whole project, which scrolling and searching have no need to. */
let mustCount = true;

async function load(): Promise<void> {
  const asked = useWorklist.getState();
  const offsets = pagesWanted(asked).map((page) => page * PAGE_ROWS);
  const counting = mustCount || !asked.counts ? call('worklistCounts') : asked.counts;
  mustCount = false;
  const [counts, ...pages] = await Promise.all([
    counting,
    ...offsets.map((offset) => call('worklist', { ...asked.query, offset, limit: PAGE_ROWS })),
  ]);

  useWorklist.setState(({ query, openId, place, mustBeListed }) => {
    if (query !== asked.query) return { counts };
    const entries = pages.flatMap((page, i) => page.rows.map((row, j) => [offsets[i] + j, row] as const));
    const rows = new Map(entries);
    const givesWay = mustBeListed && rows.has(0) && !entries.some(([, row]) => row.id === openId);
    const shownId = givesWay ? rows.get(0)!.id : (openId ?? firstToOpen(rows.get(0), query));
    const [found] = entries.find(([, row]) => row.id === shownId) ?? [place];
    return { counts, total: pages[0].total, rows, openId: shownId, place: found, mustBeListed: false };
  });
}

export const refreshWorklist = oneAtATime(async () => isFollowing && attempt(load));

/** Keeps the list up to date for one reader of one project. Returns the function that stops. */
export function followWorklist(lastImageId: string | null): () => void {
  const initial = useWorklist.getInitialState();
  useWorklist.setState({ ...initial, query: { ...initial.query }, openId: lastImageId });
  const stops = [
    subscribe('worklistChanged', () => {
      mustCount = true;
      setTimeout(refreshWorklist, NEXT_CASE_FIRST_MS);
    }),
    useWorklist.subscribe((now, before) => {
      if (now.query !== before.query || String(pagesWanted(now)) !== String(pagesWanted(before))) {
        void refreshWorklist();
      }
    }),
  ];
  isFollowing = mustCount = true;
  void refreshWorklist();
  return () => {
    isFollowing = false;
    stops.forEach((stop) => stop());
    useWorklist.setState(initial);
  };
}

export function changeQuery(change: Partial<WorklistQuery>): void {
  useWorklist.setState(({ query }) => ({
    query: { ...query, ...change },
    place: 0,
    wasChosen: false,
    mustBeListed: 'filter' in change,
    trail: [],
  }));
}
