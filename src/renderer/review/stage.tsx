import { type ReactNode, useLayoutEffect } from 'react';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Case } from '#shared/contract/case.ts';
import { markDrawn } from '../viewer/marks.ts';
import type { PaneContent } from '../viewer/pane.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import type { Desk } from './desk/desk.ts';
import { baseDraft, isUndecided, standingLabel } from './desk/drafts.ts';
import { Overlay, PartnerOverlay } from './overlay/overlay.tsx';
import { useHand, usePreferences } from './preferences.ts';
import { press } from './press.ts';
import { partnerOf, rightThenLeft, useCase, useHangingsAhead } from './study.ts';

interface StageProps {
  desk: Desk;
  isReady: boolean;
  upcoming: string[];
  onOpen: (imageId: string) => void;
}

function partnerPane(partner: Case, onOpen: StageProps['onOpen']): PaneContent {
  const draft = partner.draft ?? baseDraft(partner, null);
  const signed = !partner.draft && standingLabel(partner) !== null;
  return {
    ...partner,
    wall: partner.prediction ?? (draft.outline.y.length > 0 ? draft.outline : null),
    overlay: (mapping) => <PartnerOverlay shown={partner} draft={draft} signed={signed} mapping={mapping} />,
    onPress: (_at, _mapping, { button, shiftKey }) => {
      if (button === 0 && !shiftKey) onOpen(partner.id);
      return undefined;
    },
  };
}

/** The open case's image, alone or beside the other breast, under its overlays. */
export function Stage({ desk, isReady, upcoming, onOpen }: StageProps): ReactNode {
  const { shown, draft, landmarks } = desk;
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

  const open: PaneContent = {
    ...shown,
    wall: landmarks,
    overlay: (mapping) => <Overlay desk={desk} mapping={mapping} />,
    onPress: (...pressed) => (isReady ? press(...pressed) : undefined),
  };
  // Until the partner's own case has come, its picture holds its place.
  const beside: PaneContent | undefined = partner
    ? partnerPane(partner, onOpen)
    : sibling && { ...sibling, wall: null, overlay: () => null, onPress: () => undefined };

  const edge = draft.finding === 'segmented' ? visibleEdge(draft.outline) : [];
  const muscle = edge.length > 0 ? [...edge, { x: draft.outline.chestWallX, y: edge[0].y }] : [];
  return (
    <Viewer
      panes={rightThenLeft(open, beside)}
      activeId={shown.id}
      subject={muscle}
      upcoming={ahead}
      tool={tool === 'pan' || tool === 'window' ? tool : 'edit'}
    />
  );
}
