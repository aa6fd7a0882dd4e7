import { z } from 'zod';
import { weightsSchema } from './weights.ts';

const size = z.int().positive().max(1024);

/** A network's input. */
export const gridSchema = z.object({
  rows: size,
  /** Those over the breast; `padding` more, which repeat the first, lie behind the chest wall. */
  columns: size,
  padding: size,
  /** Adds a channel of local contrast, which differs less between vendors than brightness does. */
  contrast: z.boolean(),
  /** Adds two channels that say where each pixel lies. */
  position: z.boolean().default(false),
  /** Columns are this much narrower at the chest wall, where muscles are thin, and as much wider at the nipple. */
  crowding: z.number().min(0).max(0.9).default(0),
});
export type Grid = z.infer<typeof gridSchema>;

export const unetSchema = z.object({
  /** Channels at each level, finest first. */
  widths: z.array(size).min(1).max(8),
  /** 2 halves the resolution in the first layer, which quarters the cost. */
  stride: z.literal([1, 2]),
});
export type UNetConfig = z.infer<typeof unetSchema>;

const lossSchema = z.object({
  likelihood: z.enum(['laplace', 'gaussian']),
  /** 0 is the plain NLL; at 1 the mean's gradient no longer depends on the variance (Seitzer et al., ICLR 2022). */
  beta: z.number(),
  /** The weight of the Jensen-Shannon regulariser. */
  lambda: z.number(),
  /** The weight of a cross-entropy with the label, which the paper lacks. It keeps second edges in the heatmap. */
  crossEntropy: z.number(),
});
export type BoundaryLoss = z.infer<typeof lossSchema>;
export type Likelihood = BoundaryLoss['likelihood'];

const recipeSchema = z.object({
  grid: gridSchema,
  network: unetSchema,
  loss: lossSchema,
  /** `mild` moves the breast and bends its tones; `strong` also warps it, and imitates other vendors, skin folds and dense tissue. */
  augmentation: z.enum(['mild', 'strong']),
  /** Averages several looks, smooths the line, and widens the band where the edge is faint. The paper does none of it. */
  refined: z.boolean(),
  batchSize: size,
  peakRate: z.number(),
  weightDecay: z.number(),
  muon: z.boolean().default(false),
});
export type BoundaryRecipe = z.infer<typeof recipeSchema>;

const calibrationSchema = z.object({
  /** How many unseen images it rests on; with none, the values are defaults. */
  images: z.int().nonnegative(),
  /** The 95% band's half-width, in units of a row's raw spread. */
  bandScale: z.number().positive(),
});
export type Calibration = z.infer<typeof calibrationSchema>;

/** Where the training images' deepest features lie. */
const familiaritySchema = z.object({
  means: z.array(z.number()),
  deviations: z.array(z.number()),
  /** The distance, in deviations, above which an image is unlike them. */
  limit: z.number(),
  /** The range of sharpness that is like theirs. */
  sharpness: z.tuple([z.number(), z.number()]),
});
export type Familiarity = z.infer<typeof familiaritySchema>;

export const boundaryPartSchema = z.object({
  recipe: recipeSchema,
  weights: weightsSchema,
  calibration: calibrationSchema,
  familiarity: familiaritySchema,
});
export type BoundaryPart = z.infer<typeof boundaryPartSchema>;
