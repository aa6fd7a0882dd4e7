import { findBreast } from '#shared/anatomy/breast.ts';
import { mirror, scaleBox, shrink } from '#shared/anatomy/grid.ts';
import type { Picture, Preview } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';

// Every CC to learn from is digital and from one maker. So both views are redrawn here in other makers' styles
// and as film, and each is given the framing that is typical of the other.

const ROWS = 256;

type Random = () => number;

/** A small copy with the chest wall along its left edge, and tissue from 0 to 1. */
export interface Specimen {
  width: number;
  height: number;
  levels: Float32Array;
  inside: Float32Array;
  top: number;
  bottom: number;
  depth: number;
}

export function specimenOf(preview: Preview): Specimen {
  const { box, chestWall, mask } = findBreast(preview);
  const frame = { ...box, top: 0, bottom: preview.source.height };
  const scale = ROWS / preview.source.height;
  const size = { width: Math.round((box.right - box.left) * scale), height: ROWS };
  const [levels, inside] = [preview, mask].map((picture) => {
    const small = shrink(picture, size, scaleBox(frame, preview.source, picture));
    return Float32Array.from((chestWall === 'left' ? small : mirror(small)).pixels, (level) => level / 255);
  });
  return { ...size, levels, inside, top: box.top * scale, bottom: box.bottom * scale, depth: size.width };
}

/** The same breast as another unit and another radiographer might have shown it. */
export function redraw(specimen: Specimen, isMlo: boolean, random: Random): Preview {
  const withMuscle = !isMlo && random() < 0.3 ? addMuscleSliver(specimen, random) : specimen;
  const picture = reframe(restyle(withMuscle, random), isMlo, random);
  return { ...picture, source: { width: picture.width, height: picture.height } };
}

function between(random: Random, least: number, most: number): number {
  return least + random() * (most - least);
}

/** A well-positioned CC shows a lens of muscle at the middle of the chest wall. */
function addMuscleSliver(specimen: Specimen, random: Random): Specimen {
  const { width, top, bottom, depth } = specimen;
  const middle = top + (bottom - top) * between(random, 0.3, 0.7);
  const [tall, deep] = [(bottom - top) * between(random, 0.15, 0.4), depth * between(random, 0.05, 0.22)];
  const gain = between(random, 1.1, 1.5);
  const levels = specimen.levels.map((level, i) =>
    i % width < deep * (1 - ((i / width - middle) / tall) ** 2) ? level * gain : level,
  );
  return { ...specimen, levels };
}

function restyle(specimen: Specimen, random: Random): Specimen {
  const { width, height, inside } = specimen;
  const radius = Math.round(between(random, 3, 24));
  const thickness = blur(inside, width, radius);
  const masked = specimen.levels.map((level, i) => level * inside[i]);
  const surround = blur(masked, width, radius).map((level, i) => level / (thickness[i] + 1e-3));

  const style = random();
  const [fading, sharpening] = [
    style < 0.4 ? between(random, 0.5, 1) : 0,
    style > 0.6 ? between(random, 0.5, 3) : 0,
  ];
  const flattening = style > 0.6 ? random() : 0;
  const typical = masked.reduce((a, b) => a + b) / inside.reduce((a, b) => a + b);
  const [slopeX, slopeY] = [between(random, -0.25, 0.1), between(random, -0.15, 0.15)];
  const gamma = Math.exp(between(random, -0.5, 0.6));

  const levels = masked.map((level, i) => {
    const processed =
      level + inside[i] * (sharpening * (level - surround[i]) + flattening * (typical - surround[i]));
    const faded = processed * (1 - fading * clamp(2 - 2 * thickness[i], 0, 1));
    const bias = 1 + slopeX * ((i % width) / width) + slopeY * (i / width / height - 0.5);
    return clamp((0.5 * faded * bias) / typical, 0.05 * inside[i], 1) ** gamma;
  });
  return { ...specimen, levels };
}

/** A box blur that repeats the picture's edges. */
function blur(values: Float32Array, width: number, radius: number): Float32Array {
  const pass = (from: Float32Array, length: number): Float32Array => {
    const [to, lines] = [new Float32Array(from.length), from.length / length];
    for (let line = 0; line < lines; line++) {
      const at = (i: number): number => from[line * length + clamp(i, 0, length - 1)];
      let total = 0;
      for (let i = -radius; i < radius; i++) total += at(i);
      for (let i = 0; i < length; i++) {
        total += at(i + radius);
        to[i * lines + line] = total / (2 * radius + 1);
        total -= at(i - radius);
      }
    }
    return to;
  };
  return pass(pass(values, width), values.length / width);
}

/** Cuts, shears and pads. An MLO may lose its muscle behind the chest wall; either may run off the detector. */
function reframe(specimen: Specimen, isMlo: boolean, random: Random): Picture {
  const { levels, depth } = specimen;
  const sometimes = (chance: number, most: number): number => (random() < chance ? random() * most : 0);
  const tall = specimen.bottom - specimen.top;
  const left = depth * sometimes(0.3, isMlo ? 0.35 : 0.15);
  const upsideDown = !isMlo && random() < 0.3;
  const top = random() < 0.35 ? specimen.top + tall * between(random, 0, 0.14) : 0;
  const bottom =
    random() < 0.35 ? specimen.bottom - tall * random() ** 2 * (isMlo ? 0.35 : 0.5) : specimen.height;
  const [padding, stretch] = [Math.round(sometimes(0.1, 30)), Math.exp(between(random, -0.25, 0.25))];
  const shear = between(random, -0.15, 0.15);
  const fog = sometimes(0.4, 0.15);

  const width = Math.round((depth - left) * stretch * between(random, 1, 1.6));
  const height = Math.round(bottom - top) + padding;
  const pixels = new Uint8Array(width * height);
  for (let y = padding; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const column = Math.floor(left + x / stretch);
      const unsheared = upsideDown ? bottom - 1 - (y - padding) : top + y - padding;
      const row = clamp(Math.round(unsheared + shear * (x / stretch)), 0, specimen.height - 1);
      const level = column < specimen.width ? levels[row * specimen.width + column] : 0;
      pixels[y * width + x] = 255 * (fog + (1 - fog) * level);
    }
  }
  return { width, height, pixels };
}
