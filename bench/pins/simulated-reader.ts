import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { dragTo } from '#shared/boundary/edits/drag.ts';
import { addPin } from '#shared/boundary/pins/place.ts';
import { solvePins } from '#shared/boundary/pins/solve.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Prediction } from '#shared/contract/prediction.ts';
import type { Point } from '#shared/picture.ts';
import { argmax, range } from '#shared/statistics.ts';

export const CLICKS = 3;
/** The viewer's reach when the image fits a window 900 pixels high, as a share of the image's height. */
const DRAG_REACH = 0.1;

/** The true edge in the row where an outline is furthest from it; the true tip, if the muscle has ended by then. */
function worstRow(outline: Outline, truth: Outline): Point {
  const rows = range(Math.ceil(outline.y[0]), Math.floor(outline.y.at(-1)!)).map((row) => row + 0.5);
  const labelled = rows.filter((y) => y >= truth.y[0]);
  const y = labelled[argmax(labelled.map((row) => Math.abs(depthAt(outline, row) - depthAt(truth, row))))];
  const tip = visibleEdge(truth).at(-1)!;
  return y >= tip.y ? { x: outline.chestWallX, y: tip.y } : { x: columnAt(truth, y), y };
}

/** The outlines after 0 to `CLICKS` clicks, made in three ways. */
export interface Corrections {
  pins: Outline[];
  /** The very clicks that placed the pins, as local drags. */
  sameClicksDragged: Outline[];
  /** Local drags, each at the row that was worst after the one before. */
  bestDrags: Outline[];
  placed: Point[][];
  solveMs: number[];
}

export function correct(prediction: Prediction, truth: Outline, height: number): Corrections {
  const drag = (outline: Outline, click: Point): Outline => dragTo(outline, click, DRAG_REACH * height);
  const made: Corrections = {
    pins: [prediction],
    sameClicksDragged: [prediction],
    bestDrags: [prediction],
    placed: [[]],
    solveMs: [],
  };
  for (let done = 0; done < CLICKS; done++) {
    const click = worstRow(made.pins[done], truth);
    made.placed.push(addPin(prediction, made.placed[done], click));
    const began = performance.now();
    made.pins.push(solvePins(prediction, prediction.evidence, made.placed[done + 1]));
    made.solveMs.push(performance.now() - began);
    made.sameClicksDragged.push(drag(made.sameClicksDragged[done], click));
    made.bestDrags.push(drag(made.bestDrags[done], worstRow(made.bestDrags[done], truth)));
  }
  return made;
}
