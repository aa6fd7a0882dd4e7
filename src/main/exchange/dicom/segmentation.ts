import type { Picture } from '#shared/picture.ts';
import { dcm, PECTORALIS_MAJOR, sct } from './codes.ts';
import { type DataSet, type Instance, textOf, valuesOf } from './part10.ts';
import { asValue, commonModules, contentIdentification, dateAndTime, type Result } from './result.ts';
import { derivedUid, SEGMENTATION_CLASS } from './uids.ts';

const REFERENCED_SEGMENT_NUMBER = 0x0062000b;
const SEGMENT_IDENTIFICATION_SEQUENCE = 0x0062000a;

/** A mammogram has no frame of reference, so the one frame is the source's size and has no position (PS3.3 A.51). */
export function segmentation(result: Result, mask: Picture): Instance {
  const { reference, seriesUid, elements } = result.source;
  const [ContentDate, ContentTime] = dateAndTime(result.madeAt);
  const DimensionOrganizationUID = derivedUid(result.id, 'dimensions');
  return {
    ...commonModules(result, SEGMENTATION_CLASS, 'SEG'),
    ...contentIdentification(result),
    ContentDate,
    ContentTime,
    ImageType: ['DERIVED', 'PRIMARY'],
    PatientOrientation: validOrientation(elements.PatientOrientation),
    LossyImageCompression: textOf(elements.LossyImageCompression) === '01' ? '01' : '00',
    ReferencedSeriesSequence: [{ SeriesInstanceUID: seriesUid, ReferencedInstanceSequence: [reference] }],
    DimensionOrganizationSequence: [{ DimensionOrganizationUID }],
    DimensionIndexSequence: [
      {
        DimensionOrganizationUID,
        DimensionIndexPointer: REFERENCED_SEGMENT_NUMBER,
        FunctionalGroupPointer: SEGMENT_IDENTIFICATION_SEQUENCE,
      },
    ],
    SegmentationType: 'BINARY',
    SegmentsOverlap: 'NO',
    SegmentSequence: [segment(result)],
    SharedFunctionalGroupsSequence: [{}],
    PerFrameFunctionalGroupsSequence: [
      {
        DerivationImageSequence: [derivation(reference)],
        FrameContentSequence: [{ DimensionIndexValues: [1] }],
        SegmentIdentificationSequence: [{ ReferencedSegmentNumber: 1 }],
      },
    ],
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    NumberOfFrames: 1,
    Rows: mask.height,
    Columns: mask.width,
    BitsAllocated: 1,
    BitsStored: 1,
    HighBit: 0,
    PixelRepresentation: 0,
    PixelData: packBits(mask.pixels).buffer,
    _vrMap: { PixelData: 'OB' },
  };
}

function segment({ author }: Result): DataSet {
  const readerType = author.modelId ? 'SEMIAUTOMATIC' : 'MANUAL';
  return {
    SegmentNumber: 1,
    SegmentLabel: 'Pectoral muscle',
    SegmentAlgorithmType: author.kind === 'model' ? 'AUTOMATIC' : readerType,
    SegmentAlgorithmName: author.modelId ? asValue(`Pecline ${author.modelId}`) : undefined,
    SegmentedPropertyCategoryCodeSequence: [sct('91723000', 'Anatomical Structure')],
    SegmentedPropertyTypeCodeSequence: [PECTORALIS_MAJOR],
  };
}

function derivation(reference: DataSet): DataSet {
  return {
    DerivationCodeSequence: [dcm('113076', 'Segmentation')],
    SourceImageSequence: [
      {
        ...reference,
        SpatialLocationsPreserved: 'YES',
        PurposeOfReferenceCodeSequence: [dcm('121322', 'Source image for image processing operation')],
      },
    ],
  };
}

function validOrientation(value: unknown): string[] | '' {
  const directions = valuesOf(value).map(textOf);
  const isValid =
    /^[APRLHF]{1,3} [APRLHF]{1,3}$/.test(directions.join(' ')) && directions[0] !== directions[1];
  return isValid ? directions : '';
}

/** First pixel in the lowest bit, with no padding between rows (PS3.5 8.1.1), to an even length. */
function packBits(pixels: Uint8Array): Uint8Array {
  const packed = new Uint8Array(2 * Math.ceil(pixels.length / 16));
  // Most of a mask is empty, and a Buffer's search crosses that many times faster than a loop.
  const searchable = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length);
  for (let at = searchable.indexOf(255); at >= 0; at = searchable.indexOf(255, at)) {
    for (; pixels[at]; at++) packed[at >> 3] |= 1 << (at & 7);
  }
  return packed;
}
