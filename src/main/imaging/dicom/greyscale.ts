import type { DataSet } from 'dicom-parser';
import { modalityValue, windowOfLut } from '#shared/greyscale/display.ts';
import { withPresets } from '#shared/greyscale/presets.ts';
import type { Greyscale, Lut, Modality, Voi } from '#shared/greyscale/stored-image.ts';
import { isBigEndian } from './parse.ts';
import { offsetOf, type PixelLayout } from './pixel-layout.ts';
import { bytesOf, codeOf, itemsOf, numbersOf, TAG, textOf } from './tags.ts';

export function isRaw(dataSet: DataSet): boolean {
  return codeOf(dataSet, TAG.presentationIntentType) === 'FOR PROCESSING';
}

function wordOf(dataSet: DataSet, tag: string, signed: boolean, index = 0): number | undefined {
  if (bytesOf(dataSet, tag).length < 2 * (index + 1)) return undefined;
  return signed ? dataSet.int16(tag, index) : dataSet.uint16(tag, index);
}

/** PS3.3 C.11.1.1 and C.11.2.1.1. Null for a table that is incomplete or flat. */
function lutOf(item: DataSet, signedInput: boolean): Lut | null {
  const length = wordOf(item, TAG.lutDescriptor, false) || 2 ** 16;
  const firstInput = wordOf(item, TAG.lutDescriptor, signedInput, 1);
  const bits = wordOf(item, TAG.lutDescriptor, false, 2);
  const data = bytesOf(item, TAG.lutData);
  const packed = data.length < 2 * length;
  if (firstInput === undefined || !bits || data.length < length || (packed && bits > 8)) return null;

  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const littleEndian = !isBigEndian(item);
  const entries = Uint16Array.from({ length }, (_, i) =>
    packed ? data[i] : view.getUint16(2 * i, littleEndian),
  );
  if (entries.every((entry) => entry === entries[0])) return null;
  // Some makers declare 16 bits for 12-bit entries, and others the reverse.
  const usedBits = Math.ceil(Math.log2(entries.reduce((a, b) => Math.max(a, b)) + 1));
  const plausible = usedBits <= bits && usedBits >= bits - 1;
  return { firstInput, entries, maxOutput: 2 ** (plausible ? bits : usedBits) - 1 };
}

function modalityOf(dataSet: DataSet, signed: boolean): Modality {
  if (isRaw(dataSet) && codeOf(dataSet, TAG.pixelIntensityRelationship) !== 'LOG') return { kind: 'log' };
  const [lut] = itemsOf(dataSet, TAG.modalityLutSequence).map((item) => lutOf(item, signed));
  if (lut) return { kind: 'lut', lut };
  const [slope] = numbersOf(dataSet, TAG.rescaleSlope);
  const [intercept] = numbersOf(dataSet, TAG.rescaleIntercept);
  return { kind: 'rescale', slope: slope || 1, intercept: intercept || 0 };
}

function voiLutsOf(dataSet: DataSet, signedInput: boolean): Voi[] {
  return itemsOf(dataSet, TAG.voiLutSequence).flatMap((item, i) => {
    const lut = lutOf(item, signedInput);
    return lut ? windowOfLut(`${textOf(item, TAG.lutExplanation, dataSet) ?? i + 1} LUT`, lut) : [];
  });
}

function windowsOf(dataSet: DataSet): Voi[] {
  const widths = numbersOf(dataSet, TAG.windowWidth);
  const names = textOf(dataSet, TAG.windowExplanation)?.split('\\') ?? [];
  const named = codeOf(dataSet, TAG.voiLutFunction);
  const curve = named === 'SIGMOID' || named === 'LINEAR_EXACT' ? named : 'LINEAR';
  return numbersOf(dataSet, TAG.windowCenter)
    .map((center, i): Voi => ({
      name: names[i]?.trim() || `Window ${i + 1}`,
      center,
      width: widths[i],
      curve,
    }))
    .filter(({ center, width }) => Number.isFinite(center) && width > 0);
}

function paddingOf(dataSet: DataSet, signed: boolean): Greyscale['padding'] {
  const value = wordOf(dataSet, TAG.pixelPaddingValue, signed);
  if (value === undefined) return null;
  const limit = wordOf(dataSet, TAG.pixelPaddingRangeLimit, signed) ?? value;
  return [Math.min(value, limit), Math.max(value, limit)];
}

/** INVERSE restates MONOCHROME1 (PS3.3 C.8.11.3.1.1), so the two invert once. */
function isInverted(dataSet: DataSet): boolean {
  // Detector counts are highest in air, whatever the polarity that the header gives for showing them.
  if (isRaw(dataSet) && wordOf(dataSet, TAG.pixelIntensityRelationshipSign, true) === 1) return true;
  const monochrome1 = codeOf(dataSet, TAG.photometricInterpretation) === 'MONOCHROME1';
  return monochrome1 || codeOf(dataSet, TAG.presentationLutShape) === 'INVERSE';
}

export function greyscaleOf(dataSet: DataSet, layout: PixelLayout, levels: Uint16Array): Greyscale {
  const scale = {
    levelCount: 2 ** layout.bitsStored,
    offset: offsetOf(layout),
    padding: paddingOf(dataSet, layout.signed),
    modality: modalityOf(dataSet, layout.signed),
    inverted: isInverted(dataSet),
  };
  const signedInput = modalityValue(scale.modality, scale.offset) < 0;
  const own = isRaw(dataSet) ? [] : [...voiLutsOf(dataSet, signedInput), ...windowsOf(dataSet)];
  return withPresets(scale, own, levels);
}
