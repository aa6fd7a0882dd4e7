import cornerstone from 'cornerstone-core';
import type { Tile } from './resample.ts';

/** Cornerstone has no sigmoid and no padding, so it is handed our table, under a window that never changes. */
const OUR_TABLE = { windowCenter: 0, windowWidth: 1 };

export type Paint = (tile: Tile, table: Uint8Array) => void;

/** Draws at once, and not on Cornerstone's own loop, so that an image and its overlay reach the same frame. */
export function painterOn(canvas: HTMLCanvasElement): Paint {
  const context = canvas.getContext('2d', { alpha: false })!;
  const renderingTools = {};
  let frame = 0;

  return ({ x, y, width, height, levels }, table) => {
    if (levels.length === 0) return context.reset();
    const image = {
      imageId: `frame:${frame++}`,
      width,
      height,
      columns: width,
      rows: height,
      minPixelValue: 0,
      getPixelData: () => levels,
      cachedLut: { ...OUR_TABLE, invert: false, lutArray: table },
    };
    const translation = { x: x + (width - canvas.width) / 2, y: y + (height - canvas.height) / 2 };
    const viewport = {
      scale: 1,
      rotation: 0,
      translation,
      voi: OUR_TABLE,
      invert: false,
      pixelReplication: true,
    };
    cornerstone.renderGrayscaleImage({ canvas, image, viewport, renderingTools }, false);
  };
}
