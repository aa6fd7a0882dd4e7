import { z } from 'zod';
import { UserError } from '#shared/user-error.ts';
import { type DataSet, readFileBytes, textOf } from './part10.ts';

/** What a result takes from the image that it describes. */
export interface SourceHeader {
  reference: { ReferencedSOPClassUID: string; ReferencedSOPInstanceUID: string };
  seriesUid: string;
  /** The Patient and General Study modules, with invalid values left empty. */
  patientAndStudy: DataSet & { StudyInstanceUID: string };
  elements: DataSet;
}

const plain = (most: number): z.ZodType =>
  z
    .string()
    .max(most)
    .regex(/^\P{Cc}*$/u);
const date = z.string().refine((text) => {
  const iso = text.replace(/^([12]\d{3})(\d\d)(\d\d)$/, '$1-$2-$3');
  return iso !== text && z.iso.date().safeParse(iso).success;
});
const personName = z.string().regex(/^[^=\p{Cc}]{0,64}(=[^=\p{Cc}]{0,64}){0,2}$/u);

const COPIED: Record<string, z.ZodType> = {
  PatientName: personName,
  PatientID: plain(64),
  IssuerOfPatientID: plain(64),
  PatientBirthDate: date,
  PatientSex: z.enum(['M', 'F', 'O']),
  StudyDate: date,
  StudyTime: z.string().regex(/^([01]\d|2[0-3])([0-5]\d([0-5]\d(\.\d{1,6})?)?)?$/),
  StudyID: plain(16),
  AccessionNumber: plain(16),
  ReferringPhysicianName: personName,
  StudyDescription: plain(64),
};

/** Most headers end well within this, and the pixels after them are a hundred times as much. */
const HEAD_BYTES = 128 * 1024;

/** `read` gives the image's file, or only its first `length` bytes. */
export async function loadSourceHeader(
  read: (length?: number) => Promise<Uint8Array>,
): Promise<SourceHeader> {
  const head = await read(HEAD_BYTES)
    .then((bytes) => readFileBytes(bytes, 'header'))
    .catch(() => ({}));
  return sourceHeaderOf('PixelData' in head ? head : readFileBytes(await read(), 'header'));
}

export function sourceHeaderOf(elements: DataSet): SourceHeader {
  const uid = (name: string, value: unknown): string => {
    if (/^[\d.]{1,64}$/.test(textOf(value))) return textOf(value);
    throw new UserError(`The image has no valid ${name} UID, so a DICOM result cannot refer to it.`);
  };
  const copied = Object.entries(COPIED).map(([keyword, rule]) => {
    const text = textOf(elements[keyword]);
    return [keyword, rule.safeParse(text).success ? text : ''] as const;
  });
  return {
    reference: {
      // Some de-identified files keep their class only in the meta group.
      ReferencedSOPClassUID: uid('SOP Class', elements.SOPClassUID ?? elements.MediaStorageSOPClassUID),
      ReferencedSOPInstanceUID: uid('SOP Instance', elements.SOPInstanceUID),
    },
    seriesUid: uid('Series', elements.SeriesInstanceUID),
    patientAndStudy: {
      ...Object.fromEntries(copied),
      StudyInstanceUID: uid('Study', elements.StudyInstanceUID),
    },
    elements,
  };
}
