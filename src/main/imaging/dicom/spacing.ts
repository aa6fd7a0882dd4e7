import type { DataSet } from 'dicom-parser';
import type { Spacing } from '#shared/contract/image.ts';
import { numbersOf, TAG } from './tags.ts';

/** The breast lies between the tube and the detector, and magnification stands reach about 2. */
const MAX_MAGNIFICATION = 2.5;
const ROUNDING = 1.05;

function pairOf(dataSet: DataSet, tag: string): { x: number; y: number } | null {
  // PS3.3 10.7.1.3: the distance between rows comes first.
  const [y, x = y] = numbersOf(dataSet, tag);
  return x > 0 && y > 0 ? { x, y } : null;
}

function isPossibleMagnification(factor: number): boolean {
  return factor >= 1 / ROUNDING && factor <= MAX_MAGNIFICATION;
}

export function magnificationOf(dataSet: DataSet): number {
  const [factor] = numbersOf(dataSet, TAG.magnificationFactor);
  return isPossibleMagnification(factor) ? factor : 1;
}

export function spacingOf(dataSet: DataSet): Spacing | null {
  const stated = pairOf(dataSet, TAG.pixelSpacing);
  const imager = pairOf(dataSet, TAG.imagerPixelSpacing);
  if (stated && (!imager || [imager.x / stated.x, imager.y / stated.y].every(isPossibleMagnification))) {
    return { ...stated, source: 'pixel-spacing', contradicted: false };
  }
  if (imager) {
    const factor = magnificationOf(dataSet);
    return { x: imager.x / factor, y: imager.y / factor, source: 'imager', contradicted: stated !== null };
  }
  const scanned = pairOf(dataSet, TAG.nominalScannedPixelSpacing);
  return scanned && { ...scanned, source: 'nominal-scanned', contradicted: false };
}
