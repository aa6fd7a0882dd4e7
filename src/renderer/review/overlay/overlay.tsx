import type { ReactNode } from 'react';
import { columnAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { measure } from '#shared/boundary/measures.ts';
import type { Case, Proposal } from '#shared/contract/case.ts';
import type { Draft } from '#shared/contract/label.ts';
import type { PaneMapping } from '../../viewer/mapping.ts';
import { isComparison, readsOf } from '../desk/adjudication.ts';
import type { Desk } from '../desk/desk.ts';
import { wallOf } from '../desk/drafts.ts';
import { isSigned } from '../desk/sign.ts';
import { useHand, usePreferences } from '../preferences.ts';
import { ALTERNATIVE_COLOUR, readerColour } from '../words.ts';
import { bandPolygon, svgPoints } from './geometry.ts';
import { Heatmap } from './heatmap.tsx';
import { Numbered } from './numbered.tsx';
import styles from './overlay.module.css';
import { Dot, Doubts, Handles, Line } from './shapes.tsx';

/** Half the mark of the nipple's level on the chest wall, in screen pixels. */
const TICK = 8;

interface BoundaryProps {
  shown: Case;
  draft: Draft;
  signed: boolean;
  mapping: PaneMapping;
}

function Boundary({ shown, draft, signed, mapping }: BoundaryProps): ReactNode {
  const layers = usePreferences((preferences) => preferences.layers);
  const { finding, outline } = draft;
  const band = signed ? null : draft.band;
  if (finding !== 'segmented') return null;
  return (
    <>
      {layers.band && band && (
        <polygon
          className={styles.band}
          data-layer="band"
          points={svgPoints(bandPolygon(outline, band), mapping)}
        />
      )}
      {layers.boundary && (
        <Line
          points={visibleEdge(outline)}
          mapping={mapping}
          layer="boundary"
          colour={signed ? 'var(--signed)' : undefined}
        />
      )}
      {layers.boundary && band && (
        <Doubts outline={outline} band={band} facts={shown.facts} mapping={mapping} />
      )}
    </>
  );
}

/** For the other breast of a pair. */
export function PartnerOverlay(props: BoundaryProps): ReactNode {
  const hidden = useHand((hand) => hand.overlaysHidden);
  return (
    <svg className={styles.overlay} data-partner aria-hidden>
      {!hidden && <Boundary {...props} />}
    </svg>
  );
}

function Reads({ desk, mapping }: { desk: Desk; mapping: PaneMapping }): ReactNode {
  const { shown, adjudicating } = desk;
  const outlines = readsOf(shown).flatMap((read, index) =>
    isComparison(read, desk) ? { number: index + 1, outline: read.outline, colour: readerColour(index) } : [],
  );
  return (
    <>
      <Numbered outlines={outlines} layer="reader" mayPick={adjudicating} mapping={mapping} />
      {shown.label && shown.final?.basis === 'consensus' && (
        <Line points={visibleEdge(shown.final.outline)} mapping={mapping} layer="final" />
      )}
    </>
  );
}

/** With their layer off, only the one that is pointed at in the panel. */
function Alternatives({ proposal, mapping }: { proposal: Proposal; mapping: PaneMapping }): ReactNode {
  const showsAll = usePreferences(({ layers }) => layers.alternatives);
  const previewed = useHand((hand) => hand.previewed);
  const outlines = [proposal.x, ...proposal.alternatives]
    .map((x, number) => ({ number, outline: { ...proposal, x }, colour: ALTERNATIVE_COLOUR }))
    .filter(({ number }) => number === previewed || (showsAll && number > 0));
  return <Numbered outlines={outlines} layer="alternative" mayPick={showsAll} mapping={mapping} />;
}

function NippleLine({ desk: { draft, shown }, mapping }: { desk: Desk; mapping: PaneMapping }): ReactNode {
  const rule = usePreferences((preferences) => preferences.adequacyRule);
  const { nipple, outline, finding } = draft;
  if (!nipple || finding === 'not-mlo') return null;
  const level = [-1, 1].map((side) => ({
    x: outline.chestWallX + (side * TICK) / mapping.scaleX,
    y: nipple.y,
  }));
  const line =
    finding === 'segmented' && measure(outline, { spacing: shown.facts.spacing, nipple })?.nippleLine;
  return (
    <>
      {line && <Line points={[line.from, line.to]} mapping={mapping} layer="nipple-line" />}
      {line && rule === 'nipple-level' && <Line points={level} mapping={mapping} layer="nipple-level" />}
      <Dot at={nipple} mapping={mapping} layer="nipple" radius={5} />
    </>
  );
}

/** Every layer of the open case. */
export function Overlay({ desk, mapping }: { desk: Desk; mapping: PaneMapping }): ReactNode {
  const layers = usePreferences((preferences) => preferences.layers);
  const { tool, overlaysHidden } = useHand();
  if (overlaysHidden) return null;
  const { shown, draft, marker, stroke, adjudicating } = desk;
  const { prediction } = shown;
  const hasLine = draft.finding === 'segmented' && draft.outline.y.length > 0;
  const wall = wallOf(draft, desk.landmarks);
  return (
    <>
      {layers.heatmap && prediction?.evidence && (
        <Heatmap proposal={prediction} evidence={prediction.evidence} mapping={mapping} />
      )}
      <svg className={styles.overlay} aria-hidden>
        {prediction && !adjudicating && <Alternatives proposal={prediction} mapping={mapping} />}
        <Boundary shown={shown} draft={draft} signed={isSigned(desk)} mapping={mapping} />
        {(layers.nippleLine || tool === 'nipple') && <NippleLine desk={desk} mapping={mapping} />}
        {layers.readers && <Reads desk={desk} mapping={mapping} />}
        {hasLine && tool === 'pin' && <Handles outline={draft.outline} mapping={mapping} />}
        {wall && tool === 'wall' && (
          <Line
            points={[0, shown.facts.height].map((y) => ({ x: wall.chestWallX, y }))}
            mapping={mapping}
            layer="wall"
          />
        )}
        {hasLine &&
          draft.pins.map((pin) => <Dot key={pin.y} at={pin} mapping={mapping} layer="pin" radius={4} />)}
        {hasLine && marker !== null && (
          <Dot
            at={{ x: columnAt(draft.outline, marker), y: marker }}
            mapping={mapping}
            layer="marker"
            radius={8}
          />
        )}
        {stroke.length > 1 && <Line points={stroke} mapping={mapping} layer="stroke" />}
      </svg>
    </>
  );
}
