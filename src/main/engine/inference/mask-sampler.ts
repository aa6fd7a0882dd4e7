import type { Picture } from '#shared/picture.ts';
import { mean, range } from '#shared/statistics.ts';
import { UserError } from '#shared/user-error.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
import type { Plane } from '../grid/plane.ts';
import { ABSENT, type MaskSample, renderSquare, squared, squareInput } from '../grid/square.ts';
import type { MaskNetwork, MaskPart } from '../model/mask-part.ts';
import type { Model } from '../model/model.ts';
import type { NumericArray } from '../model/weights.ts';
import { maskLogits } from '../networks/mask-unet.ts';
import { sampleMasks } from '../networks/pep-masks.ts';
import { Scope } from '../networks/scope.ts';
import { ssnLogits } from '../networks/ssn.ts';
import { normalNoise } from '../training/noise.ts';
import { Random } from '../training/random.ts';
import { samplePoints } from './latent-points.ts';

function compileNetwork({ network, weights }: MaskPart): Compiled {
  const scope = Scope.of(weights);
  switch (network.kind) {
    case 'unet':
      return compile(([image]) => [maskLogits(scope, image, network.backbone)]);
    case 'ssn':
      return compile((inputs) => [ssnLogits(scope, inputs, network.ssn)]);
    case 'pep':
      return compile((inputs) => sampleMasks(scope, inputs, network.pep, network.gated));
  }
}

/**
 * Pecline's recipe shares its samples among an image's four mirror images. They differ where the network is unsure,
 * which its latent, having learnt from images that it fits, does not show.
 */
const looksFor = (network: MaskNetwork): number => (network.kind === 'pep' && network.gated ? 4 : 1);

/** Mirrors across for an odd `look`, and down from 2. Twice over, it changes nothing. */
function mirrored(plane: Plane, look: number): Plane {
  const { width, height } = plane;
  const values = new Float32Array(plane.values.length);
  for (let row = 0; row < height; row++) {
    const line = plane.values.slice(row * width, (row + 1) * width);
    values.set(look % 2 ? line.reverse() : line, (look < 2 ? row : height - 1 - row) * width);
  }
  return { width, height, values };
}

const arrayOf = (shape: number[], rows: number[][]): NumericArray => ({
  shape,
  values: Float32Array.from(rows.flat()),
});

/** What a network takes besides the image. It is the same for every image, so that a result can be repeated. */
function noiseFor(network: MaskNetwork, count: number, pixels: number): NumericArray[] {
  switch (network.kind) {
    case 'unet':
      return [];
    case 'ssn': {
      const { styles, rank } = network.ssn;
      const inTurn = range(0, count).map((i) =>
        range(0, styles).map((style) => Number(style === i % styles)),
      );
      const shared = arrayOf([count, 1, rank], samplePoints(count, rank));
      return [arrayOf([count, styles], inTurn), shared, normalNoise([count, 1, pixels], new Random(0))];
    }
    case 'pep': {
      const [k, looks] = [network.pep.latent.components, looksFor(network)];
      const each = Math.ceil(count / looks);
      return [arrayOf([looks, each, k], samplePoints(looks * each, k))];
    }
  }
}

/** Draws free-form masks for any image. */
export class MaskSampler {
  readonly #part: MaskPart;
  readonly #network: Compiled;
  #noise: { count: number; arrays: NumericArray[] } | undefined;

  constructor({ parts: { mask } }: Model) {
    if (!mask) throw new UserError('This model does not draw free-form masks.');
    this.#part = mask;
    this.#network = compileNetwork(mask);
  }

  async sample(picture: Picture, count: number): Promise<MaskSample[]> {
    const { network, layout } = this.#part;
    const { zoom, side, stride } = layout;
    const pixels = side * side;
    if (this.#noise?.count !== count) this.#noise = { count, arrays: noiseFor(network, count, pixels) };
    const [plane, looks] = [renderSquare(squared(picture, layout), zoom, side * stride), looksFor(network)];
    const images = squareInput(range(0, looks).map((look) => mirrored(plane, look)));
    const [logits, presences = [1]] = await runOnce(this.#network, [images, ...this.#noise.arrays]);

    // As many samples are marked as the gate expects of the readers, at even steps through the latent points.
    const markedAmong = (first: number): number => Math.round(first * mean(presences));
    return range(0, count).map((i) => {
      const start = (i * pixels) % logits.length;
      const seen = { width: side, height: side, values: logits.subarray(start, start + pixels) };
      const sample = mirrored(seen, Math.floor(i / Math.ceil(count / looks)));
      if (markedAmong(i + 1) === markedAmong(i)) sample.values.fill(ABSENT);
      return { ...sample, zoom };
    });
  }

  dispose(): void {
    this.#network.dispose();
  }
}
