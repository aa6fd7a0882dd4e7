import { dimse } from './dimse.ts';

const { StorageClass } = dimse.constants;

/** The classes that real 2D mammograms come in. */
export const STORED_CLASSES: string[] = [
  StorageClass.DigitalMammographyXRayImageStorageForPresentation,
  StorageClass.DigitalMammographyXRayImageStorageForProcessing,
  StorageClass.DigitalXRayImageStorageForPresentation,
  StorageClass.DigitalXRayImageStorageForProcessing,
  StorageClass.ComputedRadiographyImageStorage,
  StorageClass.SecondaryCaptureImageStorage,
];

const inRoot = (...endings: string[]): string[] => endings.map((ending) => `1.2.840.10008.1.2${ending}`);

/** Explicit, implicit, deflated, big-endian, RLE, and lossless JPEG, JPEG-LS, JPEG 2000 and HTJ2K. */
const LOSSLESS = inRoot(
  '.1',
  '',
  '.1.99',
  '.2',
  '.5',
  '.4.57',
  '.4.70',
  '.4.80',
  '.4.90',
  '.4.201',
  '.4.202',
);
const MAYBE_LOSSY = inRoot('.4.50', '.4.51', '.4.81', '.4.91', '.4.203');

/** The sender's first choice, which is usually how it holds the image, unless that could make it lose detail. */
export function chooseTransferSyntax(proposed: string[]): string | undefined {
  return proposed.find((uid) => LOSSLESS.includes(uid)) ?? proposed.find((uid) => MAYBE_LOSSY.includes(uid));
}
