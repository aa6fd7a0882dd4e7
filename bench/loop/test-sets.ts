import { join } from 'node:path';
import { Decoder } from '#imaging/decoder.ts';
import { type Comparison, compareOutlines } from '#shared/boundary/agreement.ts';
import { mean, median } from '#shared/statistics.ts';
import { type LabelledImage, labelledImages, listDataFolders } from '#workstation/models/labelled-images.ts';
import { Predictor } from '#workstation/predictor.ts';
import { dataFolder } from '../support/peer.ts';

export interface TestScores {
  ddsmErrorPx: number;
  ddsmDice: number;
  ddsmCoverage: number;
  inbreastErrorMm: number;
  /** One muscle that is missed whole moves the mean by a millimetre. */
  inbreastMedianMm: number;
  inbreastDice: number;
}

async function readSet(name: string, decoder: Decoder): Promise<LabelledImage[]> {
  const items = await listDataFolders([join(dataFolder, name, 'test')]);
  const onFailure = (path: string, cause: string): never => {
    throw new Error(`${path}: ${cause}`);
  };
  const images: LabelledImage[] = [];
  for await (const image of labelledImages(items, 'pectoral', decoder, { onRead() {}, onFailure }))
    images.push(image);
  return images;
}

async function compareAll(predictor: Predictor, images: LabelledImage[]): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  for (const { facts, labelled } of images) {
    if (labelled.task !== 'pectoral') continue;
    const drawn = await predictor.predict(labelled.preview, facts, { isMlo: true });
    comparisons.push(
      compareOutlines(drawn, labelled.final, { size: facts, spacing: facts.spacing, band: drawn }),
    );
  }
  return comparisons;
}

/** The new site's test patients and the old one's. No project ever holds them. */
export class TestSets {
  readonly #ddsm: LabelledImage[];
  readonly #inbreast: LabelledImage[];

  static async read(): Promise<TestSets> {
    const decoder = new Decoder();
    try {
      return new TestSets(await readSet('ddsm', decoder), await readSet('inbreast', decoder));
    } finally {
      await decoder.close();
    }
  }

  private constructor(ddsm: LabelledImage[], inbreast: LabelledImage[]) {
    this.#ddsm = ddsm;
    this.#inbreast = inbreast;
  }

  async score(modelPath: string): Promise<TestScores> {
    const predictor = new Predictor({ modelPath });
    try {
      const [ddsm, inbreast] = [
        await compareAll(predictor, this.#ddsm),
        await compareAll(predictor, this.#inbreast),
      ];
      return {
        ddsmErrorPx: mean(ddsm.map(({ error }) => error)),
        ddsmDice: mean(ddsm.map(({ dice }) => dice)),
        ddsmCoverage: mean(ddsm.flatMap(({ band }) => band?.coverage ?? [])),
        inbreastErrorMm: mean(inbreast.map(({ error }) => error)),
        inbreastMedianMm: median(inbreast.map(({ error }) => error)),
        inbreastDice: mean(inbreast.map(({ dice }) => dice)),
      };
    } finally {
      await predictor.close();
    }
  }
}
