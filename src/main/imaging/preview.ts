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

/**
 * A reduced JPEG 2000 sample lies on the first pixel of its block rather than in its middle (ISO 15444-1 F.3.3),
 * which at an eighth would move every boundary by up to 3.5 pixels.
 */
function recentred({ width, height, pixels }: Picture, source: Size): Picture {
  const [columns, rows] = [samplePositions(width, source.width), samplePositions(height, source.height)];
  const moved = new Uint8Array(pixels.length);
  const line = new Float32Array(width);
  for (let y = 0; y < height; y++) {
    const [above, below, down] = [Math.floor(rows[y]) * width, Math.ceil(rows[y]) * width, rows[y] % 1];
    for (let x = 0; x < width; x++)
      line[x] = pixels[above + x] + down * (pixels[below + x] - pixels[above + x]);
    for (let x = 0; x < width; x++) {
      const left = Math.floor(columns[x]);
      moved[y * width + x] =
        line[left] + (columns[x] - left) * (line[Math.ceil(columns[x])] - line[left]) + 0.5;
    }
  }
  return { width, height, pixels: moved };
}

/** `image` is as its codec gave it: at full size, or at a wavelet level. */
export function previewOf(image: StoredImage): Preview {
  const { source } = image;
  const shown = defaultDisplay(image);
  const whole = shown.width === source.width && shown.height === source.height;
  return { ...reducePicture(whole ? shown : recentred(shown, source), PREVIEW_SIZE), source };
}
