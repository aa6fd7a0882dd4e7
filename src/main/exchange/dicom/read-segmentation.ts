import type { Picture } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';
import { type DataSet, itemsOf, readFileBytes, textOf, valuesOf } from './part10.ts';

/** The muscle on one image, as a SEG holds it. */
export interface SegmentedImage {
  sourceUid: string;
  mask: Picture;
}

export interface Segmentation {
  uid: string;
  /** Content Creator's Name, or '' if it has none. */
  creator: string;
  /** Made one at a time, since each is as large as its image. */
  images: Iterable<SegmentedImage>;
}

const UNCOMPRESSED = ['1.2.840.10008.1.2', '1.2.840.10008.1.2.1', '1.2.840.10008.1.2.1.99'];
const PECTORAL_CODES = ['60005003', 'T-14110'];
/** What editors code a segment as until their user picks something else. */
const TISSUE_CODES = ['85756007', 'T-D0050'];

/** Reads a binary, fractional or label-map SEG. It needs no geometry: frames are tied to images by reference. */
export function readSegmentation(bytes: Uint8Array): Segmentation {
  const seg = readFileBytes(bytes, 'whole');
  if (!UNCOMPRESSED.includes(textOf(seg.TransferSyntaxUID) || UNCOMPRESSED[0])) {
    throw new UserError(
      'The segmentation is compressed or big-endian. Save it as uncompressed little-endian.',
    );
  }
  const segments = muscleSegments(seg);
  if (segments.some((segment) => textOf(segment.SegmentAlgorithmType) === 'AUTOMATIC')) {
    throw new UserError('A model made this segmentation, and only what a reader made can become a label.');
  }
  const numbers = segments.map((segment) => Number(segment.SegmentNumber));
  const frames = Map.groupBy(framesOf(seg, numbers), (frame) => frame.sourceUid);
  if (frames.size === 0) throw new UserError('The segmentation has no frame of the pectoral muscle.');
  const paint = framePainter(seg, numbers);
  function* images(): Generator<SegmentedImage> {
    const [width, height] = [Number(seg.Columns), Number(seg.Rows)];
    for (const [sourceUid, own] of frames) {
      const mask = { width, height, pixels: new Uint8Array(width * height) };
      for (const { index } of own) paint(index, mask.pixels);
      yield { sourceUid, mask };
    }
  }
  return {
    uid: textOf(seg.SOPInstanceUID),
    creator: textOf(seg.ContentCreatorName).replace(/\^+/g, ' ').trim(),
    images: images(),
  };
}

function muscleSegments(seg: DataSet): DataSet[] {
  const segments = itemsOf(seg.SegmentSequence).filter((segment) => Number(segment.SegmentNumber) > 0);
  const typeOf = (segment: DataSet): DataSet => itemsOf(segment.SegmentedPropertyTypeCodeSequence)[0] ?? {};
  const pectoral = segments.filter(
    (segment) =>
      PECTORAL_CODES.includes(textOf(typeOf(segment).CodeValue)) ||
      /\bpe[ck]t/i.test(`${textOf(segment.SegmentLabel)} ${textOf(typeOf(segment).CodeMeaning)}`),
  );
  if (pectoral.length > 0) return pectoral;
  const isUnnamed = (segment: DataSet): boolean =>
    TISSUE_CODES.includes(textOf(typeOf(segment).CodeValue)) &&
    /^(segment|muscle)/i.test(textOf(segment.SegmentLabel));
  if (segments.length === 1 && isUnnamed(segments[0])) return segments;
  throw new UserError('No segment is coded or labelled as the pectoral muscle.');
}

function framesOf(seg: DataSet, numbers: number[]): { index: number; sourceUid: string }[] {
  const [shared] = itemsOf(seg.SharedFunctionalGroupsSequence);
  const referenced = itemsOf(seg.ReferencedSeriesSequence).flatMap((series) =>
    itemsOf(series.ReferencedInstanceSequence),
  );
  return itemsOf(seg.PerFrameFunctionalGroupsSequence).flatMap((own, index) => {
    const groups = { ...shared, ...own };
    // A label map's frames hold every segment, and so name none.
    const [segment] = itemsOf(groups.SegmentIdentificationSequence);
    if (segment && !numbers.includes(Number(segment.ReferencedSegmentNumber))) return [];
    const derivedFrom = itemsOf(groups.DerivationImageSequence).flatMap((step) =>
      itemsOf(step.SourceImageSequence),
    );
    const sources = derivedFrom.length > 0 ? derivedFrom : referenced;
    if (sources.length !== 1) throw new UserError('The segmentation does not say which image it belongs to.');
    if (['NO', 'REORIENTED_ONLY'].includes(textOf(sources[0].SpatialLocationsPreserved))) {
      throw new UserError("The segmentation was flipped or resampled, so its pixels are not its image's.");
    }
    return [{ index, sourceUid: textOf(sources[0].ReferencedSOPInstanceUID) }];
  });
}

function framePainter(seg: DataSet, numbers: number[]): (frame: number, mask: Uint8Array) => void {
  const [buffer] = valuesOf(seg.PixelData);
  const bits = Number(seg.BitsAllocated);
  const frameCount = itemsOf(seg.PerFrameFunctionalGroupsSequence).length;
  const bitsNeeded = Number(seg.Rows) * Number(seg.Columns) * frameCount * bits;
  if (!(buffer instanceof ArrayBuffer && [1, 8, 16].includes(bits) && buffer.byteLength * 8 >= bitsNeeded)) {
    throw new UserError('The segmentation has fewer pixels than its header says.');
  }
  const values = bits === 16 ? new Uint16Array(buffer, 0, buffer.byteLength >> 1) : new Uint8Array(buffer);
  const half = Number(seg.MaximumFractionalValue ?? 1) / 2;
  let isMuscle = (at: number): boolean => values[at] >= half;
  if (bits === 1) isMuscle = (at) => ((values[Math.floor(at / 8)] >> (at & 7)) & 1) === 1;
  else if (textOf(seg.SegmentationType) === 'LABELMAP') isMuscle = (at) => numbers.includes(values[at]);
  return (frame, mask) => {
    const start = frame * mask.length;
    for (let at = 0; at < mask.length; at++) if (isMuscle(start + at)) mask[at] = 255;
  };
}
