import { type Survey, surveyOf } from '#shared/anatomy/survey.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Prediction } from '#shared/contract/prediction.ts';
import type { Picture, Preview } from '#shared/picture.ts';
import { type BackendChoice, startBackend } from '../backends/start.ts';
import type { MaskSample } from '../grid/square.ts';
import { MaskSampler } from '../inference/mask-sampler.ts';
import { Segmenter } from '../inference/segmenter.ts';
import { type Folds, type JoinedFolds, joinFolds } from '../methods/fine-tune-folds.ts';
import { fineTune, type Leg } from '../methods/fine-tune.ts';
import { type TrainingRequest, trainModel } from '../methods/train-model.ts';
import { decodeModel, encodeModel } from '../model/model-file.ts';
import type { ReportProgress } from '../training/budget.ts';
import { type Example, exampleOf, type Labelled } from '../training/example.ts';

interface PredictionRequest {
  preview: Preview;
  facts: ImageFacts;
  alternatives?: number;
  /** A reader's word on the view. */
  isMlo?: boolean;
}

/** All that an engine process can be asked. Both ends take their types from it. */
export class Service {
  #segmenter: Segmenter | undefined;
  #sampler: MaskSampler | undefined;
  readonly #examples: Example[] = [];

  start(choice: BackendChoice): Promise<string> {
    return startBackend(choice);
  }

  async loadModel(file: Uint8Array): Promise<void> {
    const segmenter = new Segmenter(decodeModel(file));
    this.#segmenter?.dispose();
    this.#segmenter = segmenter;
  }

  predict({ preview, facts, isMlo, alternatives }: PredictionRequest): Promise<Prediction> {
    return this.predictSurveyed({ survey: surveyOf(preview, facts, isMlo), alternatives });
  }

  /** For many images: threads can survey them side by side, and the engine takes one at a time. */
  predictSurveyed({ survey, alternatives }: { survey: Survey; alternatives?: number }): Promise<Prediction> {
    return this.#segmenter!.predict(survey, alternatives);
  }

  alternativeAt({ preview, at }: { preview: Preview; at: number[] }): Promise<number[]> {
    return this.#segmenter!.alternativeAt(preview, at);
  }

  async loadMaskModel(file: Uint8Array): Promise<void> {
    this.#sampler?.dispose();
    this.#sampler = new MaskSampler(decodeModel(file));
  }

  sampleMasks({ picture, count }: { picture: Picture; count: number }): Promise<MaskSample[]> {
    return this.#sampler!.sample(picture, count);
  }

  async addExample(labelled: Labelled): Promise<void> {
    this.#examples.push(exampleOf(labelled));
  }

  fineTune(leg: Leg, report: ReportProgress): ReturnType<typeof fineTune> {
    return fineTune(this.#examples, leg, report);
  }

  joinFolds(folds: Folds): Promise<JoinedFolds> {
    return joinFolds(this.#examples, folds);
  }

  /** Trains on the examples added so far, and returns the model's file. */
  async train(request: TrainingRequest, report: ReportProgress): Promise<Uint8Array> {
    return encodeModel(await trainModel(this.#examples, request, report));
  }
}
