import type { Spacing } from '#shared/contract/image.ts';
import type { Point, Size } from '#shared/picture.ts';
import type { DataSet, Instance } from './part10.ts';
import type { SourceHeader } from './source-header.ts';
import { derivedUid, SOFTWARE_VERSION } from './uids.ts';

/** A reader who signed, with the model whose proposal they began from; or a model that nobody has checked. */
export type Author =
  { kind: 'reader'; name: string; modelId: string | null } | { kind: 'model'; modelId: string };

/** One outline of one image, as every kind of DICOM object describes it. */
export interface Result {
  /** Names this outline for good; the objects' UIDs derive from it. */
  id: string;
  source: SourceHeader;
  size: Size;
  spacing: Spacing | null;
  laterality: 'L' | 'R' | null;
  author: Author;
  madeAt: Date;
}

export const RESEARCH_NOTICE = 'Research output, not for diagnosis';

export function describeAuthor(author: Author): string {
  return author.kind === 'reader' ? 'Signed by a reader' : 'UNSIGNED model prediction';
}

/** Free text as one DICOM value: no control characters, no separators of values or of a name's parts. */
export function asValue(text: string): string {
  const plain = text.replace(/[\p{Cc}\\=^]/gu, ' ');
  // Some readers count the 64 characters in bytes.
  return plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(64)).read).trim();
}

/** In UTC, so that a result is the same wherever it is written. */
export function dateAndTime(moment: Date): [date: string, time: string] {
  const [date, time] = moment.toISOString().slice(0, 19).replace(/[-:]/g, '').split('T');
  return [date, time];
}

type Modality = 'SEG' | 'PR' | 'SR';

export function instanceUid(resultId: string, modality: Modality): string {
  return derivedUid(resultId, modality, 'instance');
}

/** The modules that SEG, GSPS and SR share. Each object is a series of its own. */
export function commonModules(result: Result, sopClass: string, modality: Modality): Instance {
  return {
    SpecificCharacterSet: 'ISO_IR 192',
    SOPClassUID: sopClass,
    SOPInstanceUID: instanceUid(result.id, modality),
    ...result.source.patientAndStudy,
    Modality: modality,
    SeriesInstanceUID: derivedUid(result.id, modality, 'series'),
    SeriesNumber: { SEG: 901, PR: 902, SR: 903 }[modality],
    SeriesDescription: `Pectoral muscle, ${result.author.kind}. ${RESEARCH_NOTICE}`,
    InstanceNumber: 1,
    Manufacturer: 'Pecline',
    ManufacturerModelName: 'Pecline',
    DeviceSerialNumber: '1',
    SoftwareVersions: SOFTWARE_VERSION,
  };
}

/** The Content Identification macro (PS3.3 Table 10-12). */
export function contentIdentification({ author }: Result): DataSet {
  return {
    ContentLabel: author.kind === 'reader' ? 'PECTORAL_READER' : 'PECTORAL_MODEL',
    ContentDescription: `${describeAuthor(author)}. ${RESEARCH_NOTICE}`,
    ContentCreatorName: author.kind === 'reader' ? asValue(author.name) : '',
  };
}

/** Far below the 8,191 points that fit in Graphic Data's 16-bit length. */
const MOST_GRAPHIC_POINTS = 2048;

/** A closed polyline. DICOM's graphics put (0,0) where Pecline does, at the first pixel's corner (PS3.3 C.10.5.1.2). */
export function graphicData(polygon: Point[]): number[] {
  const stride = Math.ceil(polygon.length / MOST_GRAPHIC_POINTS);
  const isCorner = (index: number): boolean => index < 2 || index >= polygon.length - 2;
  const kept = polygon.filter((_, index) => index % stride === 0 || isCorner(index));
  return [...kept, polygon[0]].flatMap(({ x, y }) => [x, y]);
}
