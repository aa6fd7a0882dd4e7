import { encodeModel } from '#engine/model/model-file.ts';
import type { Model, Stage } from '#engine/model/model.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import { Random } from '#engine/training/random.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Examiner } from './examiner.ts';
import type { Material } from './material.ts';
import { deal, idsOf, patientsOf, trainedIn } from './plan.ts';

const MOST_TYPICAL = 48;

/** Joins the tuned weights into a calibrated model, has it examined, and returns its file. */
export async function makeCandidate(
  engine: EngineProcess,
  base: Model,
  { weights, seed, steps }: Checkpoint,
  { plan, digests }: Material,
  examiner: Examiner,
): Promise<Uint8Array> {
  // A single fold's patients are taken in halves, so that each half is judged with a band fitted on the other.
  const folds = plan.folds.flatMap(({ heldOut }, i) => {
    const unseen = examiner.unseen(heldOut);
    const groups = plan.folds.length === 1 && unseen.length > 0 ? deal(unseen, 2) : [unseen];
    return groups.map((lessons) => ({ lessons, weights: weights[i] }));
  });
  const trained = idsOf(trainedIn(plan));
  const { candidate, standIns } = await engine.call('joinFolds', {
    base: base.parts.boundary!,
    folds: folds.map((fold) => ({ weights: fold.weights, heldOut: idsOf(fold.lessons) })),
    patients: patientsOf(trainedIn(plan)).length,
    typical: new Random(seed).shuffled(trained).slice(0, MOST_TYPICAL),
  });
  for (const [i, boundary] of standIns.entries())
    await examiner.examineCandidate(encodeModel({ ...base, parts: { boundary } }), folds[i].lessons);

  const stage: Stage = {
    method: 'fine-tune',
    finishedAt: new Date().toISOString(),
    seed,
    steps,
    images: trained.map((id) => digests.get(id)!).sort(),
    metrics: { heldOutImages: folds.flatMap(({ lessons }) => lessons).length },
  };
  const { alternatives } = base.parts;
  const file = encodeModel({
    ...base,
    history: [...base.history, stage],
    parts: {
      boundary: candidate,
      ...(alternatives && { alternatives: { ...alternatives, weights: weights.at(-1)! } }),
    },
  });
  await examiner.examineCandidate(file, plan.test);
  return file;
}
