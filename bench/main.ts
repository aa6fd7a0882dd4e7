// One training step and one inference of the paper's network, beside the same in PyTorch: npm run bench
import * as tf from '@tensorflow/tfjs-core';
import { compile, runOnce } from '#engine/backends/compile.ts';
import { startTensorflow } from '#engine/backends/tensorflow.ts';
import { paperRecipe } from '#engine/methods/boundary-recipes.ts';
import { boundaryLoss } from '#engine/methods/fit-boundary.ts';
import type { NumericArray, Weights } from '#engine/model/weights.ts';
import { boundaryNetwork, rowMoments } from '#engine/networks/boundary.ts';
import { Scope } from '#engine/networks/scope.ts';
import { Optimiser } from '#engine/training/optimiser.ts';
import { Random } from '#engine/training/random.ts';
import { slotsOf } from '#engine/training/slots.ts';
import { findEngineRuntimes } from '#platform/engine-runtime.ts';
import { median, sum } from '#shared/statistics.ts';
import { printFigures, runPeer, secondsFor } from './support/peer.ts';

const recipe = paperRecipe('laplace', 1);
const loss = boundaryLoss(recipe);
const random = new Random(0);

function noise(shape: number[], scale = 1): NumericArray {
  return {
    shape,
    values: new Float32Array(tf.util.sizeFromShape(shape)).map(() => random.uniform(0, scale)),
  };
}

/** As the peer does it: the median, after two runs to warm up. */
async function medianMs(job: () => Promise<unknown>, count: number): Promise<number> {
  const seconds: number[] = [];
  while (seconds.length < count + 2) seconds.push(await secondsFor(job));
  return 1000 * median(seconds.slice(2));
}

const batch = [noise([8, 128, 160, 1]), noise([8, 128], 128)];

async function train(mixedPrecision: boolean): Promise<{ ms: number; weights: Weights }> {
  const optimiser = new Optimiser(loss, batch, {}, random, {
    clipNorm: 5,
    weightDecay: 0.01,
    mixedPrecision,
  });
  const ms = await medianMs(() => optimiser.step(batch, 1e-3), 11);
  const weights = await optimiser.weights();
  optimiser.dispose();
  return { ms, weights };
}

function infer(weights: Weights): Promise<number> {
  const image = noise([1, 128, 160, 1]);
  const network = compile(([x]) =>
    Object.values(rowMoments(boundaryNetwork(Scope.of(weights), x as tf.Tensor4D, recipe.network).logH)),
  );
  return medianMs(() => runOnce(network, [image]), 31);
}

const pytorch = JSON.parse(await runPeer('reference.py', ['speed'])) as {
  trainStepMs: number;
  inferMs: number;
};
const device = await startTensorflow(findEngineRuntimes().installed[0].tensorflowPackage);
const [tuned, float32] = [await train(true), await train(false)];
const inferMs = await infer(tuned.weights);
const parameters = slotsOf(loss, batch).filter(({ kind }) => kind === 'parameter');

printFigures({
  device,
  pytorch,
  pecline: {
    parameters: sum(parameters.map(({ shape }) => tf.util.sizeFromShape(shape))),
    trainStepMs: tuned.ms,
    float32TrainStepMs: float32.ms,
    inferMs,
  },
  timesFaster: {
    trainStep: pytorch.trainStepMs / tuned.ms,
    float32TrainStep: pytorch.trainStepMs / float32.ms,
    infer: pytorch.inferMs / inferMs,
  },
});
