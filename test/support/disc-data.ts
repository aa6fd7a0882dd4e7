import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '#engine/training/random.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import type { Point, Size } from '#shared/picture.ts';

export function disc({ width, height }: Size, { x, y }: Point, radius: number) {
  const inside = (i: number) => Math.hypot((i % width) + 0.5 - x, Math.floor(i / width) + 0.5 - y) < radius;
  return { width, height, pixels: new Uint8Array(width * height).map((_, i) => (inside(i) ? 255 : 0)) };
}

export const DISC_SIZE = { width: 72, height: 60 };

/** A DATA folder of bright cores in dim halos, two images a patient. One reader outlines the core, and one the halo. */
export async function writeDiscData(folder: string, count: number, seed = 0) {
  const random = new Random(seed);
  const folders = ['images', 'masks/tight', 'masks/loose'].map((name) => join(folder, name));
  for (const each of folders) mkdirSync(each, { recursive: true });
  const manifest = ['file,patient'];
  for (let i = 0; i < count; i++) {
    const [centre, radius] = [
      { x: random.uniform(26, 46), y: random.uniform(24, 36) },
      random.uniform(8, 12),
    ];
    const [core, halo] = [radius, 1.7 * radius].map((reach) => disc(DISC_SIZE, centre, reach));
    const pixels = core.pixels.map(
      (level, at) => 0.4 * level + 0.3 * halo.pixels[at] + random.uniform(10, 40),
    );
    for (const [at, picture] of [{ ...DISC_SIZE, pixels }, core, halo].entries()) {
      writeFileSync(join(folders[at], `disc${i}.png`), await encodePng(picture));
    }
    manifest.push(`images/disc${i}.png,${seed}-${i >> 1}`);
  }
  writeFileSync(join(folder, 'manifest.csv'), manifest.join('\n'));
  return folder;
}
