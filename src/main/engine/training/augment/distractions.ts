// Things that lie over or beside the muscle's edge and are not it. Each changes a plane in place.
import { type Crop, CROP_WHITE } from '#shared/anatomy/framed-crop.ts';
import { type Plane, sampleAt } from '../../grid/plane.ts';
import type { Random } from '../random.ts';

/** A skin fold: a long, slightly bent ridge with a dark line of air beside it. */
export function addSkinFold({ width, height, values }: Plane, random: Random): void {
  const [column, row] = [random.uniform(0, 0.45 * width), random.uniform(0, 0.5 * height)];
  const [slope, bend] = [random.uniform(-0.8, 0.3), random.uniform(-0.004, 0.004)];
  const [length, thickness] = [random.uniform(0.1, 0.4) * height, random.uniform(1.5, 8)];
  const [ridge, crease] = [random.uniform(0.04, 0.25), random.uniform(0, 0.15)];
  const side = random.chance(0.7) ? 1 : -1;
  for (let y = Math.max(0, Math.ceil(row - length)); y < Math.min(height, row + length); y++) {
    const centre = column + (slope + bend * (y - row)) * (y - row);
    const fade = 1 - ((y - row) / length) ** 2;
    const [from, to] = [
      Math.max(0, Math.ceil(centre - 4 * thickness)),
      Math.min(width, centre + 4 * thickness),
    ];
    for (let x = from; x < to; x++) {
      const past = side * (x - centre);
      const light = ridge * Math.exp(past < 0 ? past / thickness : -past * past);
      const change = fade * (light - crease * Math.exp(-((past - 1.5) ** 2)));
      values[y * width + x] += change * Math.min(1, 3 * values[y * width + x]);
    }
  }
}

/** The arm or a fold of the axilla, lying across the top: its rim looks much like a short muscle's edge. */
export function addAxillaryFold({ width, height, values }: Plane, random: Random): void {
  const row = random.uniform(0.04, 0.3) * height;
  const [slope, bend] = [random.uniform(-0.9, 0.15), random.uniform(-0.006, 0.006)];
  const [ridge, thickness] = [random.uniform(-0.25, 0.45), random.uniform(4, 60)];
  const [crease, softness] = [random.uniform(0, 0.15), random.uniform(0.7, 3)];
  for (let x = 0; x < width; x++) {
    const rim = row + (slope + bend * x) * x;
    for (let y = 0; y < Math.min(height, rim + 4 * softness); y++) {
      const past = (y - rim) / softness;
      const light = ridge * Math.exp(past < 0 ? (y - rim) / thickness : -past * past);
      const change = light - crease * Math.exp(-((past - 2) ** 2));
      values[y * width + x] += change * Math.min(1, 2 * values[y * width + x]);
    }
  }
}

/** Projects the middle of another breast over part of this one, as dense tissue overlies a muscle. */
export function addTissue({ width, height, values }: Plane, other: Crop, random: Random): void {
  const [column, row] = [random.uniform(0, 0.45 * width), random.uniform(0.1 * height, 0.65 * height)];
  const [across, down] = [random.uniform(0.12, 0.35) * width, random.uniform(0.1, 0.28) * height];
  const [fromX, fromY] = [random.uniform(0.45, 0.6) * other.width, random.uniform(0.5, 0.65) * other.height];
  const scale = (other.width / width) * (random.chance(0.5) ? 1 : -1);
  const amount = random.uniform(0.2, 0.8);
  for (let y = Math.max(0, Math.ceil(row - down)); y < Math.min(height, row + down); y++) {
    for (let x = Math.max(0, Math.ceil(column - across)); x < Math.min(width, column + across); x++) {
      const weight = Math.max(0, 1 - ((x - column) / across) ** 2 - ((y - row) / down) ** 2);
      const level = sampleAt(other, fromX + scale * (x - column), fromY + scale * (y - row)) / CROP_WHITE;
      values[y * width + x] +=
        amount * weight * Math.max(0, level - 0.25) * Math.min(1, 3 * values[y * width + x]);
    }
  }
}
