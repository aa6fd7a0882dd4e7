/** How long to train: a count of steps, which makes a run repeatable, or up to a time in `Date.now()`'s terms. */
export type Budget = { steps: number } | { until: number; mostSteps?: number };

/** The first `share` of what is left of a budget. */
export function partOf(budget: Budget, share: number): Budget {
  if ('steps' in budget) return { steps: Math.ceil(budget.steps * share) };
  return { until: Date.now() + share * (budget.until - Date.now()) };
}

/** What is left of a budget once `partOf` it is spent. A time needs no adjusting. */
export function restOf(budget: Budget, spentShare: number): Budget {
  return 'steps' in budget ? partOf(budget, 1 - spentShare) : budget;
}

export interface TrainingProgress {
  /** From 0 to 1. */
  done: number;
  loss: number;
}

export type ReportProgress = (progress: TrainingProgress) => void;

/** Reports a stage's progress as a stretch of the whole. */
export function during(from: number, to: number, report: ReportProgress): ReportProgress {
  return (progress) => report({ ...progress, done: from + progress.done * (to - from) });
}

/** The budget less time for work that follows training. */
export function sparing(budget: Budget, milliseconds: number): Budget {
  return 'steps' in budget ? budget : { until: budget.until - milliseconds };
}
