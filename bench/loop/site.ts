import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '#engine/training/random.ts';
import { maskToOutline } from '#shared/boundary/mask.ts';
import type { Effort, Verdict } from '#shared/contract/models.ts';
import { Predictor } from '#workstation/predictor.ts';
import { UNMARKED } from '#workstation/reading/new-revision.ts';
import { Workstation } from '#workstation/workstation.ts';

export const ORDERS = ['doubt', 'random'] as const;
export type Order = (typeof ORDERS)[number];

export interface Retraining {
  seconds: number;
  steps: number;
  verdict: Verdict;
  promoted: boolean;
  /** What the gate saw. */
  heldOut: { patients?: number; errorRatio?: number; atMost?: number | null };
}

/** A project whose reader's corrections are a data set's masks. It uses only the calls that the window makes. */
export class Site {
  readonly #folder: string;
  readonly #station = new Workstation({
    startPredictor: (onState, modelPath) => new Predictor({ onState, modelPath }),
  });
  readonly #random = new Random(1);
  #masks = '';

  constructor(folder: string) {
    this.#folder = folder;
  }

  async open(data: string, model: string): Promise<void> {
    const station = this.#station;
    const unlabelled = join(this.#folder, 'arrivals');
    mkdirSync(join(unlabelled, 'images'), { recursive: true });
    const files = ['manifest.csv', ...readdirSync(join(data, 'images')).map((name) => join('images', name))];
    for (const file of files) copyFileSync(join(data, file), join(unlabelled, file));
    this.#masks = join(data, 'masks');
    await station.call('createProject', undefined, [join(this.#folder, 'project')]);
    const { id } = await station.call('importModel', undefined, [model]);
    await station.call('promoteModel', { modelId: id });
    await station.call('importImages', undefined, [unlabelled]);
  }

  /** Doubt is the current model's, so a promotion reorders what is left. */
  async correctUpTo(count: number, order: Order): Promise<void> {
    const station = this.#station;
    await station.predictions.settled();
    const { signed } = await station.call('worklistCounts');
    const { rows } = await station.call('worklist', {
      filter: 'todo',
      sort: order === 'doubt' ? 'doubt' : 'name',
    });
    const queue = order === 'doubt' ? rows : this.#random.shuffled(rows);
    for (const { id, name } of queue.slice(0, count - signed)) {
      const outline = maskToOutline(await station.decoder.mask(join(this.#masks, name)));
      const modelId = (await station.call('case', { imageId: id })).prediction!.modelId;
      await station.call('sign', {
        imageId: id,
        reading: { ...UNMARKED, finding: 'segmented', outline, method: 'drawn', modelId, seconds: 0 },
      });
    }
  }

  /** `file` is the candidate's, whether or not it was promoted. */
  async retrain(effort: Effort): Promise<Retraining & { file: string }> {
    const began = performance.now();
    const { model, promoted } = (await this.#station.call('retrain', effort))!;
    const seconds = (performance.now() - began) / 1000;
    const file = join(this.#folder, model.id);
    await this.#station.call('exportModel', { modelId: model.id }, [file]);
    const { verdict, heldOut } = model.comparison!;
    const { patients, errorRatio } = heldOut.corrected ?? {};
    return {
      file,
      seconds,
      steps: model.runs.at(-1)!.steps,
      verdict,
      promoted,
      heldOut: { patients, errorRatio: errorRatio?.value, atMost: errorRatio?.atMost },
    };
  }

  close(): Promise<void> {
    return this.#station.close();
  }
}
