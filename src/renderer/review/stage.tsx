import { type ReactNode, useLayoutEffect } from 'react';
import type { Case } from '#shared/contract/case.ts';
import { markDrawn } from '../viewer/marks.ts';
import type { PaneContent } from '../viewer/pane.tsx';
import { type Hung, Viewer } from '../viewer/viewer.tsx';
import type { Desk } from './desk/desk.ts';
import { isUndecided, standingLabel, wallOf } from './desk/drafts.ts';
import { Overlay, PartnerOverlay } from './overlay/overlay.tsx';
import { useHand, usePreferences } from './preferences.ts';
import { press } from './press.ts';
import { hungOf, hungSibling, partnerOf, rightThenLeft, useCase, useHangingsAhead } from './study.ts';
import { subjectOf } from './subject.ts';

interface StageProps {
  desk: Desk;
  isReady: boolean;
  upcoming: string[];
  onOpen: (imageId: string) => void;
}

function partnerPane(partner: Case, onOpen: StageProps['onOpen']): PaneContent & Hung {
  const { draft, ...hung } = hungOf(partner);
  const signed = !partner.draft && standingLabel(partner) !== null;
  return {
    ...partner,
    ...hung,
    overlay: (mapping) => <PartnerOverlay shown={partner} draft={draft} signed={signed} mapping={mapping} />,
    onPress: (_at, _mapping, { button, shiftKey }) => {
      if (button === 0 && !shiftKey) onOpen(partner.id);
      return undefined;
    },
  };
}

/** The open case's image, alone or beside the other breast, under its overlays. */
export function Stage({ desk, isReady, upcoming, onOpen }: StageProps): ReactNode {
  const { shown, draft, base, landmarks } = desk;
  const backToBack = usePreferences((preferences) => preferences.backToBack);
  const tool = useHand((hand) => hand.tool);
  const sibling = backToBack ? partnerOf(shown) : undefined;
  const partner = useCase(sibling?.id);
  const ahead = useHangingsAhead(upcoming, backToBack);

  const isComplete = isReady && !isUndecided(draft);
  useLayoutEffect(() => {
    if (isComplete) markDrawn('case', shown.id);
  }, [isComplete, shown.id]);
  useLayoutEffect(() => markDrawn('curve', shown.id), [draft.outline, shown.id]);

  const wall = wallOf(draft, landmarks);
  const open: PaneContent & Hung = {
    ...shown,
    wall,
    // As it opened, so that the picture holds still under the reader's hand.
    subject: subjectOf(base, wall, shown.facts),
    overlay: (mapping) => <Overlay desk={desk} mapping={mapping} />,
    onPress: (...pressed) => (isReady ? press(...pressed) : undefined),
  };
  // Until the partner's own case has come, its picture holds its place.
  const beside = partner
    ? partnerPane(partner, onOpen)
    : sibling && { ...hungSibling(sibling), overlay: () => null, onPress: () => undefined };

  return (
    <Viewer
      panes={rightThenLeft(open, beside)}
      activeId={shown.id}
      upcoming={ahead}
      tool={tool === 'pan' || tool === 'window' ? tool : 'edit'}
    />
  );
}
