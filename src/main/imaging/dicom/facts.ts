import type { DataSet } from 'dicom-parser';
import type { ImageFacts, ImageMark } from '#shared/contract/image.ts';
import type { Size } from '#shared/picture.ts';
import { sideNamed } from '../view-names.ts';
import { isRaw } from './greyscale.ts';
import { magnificationOf, spacingOf } from './spacing.ts';
import { codeOf, TAG, textOf } from './tags.ts';
import { viewModifiersOf, viewOf } from './view.ts';

export const PHANTOM_MODEL_NAME = 'Pecline phantom';

/** Film scans and converted files say RG, CR, DX, OT, SC or nothing, so only these rule a mammogram out. */
const OTHER_MODALITIES = /^(CT|MR|US|NM|PT|XA|RF|ES|SM|OP|OPT|IO|PX|BMD|RTIMAGE)$/;
const OTHER_BODY_PARTS =
  /^(ABDOMEN|PELVIS|HEAD|SKULL|[CTL]?SPINE|HIP|KNEE|ANKLE|FOOT|ELBOW|WRIST|HAND|SHOULDER)$/;
/** Contact views reach about 1.1, and magnification stands start at 1.5. */
const MAGNIFIED_FROM = 1.3;
const SIDE_TAGS = [TAG.imageLaterality, TAG.frameLaterality, TAG.laterality];

function marksOf(dataSet: DataSet): ImageMark[] {
  const modality = codeOf(dataSet, TAG.modality);
  const description = `${codeOf(dataSet, TAG.imageType)} ${codeOf(dataSet, TAG.seriesDescription)}`;
  const tests: [ImageMark, boolean][] = [
    ['magnified', magnificationOf(dataSet) >= MAGNIFIED_FROM],
    ['implant', codeOf(dataSet, TAG.breastImplantPresent) === 'YES'],
    ['implant-displaced', codeOf(dataSet, TAG.viewPosition).endsWith('ID')],
    [
      'synthetic-2d',
      /GENERATED_2D|\b(C-VIEW|V-PREVIEW|INTELLIGENT 2D|INSIGHT 2D|S-VIEW)\b/.test(description),
    ],
    ['turned', isTurned(orientationOf(dataSet))],
    ['raw', isRaw(dataSet)],
    ['phantom', dataSet.string(TAG.manufacturerModelName) === PHANTOM_MODEL_NAME],
    ['not-mammogram', OTHER_MODALITIES.test(modality)],
    ['not-mammogram', modality !== 'MG' && OTHER_BODY_PARTS.test(codeOf(dataSet, TAG.bodyPartExamined))],
  ];
  return [
    ...new Set([...viewModifiersOf(dataSet), ...tests.flatMap(([mark, holds]) => (holds ? mark : []))]),
  ];
}

/** Null unless it is two directions that differ (PS3.3 C.7.6.1.1.1). */
function orientationOf(dataSet: DataSet): ImageFacts['orientation'] {
  const match = /^([APRLHF]{1,3}) *\\ *([APRLHF]{1,3})$/.exec(codeOf(dataSet, TAG.patientOrientation));
  return match && match[1][0] !== match[2][0] ? [match[1], match[2]] : null;
}

/** Whether the head lies to one side of the stored image, or below it. */
function isTurned(orientation: ImageFacts['orientation']): boolean {
  return orientation !== null && (/^[HF]/.test(orientation[0]) || orientation[1].includes('H'));
}

/** De-identified files hold dates such as 00000000. */
function dateOf(dataSet: DataSet, tag: string): string | null {
  return /^[12]\d{3}(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/.exec(codeOf(dataSet, tag))?.[0] ?? null;
}

export function factsOf(dataSet: DataSet, { width, height }: Size): ImageFacts {
  return {
    format: 'dicom',
    width,
    height,
    // Empty trailing component groups mean nothing (PS3.5 6.2.1).
    patientName: textOf(dataSet, TAG.patientName)?.replace(/=+$/, '') || null,
    patientId: textOf(dataSet, TAG.patientId),
    patientIdIssuer: textOf(dataSet, TAG.issuerOfPatientId),
    studyUid: dataSet.string(TAG.studyInstanceUid) || null,
    studyDate: dateOf(dataSet, TAG.studyDate),
    sopInstanceUid: dataSet.string(TAG.sopInstanceUid) || null,
    manufacturer: textOf(dataSet, TAG.manufacturer),
    laterality: SIDE_TAGS.map((tag) => sideNamed(codeOf(dataSet, tag))).find(Boolean) ?? null,
    view: viewOf(dataSet),
    orientation: orientationOf(dataSet),
    spacing: spacingOf(dataSet),
    marks: marksOf(dataSet),
  };
}
