import type * as tf from '@tensorflow/tfjs-core';
import { range } from '#shared/statistics.ts';
import { compile, runOnce } from '../backends/compile.ts';
import type { Pep } from '../model/pep-part.ts';
import type { NumericArray, Weights } from '../model/weights.ts';
import type { Inferred } from '../networks/pep.ts';
import { Scope } from '../networks/scope.ts';
import { during, partOf, restOf } from '../training/budget.ts';
import { fit, type Fitting } from '../training/fit.ts';
import { axesProjection, principalProjection } from '../training/principal-directions.ts';

/** What a task gives the PEP U-Net to learn from. */
export interface Course {
  nextBatch: (pep: Pep) => NumericArray[];
  pass: (scope: Scope, batch: tf.Tensor[], pep: Pep) => Inferred;
  loss: (scope: Scope, batch: tf.Tensor[], pep: Pep) => tf.Tensor;
}

export type PepFitting = Omit<Fitting, 'loss' | 'nextBatch'>;

const PLAIN_SHARE = 0.15;
const BATCHES_FOR_PCA = 24;
/** In less time than this, recording the graphs of two stages would leave none to train. */
const LEAST_FOR_TWO_STAGES_MS = 20_000;

/** Trains with the projection as it is. */
export function fitProjected(course: Course, pep: Pep, fitting: PepFitting): ReturnType<typeof fit> {
  return fit({
    loss: (scope, batch) => course.loss(scope, batch, pep),
    nextBatch: () => course.nextBatch(pep),
    ...fitting,
  });
}

async function posteriorMeans(course: Course, pep: Pep, weights: Weights): Promise<number[][]> {
  const network = compile((batch) => [course.pass(Scope.of(weights), batch, pep).posterior.mean]);
  const size = pep.latent.dimensions;
  const means: number[][] = [];
  for (let batch = 0; batch < BATCHES_FOR_PCA; batch++) {
    const [values] = await runOnce(network, course.nextBatch(pep));
    means.push(...range(0, values.length / size).map((i) => [...values.subarray(i * size, (i + 1) * size)]));
  }
  network.dispose();
  return means;
}

/**
 * The paper keeps the projection fixed, yet derives it from the posterior. So a plain Probabilistic U-Net is trained
 * briefly, the PCA of its posterior means is frozen, and training goes on in those directions.
 */
export async function fitPep(
  course: Course,
  design: Omit<Pep, 'projection'>,
  fitting: PepFitting,
): Promise<{ pep: Pep; weights: Weights; steps: number }> {
  const { budget, report } = fitting;
  const { dimensions, components } = design.latent;
  const hurried = 'until' in budget && budget.until - Date.now() < LEAST_FOR_TWO_STAGES_MS;
  if (components === dimensions || hurried) {
    const pep = { ...design, projection: axesProjection(dimensions, components) };
    return { pep, ...(await fitProjected(course, pep, fitting)) };
  }

  const plain = {
    ...design,
    latent: { ...design.latent, components: dimensions },
    projection: axesProjection(dimensions, dimensions),
  };
  const first = await fitProjected(course, plain, {
    ...fitting,
    budget: partOf(budget, PLAIN_SHARE),
    report: during(0, PLAIN_SHARE, report),
  });
  const means = await posteriorMeans(course, plain, first.weights);
  const pep = { ...design, projection: principalProjection(means, components) };
  const { weights, steps } = await fitProjected(course, pep, {
    ...fitting,
    initial: first.weights,
    budget: restOf(budget, PLAIN_SHARE),
    report: during(PLAIN_SHARE, 1, report),
  });
  return { pep, weights, steps: first.steps + steps };
}
