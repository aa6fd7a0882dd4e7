import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { readImage } from '#imaging/read-image.ts';
import { defaultDisplay } from '#shared/greyscale/display.ts';
import { scratch } from '#test/support/scratch.ts';

export const [WIDTH, HEIGHT] = [67, 50];

/** Waves and a little noise, from 0 to just under `top`, with no symmetry to hide a transposition. */
export function waves(top: number) {
  return Array.from({ length: WIDTH * HEIGHT }, (_, i) => {
    const [x, y] = [i % WIDTH, Math.floor(i / WIDTH)];
    return Math.floor(
      top * (0.48 + 0.28 * Math.sin(x / 7) + 0.2 * Math.cos(y / 4) + ((i * 7919) % 31) / 1000),
    );
  });
}

export const smallPng = () =>
  encodePng({ width: WIDTH, height: HEIGHT, pixels: Uint8Array.from(waves(256)) });

export async function storedValues(file: Buffer) {
  const { levels, greyscale } = (await readImage(file)).image;
  return Array.from(levels, (level) => level + greyscale.offset);
}

export async function shown(file: Buffer) {
  return [...defaultDisplay((await readImage(file)).image).pixels];
}

export function largestDifference(a: ArrayLike<number>, b: ArrayLike<number>) {
  let largest = a.length === b.length ? 0 : Infinity;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}

export type Files = Record<string, Uint8Array | string>;

export function folderOf(files: Files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function zipOf(files: Files, compress = true) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { compress });
  zip.end();
  return buffer(zip.outputStream);
}

/** A TIFF of one uncompressed 16-bit strip. Each of `pages` adds a directory with those tags changed. */
export function tiffOf(values: number[], pages: Record<number, number>[] = [{}]) {
  const strip = Buffer.from(Uint16Array.from(values).buffer);
  const usual = {
    254: 0,
    256: WIDTH,
    257: HEIGHT,
    258: 16,
    259: 1,
    262: 1,
    273: 8,
    278: HEIGHT,
    279: strip.length,
  };
  let next = 8 + strip.length;
  const start = Buffer.from(Uint32Array.of(0x2a4949, next).buffer);
  const directories = pages.map((changes, page) => {
    const tags = Object.entries({ ...usual, ...changes });
    next += 6 + 12 * tags.length;
    const entries = tags.flatMap(([tag, value]) => [
      Number(tag),
      [254, 273, 279].includes(Number(tag)) ? 4 : 3,
      1,
      0,
      value,
      0,
    ]);
    return Buffer.from(Uint16Array.of(tags.length, ...entries, page + 1 < pages.length ? next : 0, 0).buffer);
  });
  return Buffer.concat([start, strip, ...directories]);
}
