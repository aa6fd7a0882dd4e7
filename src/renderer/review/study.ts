import { useEffect, useState } from 'react';
import type { Case, Sibling } from '#shared/contract/case.ts';
import type { Draft } from '#shared/contract/label.ts';
import { attempt } from '../app/notices.ts';
import { call, subscribe } from '../bridge.ts';
import type { Hung } from '../viewer/viewer.tsx';
import { fetchCasesAhead } from './desk/cases-ahead.ts';
import { baseDraft, wallOf } from './desk/drafts.ts';
import { subjectOf } from './subject.ts';

/** The same view of the other breast. */
export function partnerOf({ facts, view, siblings }: Case): Sibling | undefined {
  const other = facts.laterality && (facts.laterality === 'L' ? 'R' : 'L');
  if (!other || !view) return undefined;
  return siblings.find((sibling) => sibling.facts.laterality === other && sibling.view?.name === view.name);
}

/** The right breast first, as it hangs. */
export function rightThenLeft<T extends Pick<Case, 'facts'>>(one: T, partner: T | undefined): T[] {
  if (!partner) return [one];
  return one.facts.laterality === 'R' ? [one, partner] : [partner, one];
}

/** A study's images in a fixed order, whichever of them is open. */
export function studyOf(shown: Case): Pick<Case, 'id' | 'facts' | 'view'>[] {
  const order = ({ id, facts, view }: Pick<Case, 'id' | 'facts' | 'view'>): string =>
    `${view?.name === 'MLO' ? '' : view?.name}/${facts.laterality === 'R' ? 0 : 1}/${id}`;
  return [shown, ...shown.siblings].sort((a, b) => (order(a) < order(b) ? -1 : 1));
}

/** The study's next image that is not on screen already, on the same side if it has one. */
export function nextViewOf(shown: Case, backToBack: boolean): string | undefined {
  const study = studyOf(shown);
  const place = study.indexOf(shown);
  const beside = backToBack ? partnerOf(shown) : undefined;
  const after = [...study.slice(place + 1), ...study.slice(0, place)].filter(({ id }) => id !== beside?.id);
  const sameSide = after.find(
    ({ facts, view }) => facts.laterality === shown.facts.laterality && view?.name === after[0].view?.name,
  );
  return ((beside && sameSide) || after[0])?.id;
}

/** A case other than the open one, kept up to date. */
export function useCase(imageId: string | undefined): Case | undefined {
  const [fetched, setFetched] = useState<Case>();
  useEffect(() => {
    if (!imageId) return undefined;
    const fetchCase = (): void => void attempt(async () => setFetched(await call('case', { imageId })));
    fetchCase();
    return subscribe('caseChanged', (changed) => (changed.imageId ?? imageId) === imageId && fetchCase());
  }, [imageId]);
  return fetched?.id === imageId ? fetched : undefined;
}

/** A case that is not being worked on, as it would open. */
export function hungOf(other: Case): Hung & { draft: Draft } {
  const draft = other.draft ?? baseDraft(other, null);
  const { id, facts, prediction } = other;
  const wall = wallOf(draft, prediction);
  return { id, facts, draft, wall, subject: subjectOf(baseDraft(other, null), wall, facts) };
}

/** One whose case has not been fetched. */
export function hungSibling(sibling: Sibling): Sibling & Hung {
  return { ...sibling, wall: null, subject: [] };
}

/** How the next cases will hang, so that their pictures can be decoded ahead at the right size. */
export function useHangingsAhead(imageIds: string[], backToBack: boolean): Hung[][] {
  const [hangings, setHangings] = useState<Hung[][]>([]);
  const wanted = imageIds.join();
  useEffect(() => {
    let isStale = false;
    const hangingOf = (next: Case): Hung[] => {
      const partner = backToBack ? partnerOf(next) : undefined;
      return rightThenLeft<Hung>(hungOf(next), partner && hungSibling(partner));
    };
    void fetchCasesAhead(wanted.split(',').filter(Boolean)).then(
      (cases) => isStale || setHangings(cases.map(hangingOf)),
    );
    return () => void (isStale = true);
  }, [wanted, backToBack]);
  return hangings;
}
