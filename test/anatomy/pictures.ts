import { phantomOf } from '#imaging/phantom/phantom.ts';
import { mirror, shrink } from '#shared/anatomy/grid.ts';
import type { Picture, Preview } from '#shared/picture.ts';

export const asPreview = (picture: Picture): Preview => ({
  ...picture,
  source: { width: picture.width, height: picture.height },
});

/** A left breast, with its chest wall on the left edge: 448 × 576. */
export function phantom(view: 'MLO' | 'CC', patientId = 'anatomy'): Preview {
  const { size, values } = phantomOf({ patientId, laterality: 'L', view });
  const full = { ...size, pixels: Uint8Array.from(values, (value) => value >> 4) };
  return asPreview(shrink(full, { width: size.width / 2, height: size.height / 2 }));
}

export function draw(width: number, height: number, levelAt: (x: number, y: number) => number): Preview {
  const levels = Uint8ClampedArray.from({ length: width * height }, (_, i) =>
    levelAt(i % width, Math.floor(i / width)),
  );
  return asPreview({ width, height, pixels: new Uint8Array(levels.buffer) });
}

export const levelOf = ({ width, height, pixels }: Picture, x: number, y: number) =>
  x >= 0 && x < width && y >= 0 && y < height ? pixels[y * width + x] : 0;

export const retone = (picture: Picture, curve: (level: number, x: number, y: number) => number) =>
  draw(picture.width, picture.height, (x, y) => curve(levelOf(picture, x, y), x, y));

export const mirrored = (preview: Preview): Preview => ({ ...preview, ...mirror(preview) });

export const FILM_LEFT = 120;

/** A fogged film on a black ground, with a label, tape that runs onto the breast, and a wide strip of clear film. */
export function asFilm(picture: Picture): Preview {
  const right = FILM_LEFT + picture.width;
  return draw(right + 260, picture.height, (x, y) => {
    if (x < FILM_LEFT || x >= right + 240) return 0;
    if (x >= right) return 250;
    if (x > right - 70 && x < right - 20 && y > 30 && y < 110) return 240;
    const tape = y > 12 && y < 26 ? 60 : 0;
    return 25 + (8 * y) / picture.height + tape + 0.75 * levelOf(picture, x - FILM_LEFT, y);
  });
}
