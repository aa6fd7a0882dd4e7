import type { Point } from '#shared/picture.ts';
import { type DataSet, type Instance, itemsOf, textOf, valuesOf } from './part10.ts';
import {
  commonModules,
  contentIdentification,
  dateAndTime,
  describeAuthor,
  graphicData,
  RESEARCH_NOTICE,
  type Result,
} from './result.ts';
import { PRESENTATION_STATE_CLASS } from './uids.ts';

const LAYER = 'PECTORAL';

/** A Grayscale Softcopy Presentation State (PS3.3 A.33.1) that draws the muscle's polygon over the source. */
export function presentationState(result: Result, polygon: Point[]): Instance {
  const { reference, seriesUid, elements } = result.source;
  const [PresentationCreationDate, PresentationCreationTime] = dateAndTime(result.madeAt);
  const finding = polygon.length > 0 ? 'Pectoral muscle' : 'No pectoral muscle visible';
  return {
    ...commonModules(result, PRESENTATION_STATE_CLASS, 'PR'),
    ...contentIdentification(result),
    ...greyscale(elements),
    Laterality: result.laterality ?? '',
    PresentationCreationDate,
    PresentationCreationTime,
    ReferencedSeriesSequence: [{ SeriesInstanceUID: seriesUid, ReferencedImageSequence: [reference] }],
    DisplayedAreaSelectionSequence: [
      {
        DisplayedAreaTopLeftHandCorner: [1, 1],
        DisplayedAreaBottomRightHandCorner: [result.size.width, result.size.height],
        PresentationSizeMode: 'SCALE TO FIT',
        ...(result.spacing
          ? { PresentationPixelSpacing: [result.spacing.y, result.spacing.x] }
          : { PresentationPixelAspectRatio: [1, 1] }),
      },
    ],
    GraphicLayerSequence: [{ GraphicLayer: LAYER, GraphicLayerOrder: 1 }],
    GraphicAnnotationSequence: [
      {
        GraphicLayer: LAYER,
        ReferencedImageSequence: [reference],
        TextObjectSequence: [caption(`${finding}. ${describeAuthor(result.author)}. ${RESEARCH_NOTICE}.`)],
        GraphicObjectSequence: polygon.length > 0 ? [polyline(polygon)] : undefined,
      },
    ],
  };
}

function polyline(polygon: Point[]): DataSet {
  const GraphicData = graphicData(polygon);
  return {
    GraphicAnnotationUnits: 'PIXEL',
    GraphicDimensions: 2,
    NumberOfGraphicPoints: GraphicData.length / 2,
    GraphicData,
    GraphicType: 'POLYLINE',
    GraphicFilled: 'N',
  };
}

function caption(text: string): DataSet {
  return {
    UnformattedTextValue: text,
    BoundingBoxAnnotationUnits: 'DISPLAY',
    BoundingBoxTopLeftHandCorner: [0.02, 0.94],
    BoundingBoxBottomRightHandCorner: [0.98, 0.99],
    BoundingBoxTextHorizontalJustification: 'CENTER',
  };
}

/** A presentation state replaces the image's own greyscale pipeline (PS3.4 N.2.1), so it has to repeat it. */
function greyscale(image: DataSet): DataSet {
  const [modalityTable] = itemsOf(image.ModalityLUTSequence);
  const [slope, intercept] = [image.RescaleSlope, image.RescaleIntercept].map(textOf);
  const rescale = {
    RescaleSlope: Number(slope),
    RescaleIntercept: Number(intercept),
    RescaleType: textOf(image.RescaleType) || 'US',
  };
  const voi = firstVoi(image);
  return {
    ...(modalityTable ? { ModalityLUTSequence: [modalityTable] } : slope && intercept && rescale),
    SoftcopyVOILUTSequence: voi && [voi],
    PresentationLUTShape: textOf(image.PhotometricInterpretation) === 'MONOCHROME1' ? 'INVERSE' : 'IDENTITY',
  };
}

function firstVoi(image: DataSet): DataSet | undefined {
  const [table] = itemsOf(image.VOILUTSequence);
  if (table) return { VOILUTSequence: [in16Bits(table)] };
  const [center, width] = [image.WindowCenter, image.WindowWidth].map((value) => parseFloat(textOf(value)));
  if (!Number.isFinite(center) || !(width >= 1)) return undefined;
  const curve = ['SIGMOID', 'LINEAR_EXACT'].find((name) => name === textOf(image.VOILUTFunction));
  return { WindowCenter: center, WindowWidth: width, VOILUTFunction: curve };
}

/** A mammogram's table may have 10 to 16 bits an entry, but a presentation state's only 8 or 16 (PS3.3 C.11.2.1.1). */
function in16Bits(table: DataSet): DataSet {
  const [count, first, bits] = valuesOf(table.LUTDescriptor).map(Number);
  if (bits === 8 || bits === 16) return table;
  const stored = valuesOf(table.LUTData);
  const entries = stored[0] instanceof ArrayBuffer ? new Uint16Array(stored[0]) : stored.map(Number);
  const top = 2 ** bits - 1;
  return {
    LUTDescriptor: [count, first, 16],
    LUTData: Uint16Array.from(entries, (entry) => Math.round((Math.min(entry, top) * 0xffff) / top)).buffer,
    _vrMap: { LUTDescriptor: first < 0 ? 'SS' : 'US', LUTData: 'OW' },
  };
}
