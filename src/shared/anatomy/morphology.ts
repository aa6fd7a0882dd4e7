import type { Picture } from '../picture.ts';
import type { Box } from './grid.ts';

/** Marks each pixel with at least `needed` marked pixels within `radius` along its row, and transposes. */
function sweep({ width, height, pixels }: Picture, radius: number, needed: number): Picture {
  const swept = new Uint8Array(pixels.length);
  for (let y = 0; y < height; y++) {
    let count = 0;
    for (let x = -radius; x < width; x++) {
      if (x + radius < width) count += pixels[y * width + x + radius] & 1;
      if (x > radius) count -= pixels[y * width + x - radius - 1] & 1;
      if (x >= 0 && count >= needed) swept[x * height + y] = 255;
    }
  }
  return { width: height, height: width, pixels: swept };
}

/** Erosion by a square. Beyond the picture is background. */
export function erode(mask: Picture, radius: number): Picture {
  return sweep(sweep(mask, radius, 2 * radius + 1), radius, 2 * radius + 1);
}

export function dilate(mask: Picture, radius: number): Picture {
  return sweep(sweep(mask, radius, 1), radius, 1);
}

/** The 4-connected regions of the pixels that hold `value`, each as its pixels' indices. */
export function regionsOf({ width, pixels }: Picture, value: number): Int32Array[] {
  const seen = new Uint8Array(pixels.length);
  const queue = new Int32Array(pixels.length);
  const regions: Int32Array[] = [];
  let end = 0;
  const visit = (index: number): void => {
    if (pixels[index] !== value || seen[index]) return;
    seen[index] = 1;
    queue[end++] = index;
  };
  for (let seed = 0; seed < pixels.length; seed++) {
    const start = end;
    visit(seed);
    for (let next = start; next < end; next++) {
      const index = queue[next];
      if (index % width > 0) visit(index - 1);
      if (index % width < width - 1) visit(index + 1);
      if (index >= width) visit(index - width);
      if (index + width < pixels.length) visit(index + width);
    }
    if (end > start) regions.push(queue.subarray(start, end));
  }
  return regions;
}

export function boundsOfRegion(region: Int32Array, width: number): Box {
  const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  for (const at of region) {
    const [x, y] = [at % width, Math.floor(at / width)];
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + 1)];
  }
  return box;
}
