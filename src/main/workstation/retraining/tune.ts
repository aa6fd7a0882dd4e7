import type { TunedPart } from '#engine/methods/fine-tune.ts';
import type { Parts } from '#engine/model/model.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import type { Effort, LossCurve } from '#shared/contract/models.ts';
import { mean, range, sum } from '#shared/statistics.ts';
import type { Checkpoint } from './checkpoint.ts';
import { drawsFrom, type Plan, trainedIn } from './plan.ts';

/** One network, tuned from the base model. */
interface Stage {
  name: string;
  part: TunedPart;
  ids: string[];
  /** Of the whole effort. */
  share: number;
}

export interface Tuning {
  engine: EngineProcess;
  base: Parts;
  plan: Plan;
  /** When a timed run must stop training, in `Date.now()`'s terms. */
  until: number;
  onStep: (done: number, curves: LossCurve[]) => void;
  onCheckpoint: (checkpoint: Checkpoint) => Promise<void>;
}

const ALTERNATIVES_SHARE = 0.2;
/** The most that a crash can cost. Each leg records its graph anew, so much shorter ones would waste time. */
const LEG = { minutes: 1, steps: 600 };
/** A timed run ends early at this many: longer ones learn a few images by heart, and do worse on held-out patients. */
const MOST_STEPS_AN_IMAGE = 16;
const CURVE_POINTS = 40;

/** The boundary model's folds in order, and then the PEP U-Net if the base has one. */
function stagesOf(plan: Plan, base: Parts): Stage[] {
  const { folds } = plan;
  const stages = folds.map(({ trained }, i): Stage => ({
    name: folds.length > 1 ? `Boundary, fold ${i + 1}` : 'Boundary',
    part: 'boundary',
    ids: drawsFrom(trained),
    share: (base.alternatives ? 1 - ALTERNATIVES_SHARE : 1) / folds.length,
  }));
  if (!base.alternatives) return stages;
  const ids = drawsFrom(trainedIn(plan));
  return [...stages, { name: 'Alternatives', part: 'alternatives', ids, share: ALTERNATIVES_SHARE }];
}

function legsOf(
  stages: Stage[],
  { minutes = 0, steps }: Effort,
): (Stage & { stage: number; leg: number; legs: number })[] {
  return stages.flatMap((each, stage) => {
    const legs = Math.ceil(each.share * (steps ? steps / LEG.steps : minutes / LEG.minutes));
    return range(0, legs).map((leg) => ({ ...each, share: each.share / legs, stage, leg, legs }));
  });
}

/** Trains whatever legs the checkpoint has left, saving it after each. */
export async function tune(start: Checkpoint, tuning: Tuning): Promise<Checkpoint> {
  const { engine, base, plan, until, onStep, onCheckpoint } = tuning;
  const { effort, seed } = start;
  const all = legsOf(stagesOf(plan, base), effort);
  const checkpoint = { ...start, weights: [...start.weights], curves: structuredClone(start.curves) };

  for (const { name, part, ids, share, stage, leg, legs } of all.slice(start.legsDone)) {
    const left = sum(all.slice(checkpoint.legsDone).map((each) => each.share));
    const mostSteps = Math.ceil((MOST_STEPS_AN_IMAGE * new Set(ids).size) / legs);
    const budget = effort.steps
      ? { steps: Math.ceil(share * effort.steps) }
      : { until: Date.now() + (share / left) * (until - Date.now()), mostSteps };
    const { points } = (checkpoint.curves[stage] ??= { name, points: [] });
    const losses: number[] = [];
    const from = checkpoint.weights[stage];
    const { weights, steps } = await engine.call(
      'fineTune',
      { base, part, from, ids, ahead: 1 - leg / legs, budget, seed: `${seed} ${stage} ${leg}` },
      ({ done, loss }) => {
        const along = (leg + done) / legs;
        losses.push(loss);
        if (along - (points.at(-1)?.[0] ?? -1) >= 1 / CURVE_POINTS)
          points.push([along, mean(losses.splice(0))]);
        onStep(checkpoint.done + share * done, checkpoint.curves);
      },
    );
    checkpoint.weights[stage] = weights;
    checkpoint.steps += steps;
    checkpoint.done += share;
    checkpoint.legsDone++;
    await onCheckpoint(checkpoint);
  }
  return checkpoint;
}
