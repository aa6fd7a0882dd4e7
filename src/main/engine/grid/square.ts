// How an image of any kind meets a mask network's square grid, and how the network's logits return to it.
import { shrink } from '#shared/anatomy/grid.ts';
import type { Picture, Point, Size } from '#shared/picture.ts';
import { mean } from '#shared/statistics.ts';
import type { Layout } from '../model/mask-part.ts';
import type { NumericArray } from '../model/weights.ts';
import { type Plane, planeOf, sampleAt } from './plane.ts';

/** No layout sees more rows or columns of an image than this. */
export const LARGEST_SQUARE = 256;

/** Takes a point of the grid to one of the image. Both run from −1 to 1 over the part that the network sees. */
export type Warp = (x: number, y: number) => Point;

export function reduced(picture: Picture): Picture {
  const [width, height] = [picture.width, picture.height].map((size) => Math.min(size, LARGEST_SQUARE));
  return width < picture.width || height < picture.height ? shrink(picture, { width, height }) : picture;
}

export function thresholded({ width, height, pixels }: Picture): Picture {
  return { width, height, pixels: pixels.map((level) => (level > 127 ? 255 : 0)) };
}

/** The whole image, stretched to a square in which one pixel is one of the network's input. */
export function squared(picture: Picture, { zoom, side, stride }: Layout): Picture {
  const size = zoom * side * stride;
  return picture.width === size && picture.height === size
    ? picture
    : shrink(picture, { width: size, height: size });
}

/** What the network sees of a square picture, from 0 to 1. */
export function renderSquare(
  { width, height, pixels }: Picture,
  zoom: number,
  side: number,
  warp: Warp = (x, y) => ({ x, y }),
): Plane {
  const [plane, image] = [planeOf({ width: side, height: side }), { width, height, values: pixels }];
  const [middle, scale] = [(width - 1) / 2, width / (2 * zoom)];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const { x, y } = warp((2 * column + 1) / side - 1, (2 * row + 1) / side - 1);
      plane.values[row * side + column] = sampleAt(image, middle + scale * x, middle + scale * y) / 255;
    }
  }
  return plane;
}

/** [B, side, side, 3]: the level, which in CT has a meaning; the same standardised; and the distance from the middle. */
export function squareInput(planes: Plane[]): NumericArray {
  const side = planes[0].width;
  const input = new Float32Array(planes.length * side * side * 3);
  let at = 0;
  for (const { values } of planes) {
    const centre = mean(values);
    let squares = 0;
    for (let i = 0; i < values.length; i++) squares += (values[i] - centre) ** 2;
    const deviation = Math.sqrt(squares / values.length) + 0.01;
    for (let row = 0; row < side; row++) {
      const y = (2 * row + 1) / side - 1;
      for (let column = 0; column < side; column++) {
        const x = (2 * column + 1) / side - 1;
        const value = values[row * side + column];
        input[at++] = 2 * value - 1;
        input[at++] = (value - centre) / deviation / 2;
        input[at++] = 2 * Math.sqrt(x * x + y * y) - 1;
      }
    }
  }
  return { shape: [planes.length, side, side, 3], values: input };
}

/** The logit of a pixel that is surely background. */
export const ABSENT = -16;

/** One sample's logits over the part of the image that the network sees. */
export interface MaskSample extends Plane {
  zoom: number;
}

/** The logits at each pixel of the whole image. */
export function logitsOver(sample: MaskSample, { width, height }: Size): Float32Array {
  const logits = new Float32Array(width * height).fill(ABSENT);
  const margin = (1 - 1 / sample.zoom) / 2;
  const [left, top] = [Math.round(margin * width), Math.round(margin * height)];
  const span = sample.zoom * sample.width;
  for (let y = top; y < height - top; y++) {
    const row = ((y + 0.5) / height - margin) * span - 0.5;
    for (let x = left; x < width - left; x++) {
      logits[y * width + x] = sampleAt(sample, ((x + 0.5) / width - margin) * span - 0.5, row);
    }
  }
  return logits;
}

export function maskOver(sample: MaskSample, { width, height }: Size): Picture {
  const logits = logitsOver(sample, { width, height });
  const pixels = new Uint8Array(logits.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = logits[i] > 0 ? 255 : 0;
  return { width, height, pixels };
}
