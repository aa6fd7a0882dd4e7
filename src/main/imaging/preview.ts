import { defaultDisplay } from '#shared/greyscale/display.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import { type Picture, type Preview, PREVIEW_SIZE, type Size } from '#shared/picture.ts';

/** Where the centre of each of `count` equal cells over `length` pixels lies among wavelet samples. */
function samplePositions(count: number, length: number): Float32Array {
  const step = 2 ** Math.round(Math.log2(length / count));
  return Float32Array.from({ length: count }, (_, i) =>
    Math.min((((i + 0.5) * length) / count - 0.5) / step, count - 1),
  );
}

/** Fills `to` with a row that lies `down` of the way from `above` to `below`, sampled at `columns`. */
function sampleRow(
  above: Uint8Array,
  below: Uint8Array,
  down: number,
  columns: Float32Array,
  to: Uint8Array,
): void {
  for (let x = 0, last = columns.length - 1; x <= last; x++) {
    const left = columns[x] | 0;
    const right = Math.min(left + 1, last);
    const onLeft = above[left] + down * (below[left] - above[left]);
    const onRight = above[right] + down * (below[right] - above[right]);
    to[x] = onLeft + (columns[x] - left) * (onRight - onLeft) + 0.5;
  }
}

/**
 * A reduced JPEG 2000 sample lies on the first pixel of its block rather than in its middle (ISO 15444-1 F.3.3),
 * which at an eighth would move every boundary by up to 3.5 pixels.
 */
function recentred({ width, height, pixels }: Picture, source: Size): Picture {
  const columns = samplePositions(width, source.width);
  const moved = new Uint8Array(pixels.length);
  const rowAt = (y: number): Uint8Array => pixels.subarray(y * width);
  samplePositions(height, source.height).forEach((row, y) =>
    sampleRow(rowAt(Math.floor(row)), rowAt(Math.ceil(row)), row % 1, columns, moved.subarray(y * width)),
  );
  return { width, height, pixels: moved };
}

/** `image` is as its codec gave it: at full size, or at a wavelet level. */
export function previewOf(image: StoredImage): Preview {
  const { source } = image;
  const shown = defaultDisplay(image);
  const whole = shown.width === source.width && shown.height === source.height;
  return { ...reducePicture(whole ? shown : recentred(shown, source), PREVIEW_SIZE), source };
}
