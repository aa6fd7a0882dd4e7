import { shrink } from '#shared/anatomy/grid.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Picture } from '#shared/picture.ts';
import { range } from '#shared/statistics.ts';
import type { LabelledImage } from '../models/labelled-images.ts';
import type { LoadedModel } from '../models/loaded-model.ts';

const TILE = { width: 128, height: 128 };
const [IMAGES, SAMPLES] = [4, 4];
/** Leaves white for the outline. */
const IMAGE_BRIGHTNESS = 0.7;

function outlined(image: Picture, mask?: Picture): Picture {
  const pixels = shrink(image, TILE).pixels.map((level) => IMAGE_BRIGHTNESS * level);
  const inside = mask ? shrink(mask, TILE).pixels : new Uint8Array();
  inside.forEach((level, i) => {
    const around = [i - 1, i + 1, i - TILE.width, i + TILE.width];
    if (level > 127 && around.some((neighbour) => inside[neighbour] <= 127)) pixels[i] = 255;
  });
  return { ...TILE, pixels };
}

function pictureOf({ labelled }: LabelledImage): Picture {
  return labelled.task === 'mask' ? labelled.picture : labelled.preview;
}

function readsOf({ facts, labelled }: LabelledImage): Picture[] {
  if (labelled.task === 'mask') return labelled.masks.map(({ mask }) => mask);
  return labelled.reads.map((outline) => outlineToMask(outline, facts));
}

/** A few test images, each several times across: the readers' outlines in the top row, and a model's in each other. */
export class SampleSheet {
  readonly #images: LabelledImage[];
  readonly #rows: Picture[][] = [];

  constructor(test: LabelledImage[]) {
    const count = Math.min(IMAGES, test.length);
    this.#images = range(0, count).map((i) => test[Math.floor(((i + 0.5) * test.length) / count)]);
    this.#addRow(this.#images.map(readsOf));
  }

  async add(model: LoadedModel): Promise<void> {
    const samples: Picture[][] = [];
    for (const image of this.#images) {
      const preview = { ...pictureOf(image), source: image.facts };
      samples.push([...(await model.sample({ facts: { ...image.facts, view: 'MLO' }, preview }, SAMPLES))]);
    }
    this.#addRow(samples);
  }

  picture(): Picture {
    const [width, height] = [this.#rows[0].length * TILE.width, this.#rows.length * TILE.height];
    const pixels = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const from = (y % TILE.height) * TILE.width;
      this.#rows[Math.floor(y / TILE.height)].forEach((tile, column) =>
        pixels.set(tile.pixels.subarray(from, from + TILE.width), y * width + column * TILE.width),
      );
    }
    return { width, height, pixels };
  }

  #addRow(masks: Picture[][]): void {
    this.#rows.push(
      this.#images.flatMap((image, i) =>
        range(0, SAMPLES).map((j) => outlined(pictureOf(image), masks[i][j])),
      ),
    );
  }
}
