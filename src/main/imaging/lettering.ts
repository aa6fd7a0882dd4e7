// Clears lines of burned-in text that lie over tissue, where no air sets them apart.
import { type Box, scaleBox, shrink } from '#shared/anatomy/grid.ts';
import { boundsOfRegion, regionsOf } from '#shared/anatomy/morphology.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import type { Picture } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';

const MOST_SIDE = 2048;
/** The ground under a letter is the mean of a cell this share of the picture's height. */
const CELL = 1 / 32;
/** Ink lies this share of the way from its ground to white or black, and at least this many levels from it. */
const [INK_SHARE, LEAST_INK] = [0.5, 14];
/** Tissue fades into its surroundings. Ink rises from them within two pixels, this share of the way to its extreme. */
const CRISP = 0.5;
/** In pixels: anything smaller cannot be read. */
const SHORTEST_LETTER = 5;
/** Calcifications are crisp too, but this many do not stand in a row on one baseline. */
const FEWEST_LETTERS = 4;

/** The pixels that stand out from their ground towards `extreme`. */
function inkOf({ width, height, pixels }: Picture, ground: Picture, extreme: 0 | 255): Picture {
  const ink = new Uint8Array(pixels.length);
  const cellOf = Int32Array.from({ length: width }, (_, x) => (x * ground.width) / width);
  const side = extreme ? 1 : -1;
  const least = Float32Array.from(
    ground.pixels,
    (level) => side * level + Math.max(LEAST_INK, INK_SHARE * Math.abs(extreme - level)),
  );
  for (let y = 0; y < height; y++) {
    const cells = Math.floor((y * ground.height) / height) * ground.width;
    for (let x = 0, at = y * width; x < width; x++, at++)
      if (side * pixels[at] > least[cells + cellOf[x]]) ink[at] = 255;
  }
  return { width, height, pixels: ink };
}

function isCrisp(patch: Int32Array, ink: Picture, { width, pixels }: Picture, extreme: number): boolean {
  let [fall, room, count] = [0, 0, 0];
  for (const at of patch) {
    for (const step of [-1, 1, -width, width]) {
      if (ink.pixels[at + step] !== 0 || ink.pixels[at + 2 * step] !== 0) continue;
      fall += Math.abs(pixels[at] - pixels[at + 2 * step]);
      room += Math.abs(extreme - pixels[at + 2 * step]);
      count++;
    }
  }
  return fall > CRISP * room && fall > LEAST_INK * count;
}

const heightOf = ({ top, bottom }: Box): number => bottom - top;
const transposed = ({ left, top, right, bottom }: Box): Box => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});

/** Letters of one size that follow each other on a baseline or under one top, with room for what hangs from them. */
function linesOf(glyphs: Box[]): Box[] {
  const letters = glyphs.filter((box) => heightOf(box) >= SHORTEST_LETTER).sort((a, b) => a.left - b.left);
  const taken = new Set<Box>();
  return letters.flatMap((first, index) => {
    if (taken.has(first)) return [];
    const size = heightOf(first);
    const line = [first];
    for (let i = index + 1; i < letters.length && letters[i].left < line.at(-1)!.right + 2 * size; i++) {
      const { top, bottom } = letters[i];
      const misfit = Math.min(Math.abs(bottom - first.bottom), Math.abs(top - first.top));
      if (misfit < 0.15 * size && Math.abs(Math.log((bottom - top) / size)) < 0.5) line.push(letters[i]);
    }
    if (line.length < FEWEST_LETTERS) return [];
    for (const letter of line) taken.add(letter);
    const [right, margin] = [line.at(-1)!.right, 0.6 * size];
    return [
      {
        left: first.left - 3 * size,
        right: right + 3 * size,
        top: first.top - margin,
        bottom: first.bottom + margin,
      },
    ];
  });
}

/** They may reach past the picture. */
function findLettering(display: Picture): Box[] {
  const picture = reducePicture(display, MOST_SIDE);
  const { width, height } = picture;
  const ground = shrink(picture, { width: Math.ceil(width / height / CELL), height: 1 / CELL });
  return ([255, 0] as const).flatMap((extreme) => {
    const ink = inkOf(picture, ground, extreme);
    const glyphs = regionsOf(ink, 255)
      .filter((patch) => patch.length >= SHORTEST_LETTER && isCrisp(patch, ink, picture, extreme))
      .map((patch) => boundsOfRegion(patch, width));
    const lines = [...linesOf(glyphs), ...linesOf(glyphs.map(transposed)).map(transposed)];
    return lines.map((line) => scaleBox(line, picture, display));
  });
}

/** Blackens a box around each line of white or black text, level or upright. Returns whether there was any. */
export function blankLettering(display: Picture, pixels: Uint8Array | Uint16Array): boolean {
  const { width, height } = display;
  const lines = findLettering(display);
  for (const { left, top, right, bottom } of lines) {
    const [from, to] = [left, right].map((x) => clamp(Math.round(x), 0, width));
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, bottom); y++)
      pixels.fill(0, y * width + from, y * width + to);
  }
  return lines.length > 0;
}
