import * as tf from '@tensorflow/tfjs-core';
import type { UNetConfig } from '../model/boundary-part.ts';
import type { MaskNetwork } from '../model/mask-part.ts';
import type { Latent } from '../model/pep-part.ts';
import type { NumericArray, Weights } from '../model/weights.ts';
import { maskNll } from '../networks/mask-losses.ts';
import { maskLogits } from '../networks/mask-unet.ts';
import { gatedLoss, masksPass, paperLoss } from '../networks/pep-masks.ts';
import { ssnLoss } from '../networks/ssn.ts';
import type { MaskExample } from '../training/example.ts';
import { fit } from '../training/fit.ts';
import { MASK_BATCH_SIZE, MaskBatches } from '../training/mask-batch.ts';
import { layoutFor } from '../training/mask-layout.ts';
import { normalNoise } from '../training/noise.ts';
import { Random } from '../training/random.ts';
import type { Run, Trained } from './catalogue.ts';
import { type Course, fitPep, type PepFitting } from './fit-pep.ts';

export type MaskRecipe =
  { kind: 'unet' } | { kind: 'ssn'; conditioned: boolean } | { kind: 'pep'; latent: Latent; gated: boolean };

/** Every method has the same backbone and batches, and all but Pecline's own the same optimiser. */
const WIDTHS = [16, 24, 32, 48, 64];
const OPTIMISER = { peakRate: 4e-3, weightDecay: 0.1 };
const ENCODER: UNetConfig = { widths: [8, 16, 24], stride: 2 };
const [SSN_RANK, SSN_SAMPLES] = [10, 10];
const [ENERGY_SAMPLES, ENERGY_READS] = [6, 3];

interface Setting {
  batches: MaskBatches;
  backbone: UNetConfig;
  fitting: PepFitting;
}

type Fitted = Promise<{ network: MaskNetwork; weights: Weights; steps: number }>;

async function fitUNet({ batches, backbone, fitting }: Setting): Fitted {
  const fitted = await fit({
    loss: (scope, [images, labels]) => tf.mean(maskNll(maskLogits(scope, images, backbone), labels)),
    nextBatch() {
      const { images, labels } = batches.next();
      return [images, labels];
    },
    ...fitting,
  });
  return { network: { kind: 'unet', backbone }, ...fitted };
}

async function fitSsn({ batches, backbone, fitting }: Setting, conditioned: boolean): Fitted {
  const { random } = fitting;
  const ssn = { backbone, rank: SSN_RANK, styles: conditioned ? batches.readers.length : 1 };
  const oneStyle = { shape: [MASK_BATCH_SIZE, 1], values: new Float32Array(MASK_BATCH_SIZE).fill(1) };
  // Drawing a number for every pixel of every sample would take longer than the step, so they are cut from a pool.
  let pool: Float32Array | undefined;
  const ownNoise = (pixels: number): NumericArray => {
    const size = MASK_BATCH_SIZE * SSN_SAMPLES * pixels;
    pool ??= normalNoise([2, size], random).values;
    const start = Math.floor(random.uniform(0, size));
    return { shape: [MASK_BATCH_SIZE, SSN_SAMPLES, pixels], values: pool.slice(start, start + size) };
  };
  const fitted = await fit({
    loss: (scope, batch) => ssnLoss(scope, batch, ssn),
    nextBatch() {
      const { images, labels, styles } = batches.next();
      const shared = normalNoise([MASK_BATCH_SIZE, SSN_SAMPLES, SSN_RANK], random);
      return [labels, images, conditioned ? styles : oneStyle, shared, ownNoise(labels.shape[2] ** 2)];
    },
    ...fitting,
  });
  return { network: { kind: 'ssn', ssn }, ...fitted };
}

async function fitMaskPep({ batches, backbone, fitting }: Setting, latent: Latent, gated: boolean): Fitted {
  const course: Course = {
    nextBatch(pep) {
      const noise = (count: number): NumericArray =>
        normalNoise([MASK_BATCH_SIZE, count, pep.latent.components], fitting.random);
      const { images, labels, presence } = batches.next({
        reads: gated ? ENERGY_READS : 1,
        markedOnly: gated,
      });
      return [images, labels, noise(1), ...(gated ? [noise(ENERGY_SAMPLES), presence] : [])];
    },
    pass: masksPass,
    loss: gated ? gatedLoss : paperLoss,
  };
  const { pep, ...fitted } = await fitPep(course, { backbone, encoder: ENCODER, latent }, fitting);
  return { network: { kind: 'pep', pep, gated }, ...fitted };
}

function fitRecipe(setting: Setting, recipe: MaskRecipe): Fitted {
  switch (recipe.kind) {
    case 'unet':
      return fitUNet(setting);
    case 'ssn':
      return fitSsn(setting, recipe.conditioned);
    case 'pep':
      return fitMaskPep(setting, recipe.latent, recipe.gated);
  }
}

export async function trainMasks(examples: MaskExample[], recipe: MaskRecipe, run: Run): Promise<Trained> {
  const random = new Random(run.seed);
  const layout = layoutFor(examples);
  const setting = {
    batches: new MaskBatches(examples, layout, random),
    backbone: { widths: WIDTHS, stride: layout.stride },
    fitting: {
      ...OPTIMISER,
      muon: recipe.kind === 'pep' && recipe.gated,
      budget: run.budget,
      report: run.report,
      random,
    },
  };
  const { network, weights, steps } = await fitRecipe(setting, recipe);
  return { parts: { mask: { layout, network, weights } }, steps, metrics: {} };
}
