import type { Edge } from '../grid/edge.ts';
import { edgeColumns, inputOf, render } from '../grid/view.ts';
import type { BoundaryRecipe, Grid } from '../model/boundary-part.ts';
import type { NumericArray } from '../model/weights.ts';
import { addAxillaryFold, addSkinFold, addTissue } from './augment/distractions.ts';
import { randomBentView, randomView } from './augment/positioning.ts';
import { bendTones, processDifferently } from './augment/processing.ts';
import type { PectoralExample } from './example.ts';
import type { Random } from './random.ts';

export interface BatchRecipe {
  size: number;
  grid: Grid;
  /** The rows of the network's output. */
  rows: number;
  augmentation: BoundaryRecipe['augmentation'];
  labelOf?: (example: PectoralExample) => Edge;
}

/** Augmented images, and their labels' columns as [B, rows]. */
export function pectoralBatch(
  examples: PectoralExample[],
  { size, grid, rows, augmentation, labelOf = ({ final }) => final }: BatchRecipe,
  random: Random,
): [NumericArray, NumericArray] {
  const columns = new Float32Array(size * rows);
  const planes = Array.from({ length: size }, (_, index) => {
    const example = random.pick(examples);
    const edge = labelOf(example);
    const view = (augmentation === 'mild' ? randomView : randomBentView)(edge, random);
    columns.set(edgeColumns(edge, grid, view, rows), index * rows);

    const plane = render(example.crop, grid, view);
    if (augmentation === 'mild') {
      bendTones(plane, random);
      return plane;
    }
    if (random.chance(0.3)) addTissue(plane, random.pick(examples).crop, random);
    if (random.chance(0.25)) addAxillaryFold(plane, random);
    if (random.chance(0.25)) addSkinFold(plane, random);
    processDifferently(plane, random);
    return plane;
  });
  return [inputOf(planes, grid), { shape: [size, rows], values: columns }];
}
