import seedrandom from 'seedrandom';
import type { Outline } from '#shared/contract/outline.ts';
import type { Size } from '#shared/picture.ts';
import { range } from '#shared/statistics.ts';
import { craniocaudalBody, type Muscle, obliqueBody, randomBuild } from './body.ts';
import { DETECTOR, MM_PER_PIXEL, renderPhantom } from './render.ts';

const OUTLINE_STEPS = 64;
/** One study in this many has its CC views too. */
const FULL_STUDY_EVERY = 3;

export interface Exposure {
  patientId: string;
  laterality: 'L' | 'R';
  view: 'MLO' | 'CC';
}

export interface Phantom extends Exposure {
  size: Size;
  values: Uint16Array;
  /** The true edge of the muscle; null for a CC view. */
  outline: Outline | null;
}

/** Study after study without end: the right and left MLO, and now and then the two CC views after them. */
export function* exposures(): Generator<Exposure, never> {
  for (let study = 1; ; study++) {
    const patientId = `SYNTHETIC-${String(study).padStart(4, '0')}`;
    for (const view of study % FULL_STUDY_EVERY === 0 ? (['MLO', 'CC'] as const) : (['MLO'] as const)) {
      for (const laterality of ['R', 'L'] as const) yield { patientId, laterality, view };
    }
  }
}

function outlineOf({ length, edgeAt }: Muscle, chestWall: 'left' | 'right'): Outline {
  const rows = range(0, OUTLINE_STEPS + 1).map((step) => (step / OUTLINE_STEPS) * length);
  const [chestWallX, forward] = chestWall === 'left' ? [0, 1] : [DETECTOR.width, -1];
  const x = rows.map((y) => chestWallX + (forward * edgeAt(y)) / MM_PER_PIXEL);
  return { chestWall, chestWallX, y: rows.map((y) => y / MM_PER_PIXEL), x };
}

/** The same exposure always gives the same phantom. */
export function phantomOf(exposure: Exposure): Phantom {
  const { patientId, laterality, view } = exposure;
  const build = randomBuild(seedrandom(patientId));
  const random = seedrandom.alea(`${patientId} ${laterality} ${view}`);
  const detectorHeight = DETECTOR.height * MM_PER_PIXEL;
  const body = view === 'MLO' ? obliqueBody(build, random) : craniocaudalBody(build, random, detectorHeight);
  const chestWall = laterality === 'L' ? 'left' : 'right';
  const outline = body.muscle && outlineOf(body.muscle, chestWall);
  return { ...exposure, size: DETECTOR, values: renderPhantom(body, chestWall, random), outline };
}
