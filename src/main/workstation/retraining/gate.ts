import type { Contest, Contests, Verdict } from '#shared/contract/models.ts';
import { clamp } from '#shared/statistics.ts';

/** Fewer say too little of a site, however well they agree. */
const FEWEST_PATIENTS = 10;
/** A band that is meant to hold 95% of an edge has failed when it surely holds less than this. */
const LEAST_COVERAGE = 0.9;
const MOST_ASKED_FOR = 1000;

/** An interval narrows with the root of the count, so this is how many more would put it below 1 if the gain held. */
function patientsToTell({ patients, errorRatio }: Contest): number {
  const gain = -Math.log(errorRatio.value);
  const margin = Math.log(errorRatio.atMost!) + gain;
  return clamp(Math.ceil(patients * (margin / gain) ** 2) - patients, 1, MOST_ASKED_FOR);
}

/** It surely holds too little; or, as a few patients seldom make that sure, it seems to and is worse than before both ways. */
function hasFailedBand({ current: { band: old }, candidate: { band } }: Contest): boolean {
  if (!band) return false;
  if ((band.coverage.interval?.[1] ?? 1) < LEAST_COVERAGE) return true;
  if (!old) return false;
  return (
    band.coverage.value < Math.min(LEAST_COVERAGE, old.coverage.value) && band.width.value > old.width.value
  );
}

/** Whether a candidate should replace the current model, from patients that neither was trained on. */
export function judge({ corrected, accepted }: Contests): Verdict {
  if (!corrected || corrected.patients < FEWEST_PATIENTS)
    return { outcome: 'too-few', morePatients: FEWEST_PATIENTS - (corrected?.patients ?? 0) };

  const { current, candidate, errorRatio } = corrected;
  if (errorRatio.value >= 1 || candidate.error.value >= current.error.value)
    return { outcome: 'worse', cause: 'error' };
  // Corrected cases are the current model's failures, where any other model may look good. So the candidate must also
  // keep nearer to the outlines that readers accepted than the current model was to those that they corrected.
  if (accepted && accepted.candidate.error.value > current.error.value)
    return { outcome: 'worse', cause: 'strays' };
  if (hasFailedBand(corrected)) return { outcome: 'worse', cause: 'coverage' };
  if (errorRatio.atMost! >= 1) return { outcome: 'too-few', morePatients: patientsToTell(corrected) };
  return { outcome: 'better' };
}
