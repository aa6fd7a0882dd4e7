import { z } from 'zod';
import { effortSchema, modelIdSchema } from '../models.ts';
import type { ModelList, ModelVersion, RetrainingOutcome, RetrainingState } from '../models.ts';
import type { TrainingImage, WorseCase } from '../models.ts';
import { nothing, returns } from './call.ts';

const MODEL_EXTENSION = 'pecline-model';

const oneModelSchema = z.object({ modelId: modelIdSchema });

export const modelCalls = {
  models: { args: nothing, result: returns<ModelList>() },
  /** The project's images that a model learned from. */
  modelData: { args: oneModelSchema, result: returns<TrainingImage[]>() },
  /** The greatest loss first. */
  worseCases: { args: oneModelSchema, result: returns<WorseCase[]>() },
  promoteModel: { args: oneModelSchema, result: returns<ModelList>() },
  rollBackModel: { args: nothing, result: returns<ModelList>() },
  /** Lists it, and leaves the current model as it is. */
  importModel: {
    args: nothing,
    result: returns<ModelVersion>(),
    asks: [{ kind: 'file', title: 'Import a model', extension: MODEL_EXTENSION }],
  },
  exportModel: {
    args: oneModelSchema,
    result: returns<{ bytes: number }>(),
    asks: [{ kind: 'new-file', title: 'Export the model', extension: MODEL_EXTENSION }],
  },
  retrainingState: { args: nothing, result: returns<RetrainingState>() },
  /** Goes on with an interrupted run, unless another effort is asked for. Answers at the end: null if it was stopped. */
  retrain: {
    args: effortSchema.extend({
      seed: z.int().nonnegative().default(1),
      /** Whether a candidate that passes the gate becomes the current model. */
      promote: z.boolean().default(true),
    }),
    result: returns<RetrainingOutcome | null>(),
  },
  /** Ends the run in progress, or forgets an interrupted one. */
  cancelRetraining: { args: nothing, result: nothing },
} as const;
