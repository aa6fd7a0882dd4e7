import type { Picture } from '#shared/picture.ts';
import { range } from '#shared/statistics.ts';
import { UserError } from '#shared/user-error.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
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
      const k = network.pep.latent.components;
      return [arrayOf([1, count, k], samplePoints(count, k))];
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
    const image = squareInput([renderSquare(squared(picture, layout), zoom, side * stride)]);
    const [logits, presence = [1]] = await runOnce(this.#network, [image, ...this.#noise.arrays]);

    // As many samples are marked as the gate expects of the readers, at even steps through the latent points.
    const markedAmong = (first: number): number => Math.round(first * presence[0]);
    return range(0, count).map((i) => {
      const start = (i * pixels) % logits.length;
      const values = logits.slice(start, start + pixels);
      const isMarked = markedAmong(i + 1) > markedAmong(i);
      return { zoom, width: side, height: side, values: isMarked ? values : values.fill(ABSENT) };
    });
  }

  dispose(): void {
    this.#network.dispose();
  }
}
