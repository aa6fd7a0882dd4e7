import { Random } from '#engine/training/random.ts';
import { type Contest, type Contests, COVERAGE_LEVELS } from '#shared/contract/models.ts';
import type { Estimate, Performance } from '#shared/contract/models.ts';
import { mean, quantile, range } from '#shared/statistics.ts';
import { patientsOf } from './plan.ts';
import type { Score } from './scores.ts';

/** Both models' scores on one image. */
export interface Bout {
  patient: string;
  asProposed: boolean;
  /** Units of length in a pixel. */
  scale: number;
  current: Score;
  candidate: Score;
}

const RESAMPLES = 2000;
/** No label is surer than this, in pixels. Adding it keeps a ratio of two tiny errors from counting for much. */
const ERROR_FLOOR = 0.5;

/** A patient's images are not independent, so each patient counts once, and patients are what is resampled. */
function estimate(bouts: Bout[], figure: (bout: Bout) => number): Estimate {
  const values = patientsOf(bouts).map((images) => mean(images.map(figure)));
  const random = new Random(0);
  const means = range(0, RESAMPLES).map(() => mean(values.map(() => random.pick(values))));
  return { value: mean(values), low: quantile(means, 0.025), high: quantile(means, 0.975) };
}

function performanceOf(bouts: Bout[], side: 'current' | 'candidate'): Performance {
  const banded = bouts.filter((bout) => bout[side].band);
  const bandOf = (bout: Bout): NonNullable<Score['band']> => bout[side].band!;
  return {
    error: estimate(bouts, (bout) => bout[side].error * bout.scale),
    dice: estimate(bouts, (bout) => bout[side].dice),
    band:
      banded.length === 0
        ? null
        : {
            coverage: estimate(banded, (bout) => bandOf(bout).coverage),
            width: estimate(banded, (bout) => bandOf(bout).width * bout.scale),
            observed: COVERAGE_LEVELS.map((_, i) => mean(banded.map((bout) => bandOf(bout).observed[i]))),
          },
  };
}

function contestOf(bouts: Bout[]): Contest | null {
  if (bouts.length === 0) return null;
  // On a log scale, one mended disaster cannot outweigh many small setbacks.
  const { value, low, high } = estimate(bouts, ({ current, candidate }) =>
    Math.log((candidate.error + ERROR_FLOOR) / (current.error + ERROR_FLOOR)),
  );
  return {
    images: bouts.length,
    patients: patientsOf(bouts).length,
    current: performanceOf(bouts, 'current'),
    candidate: performanceOf(bouts, 'candidate'),
    errorRatio: { value: Math.exp(value), low: Math.exp(low), high: Math.exp(high) },
  };
}

export function contestsOf(bouts: Bout[]): Contests {
  return {
    corrected: contestOf(bouts.filter(({ asProposed }) => !asProposed)),
    accepted: contestOf(bouts.filter(({ asProposed }) => asProposed)),
  };
}
