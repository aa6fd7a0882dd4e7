import { type Contest, type Contests, COVERAGE_LEVELS } from '#shared/contract/models.ts';
import type { Estimate, Performance } from '#shared/contract/models.ts';
import { mean } from '#shared/statistics.ts';
import { patientsOf } from './plan.ts';
import type { Score } from './scores.ts';
import { marginOfMean } from './student.ts';

/** Both models' scores on one image. */
export interface Bout {
  patient: string;
  asProposed: boolean;
  /** Units of length in a pixel. */
  scale: number;
  current: Score;
  candidate: Score;
}

/** No label is surer than this, in pixels. Adding it keeps a ratio of two tiny errors from counting for much. */
const ERROR_FLOOR = 0.5;

/** A patient's images are not independent, so each patient counts once. */
function byPatient(bouts: Bout[], figure: (bout: Bout) => number): number[] {
  return patientsOf(bouts).map((images) => mean(images.map(figure)));
}

function estimate(bouts: Bout[], figure: (bout: Bout) => number, most = Infinity): Estimate {
  const values = byPatient(bouts, figure);
  const [value, margin] = [mean(values), marginOfMean(values, 0.975)];
  return {
    value,
    interval: margin === null ? null : [Math.max(0, value - margin), Math.min(most, value + margin)],
  };
}

function performanceOf(bouts: Bout[], side: 'current' | 'candidate'): Performance {
  const banded = bouts.filter((bout) => bout[side].band);
  const bandOf = (bout: Bout): NonNullable<Score['band']> => bout[side].band!;
  return {
    error: estimate(bouts, (bout) => bout[side].error * bout.scale),
    dice: estimate(bouts, (bout) => bout[side].dice, 1),
    band:
      banded.length === 0
        ? null
        : {
            coverage: estimate(banded, (bout) => bandOf(bout).coverage, 1),
            width: estimate(banded, (bout) => bandOf(bout).width * bout.scale),
            observed: COVERAGE_LEVELS.map((_, i) => mean(banded.map((bout) => bandOf(bout).observed[i]))),
          },
  };
}

function contestOf(bouts: Bout[]): Contest | null {
  if (bouts.length === 0) return null;
  // On a log scale, one mended disaster cannot outweigh many small setbacks.
  const logRatios = byPatient(bouts, ({ current, candidate }) =>
    Math.log((candidate.error + ERROR_FLOOR) / (current.error + ERROR_FLOOR)),
  );
  const margin = marginOfMean(logRatios, 0.95);
  const value = Math.exp(mean(logRatios));
  return {
    images: bouts.length,
    patients: logRatios.length,
    current: performanceOf(bouts, 'current'),
    candidate: performanceOf(bouts, 'candidate'),
    errorRatio: { value, atMost: margin === null ? null : value * Math.exp(margin) },
  };
}

export function contestsOf(bouts: Bout[]): Contests {
  return {
    corrected: contestOf(bouts.filter(({ asProposed }) => !asProposed)),
    accepted: contestOf(bouts.filter(({ asProposed }) => asProposed)),
  };
}
