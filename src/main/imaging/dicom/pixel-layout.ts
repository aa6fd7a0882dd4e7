import type { DataSet } from 'dicom-parser';
import type { Size } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';
import { checkSize } from '../limits.ts';
import { inColour } from '../refusals.ts';
import { isNonImageClass } from './sop-classes.ts';
import { codeOf, numbersOf, TAG } from './tags.ts';

/** How one greyscale frame lies in Pixel Data (PS3.5 8.1.1). */
export interface PixelLayout extends Size {
  bitsAllocated: 8 | 16;
  bitsStored: number;
  /** Unused bits below the value. */
  shift: number;
  signed: boolean;
}

function checkIsOneGreyFrame(dataSet: DataSet): void {
  const modality = codeOf(dataSet, TAG.modality);
  if (isNonImageClass(codeOf(dataSet, TAG.sopClassUid))) {
    const kind = /^[A-Z]{2,16}$/.test(modality) ? ` (${modality})` : '';
    throw new UserError(`This DICOM file is not an image but a report, plan or other object${kind}.`);
  }
  if (!dataSet.elements[TAG.pixelData]) {
    throw new UserError('This DICOM file has no pixel data: it is not an image, or it is truncated.');
  }
  const [frames] = numbersOf(dataSet, TAG.numberOfFrames);
  if (frames > 1) {
    const kind = modality === 'MG' ? 'a tomosynthesis series' : 'a multi-frame image';
    throw new UserError(`This is ${kind} of ${frames} frames; only single images can be read.`);
  }
  const photometric = codeOf(dataSet, TAG.photometricInterpretation);
  if ((dataSet.uint16(TAG.samplesPerPixel) ?? 1) > 1 || photometric.startsWith('PALETTE')) throw inColour();
  if (!/^MONOCHROME[12]$/.test(photometric)) {
    throw new UserError('The DICOM header has no valid Photometric Interpretation to tell black from white.');
  }
}

export function pixelLayoutOf(dataSet: DataSet): PixelLayout {
  checkIsOneGreyFrame(dataSet);
  const size = { width: dataSet.uint16(TAG.columns) ?? 0, height: dataSet.uint16(TAG.rows) ?? 0 };
  checkSize(size);
  const bitsAllocated = dataSet.uint16(TAG.bitsAllocated) ?? 0;
  if (bitsAllocated !== 8 && bitsAllocated !== 16) {
    throw new UserError(`The image has ${bitsAllocated} bits a pixel; only 8 and 16 can be read.`);
  }
  const bitsStored = Math.min(dataSet.uint16(TAG.bitsStored) || bitsAllocated, bitsAllocated);
  const highBit = dataSet.uint16(TAG.highBit) ?? 0;
  const shift = highBit < bitsAllocated ? Math.max(highBit + 1 - bitsStored, 0) : 0;
  return { ...size, bitsAllocated, bitsStored, shift, signed: dataSet.uint16(TAG.pixelRepresentation) === 1 };
}

/** The stored value of level 0. */
export function offsetOf({ signed, bitsStored }: PixelLayout): number {
  return signed ? -(2 ** (bitsStored - 1)) : 0;
}
