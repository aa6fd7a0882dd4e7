import type { ReactNode } from 'react';
import type { Case } from '#shared/contract/case.ts';
import type { Spacing } from '#shared/contract/image.ts';
import type { Voi } from '#shared/greyscale/stored-image.ts';
import { usePrivacy } from '../app/privacy.ts';
import { flipsOf, type Hangable } from './hanging.ts';
import { magnificationOf, type Mapping } from './mapping.ts';
import styles from './viewer.module.css';

export type Captioned = Hangable & Pick<Case, 'name' | 'view'>;

const SPACING_SOURCES: Record<Spacing['source'], string> = {
  'pixel-spacing': 'pixel spacing',
  imager: 'imager spacing',
  'nominal-scanned': 'scanner’s nominal spacing',
  manifest: 'manifest',
};

const VIEW_SOURCES = { tag: '', inferred: 'view inferred', reader: 'view set by a reader' };
const RULER_MM = [100, 50, 20, 10, 5, 2, 1, 0.5];
const LONGEST_RULER = 130;

function Ruler({ spacing, mapping }: { spacing: Spacing | null; mapping: Mapping }): ReactNode {
  if (!spacing) return <p>No pixel spacing: lengths in pixels</p>;
  const pixelsPerMm = Math.abs(mapping.scaleX) / spacing.x;
  const mm = RULER_MM.find((length) => length * pixelsPerMm <= LONGEST_RULER) ?? 0.1;
  return (
    <>
      <p className={styles.ruler} style={{ width: mm * pixelsPerMm }}>
        {mm} mm
      </p>
      <p>
        {spacing.x.toFixed(3)} mm a pixel, from {SPACING_SOURCES[spacing.source]}
      </p>
      {spacing.contradicted && <p className={styles.caution}>The file’s two spacings disagree</p>}
    </>
  );
}

interface CornerTextProps {
  image: Captioned;
  mapping: Mapping;
  voi: Voi;
  /** What is still on its way, or went wrong. */
  status: string | null;
}

/** Stands on the nipple's side, clear of the muscle. */
export function CornerText({ image, mapping, voi, status }: CornerTextProps): ReactNode {
  const hideNames = usePrivacy((privacy) => privacy.hideNames);
  const { facts, view, wall } = image;
  const flips = flipsOf(image);
  const wallOnRight = wall ? (wall.chestWall === 'right') !== flips.across : facts.laterality === 'R';
  const viewName = view?.name === 'other' ? 'Not an MLO' : view?.name;
  return (
    <div className={styles.corners} data-side={wallOnRight ? 'left' : 'right'}>
      <div>
        <h2>{[facts.laterality, viewName].filter(Boolean).join(' ')}</h2>
        {view && <p className={styles.caution}>{VIEW_SOURCES[view.source]}</p>}
        {!facts.laterality && <p>Side not recorded</p>}
        {!hideNames && <p>{facts.patientName?.replaceAll('^', ' ')}</p>}
        {!hideNames && <p>{facts.patientId ?? image.name}</p>}
        {!hideNames && <p>{facts.studyDate?.replace(/(\d{4})(\d\d)(\d\d)/, '$1-$2-$3')}</p>}
      </div>
      <div>
        <p className={styles.caution}>{status}</p>
        {(flips.across || flips.down) && <p>Flipped for display</p>}
        <p>
          {Math.round(100 * magnificationOf(mapping))}% · {voi.name} · W {Math.round(voi.width)} L{' '}
          {Math.round(voi.center)}
        </p>
        <Ruler spacing={facts.spacing} mapping={mapping} />
      </div>
    </div>
  );
}
