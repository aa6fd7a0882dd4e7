import type { ReactNode } from 'react';
import { columnAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { measure } from '#shared/boundary/measures.ts';
import type { Case } from '#shared/contract/case.ts';
import type { Draft } from '#shared/contract/label.ts';
import { runCommand } from '../../commands/registry.ts';
import type { Mapping } from '../../viewer/mapping.ts';
import { isComparison, readsOf } from '../desk/adjudication.ts';
import type { Desk } from '../desk/desk.ts';
import { isSigned } from '../desk/sign.ts';
import { useHand, usePreferences } from '../preferences.ts';
import { readerColour } from '../words.ts';
import { bandPolygon, svgPoints } from './geometry.ts';
import { Heatmap } from './heatmap.tsx';
import styles from './overlay.module.css';
import { Dot, Doubts, Line, Numbered } from './shapes.tsx';

interface BoundaryProps {
  shown: Case;
  draft: Draft;
  signed: boolean;
  mapping: Mapping;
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

function Reads({ desk, mapping }: { desk: Desk; mapping: Mapping }): ReactNode {
  const { shown, adjudicating } = desk;
  const reads = readsOf(shown);
  return (
    <>
      {reads.map(
        (read, index) =>
          isComparison(read, desk) && (
            <Numbered
              key={read.id}
              outline={read.outline}
              mapping={mapping}
              layer="reader"
              colour={readerColour(index)}
              number={index + 1}
              count={reads.length}
              onPick={adjudicating ? () => runCommand(`choose-${index + 1}`) : undefined}
            />
          ),
      )}
      {shown.label && shown.final?.basis === 'consensus' && (
        <Line points={visibleEdge(shown.final.outline)} mapping={mapping} layer="final" />
      )}
    </>
  );
}

function NippleLine({ desk: { draft, shown }, mapping }: { desk: Desk; mapping: Mapping }): ReactNode {
  const { nipple, outline, finding } = draft;
  if (!nipple || finding === 'not-mlo') return null;
  const line =
    finding === 'segmented' && measure(outline, { spacing: shown.facts.spacing, nipple })?.nippleLine;
  return (
    <>
      {line && <Line points={[line.from, line.to]} mapping={mapping} layer="nipple-line" />}
      <Dot at={nipple} mapping={mapping} layer="nipple" radius={5} />
    </>
  );
}

/** Every layer of the open case. */
export function Overlay({ desk, mapping }: { desk: Desk; mapping: Mapping }): ReactNode {
  const layers = usePreferences((preferences) => preferences.layers);
  const { tool, overlaysHidden } = useHand();
  if (overlaysHidden) return null;
  const { shown, draft, marker, stroke, adjudicating } = desk;
  const { prediction } = shown;
  const hasLine = draft.finding === 'segmented' && draft.outline.y.length > 0;
  const alternatives = layers.alternatives && !adjudicating && prediction ? prediction.alternatives : [];
  return (
    <>
      {layers.heatmap && prediction?.evidence && (
        <Heatmap proposal={prediction} evidence={prediction.evidence} mapping={mapping} />
      )}
      <svg className={styles.overlay} aria-hidden>
        <Boundary shown={shown} draft={draft} signed={isSigned(desk)} mapping={mapping} />
        {(layers.nippleLine || tool === 'nipple') && <NippleLine desk={desk} mapping={mapping} />}
        {layers.readers && <Reads desk={desk} mapping={mapping} />}
        {alternatives.map((x, index) => (
          <Numbered
            key={index}
            outline={{ ...prediction!, x }}
            mapping={mapping}
            layer="alternative"
            number={index + 1}
            count={alternatives.length}
            onPick={() => runCommand(`choose-${index + 1}`)}
          />
        ))}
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
