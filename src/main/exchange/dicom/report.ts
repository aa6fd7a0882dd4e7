import type { Point } from '#shared/picture.ts';
import { type Code, dcm, language, own, PECTORALIS_MAJOR, PRIVATE_SCHEME, sct, ucum } from './codes.ts';
import { coded, container, image, numeric, person, region, related, text, uid } from './content-items.ts';
import type { DataSet, Instance } from './part10.ts';
import {
  asValue,
  type Author,
  commonModules,
  dateAndTime,
  describeAuthor,
  RESEARCH_NOTICE,
  type Result,
} from './result.ts';
import { COMPREHENSIVE_REPORT_CLASS, derivedUid } from './uids.ts';

const CONCEPTS = {
  area: sct('42798000', 'Area'),
  length: sct('410668003', 'Length'),
  width: sct('103355008', 'Width'),
  angle: dcm('110859', 'Angle'),
  convexity: own('CONVEXITY', 'Greatest distance of the muscle edge from its chord'),
  nippleLine: own('PNL', 'Posterior nipple line'),
  pastNippleLevel: own('PAST_NIPPLE', 'Muscle tip below the nipple level'),
  pastNippleLine: own('PAST_PNL', 'Muscle tip below the posterior nipple line'),
};

const UNITS = {
  mm: ucum('mm', 'millimeter'),
  mm2: ucum('mm2', 'square millimeter'),
  px: ucum('{pixels}', 'pixels'),
  px2: ucum('{pixels}', 'pixels'),
  deg: ucum('deg', 'degree'),
};

export interface Measurement {
  name: keyof typeof CONCEPTS;
  value: number;
  unit: keyof typeof UNITS;
}

/** A Measurement Report (PS3.16 TID 1500) with the muscle as one planar region (TID 1410). */
export function measurementReport(result: Result, polygon: Point[], measurements: Measurement[]): Instance {
  const { reference, seriesUid, patientAndStudy } = result.source;
  const [ContentDate, ContentTime] = dateAndTime(result.madeAt);
  const library = container(dcm('126200', 'Image Library Group'), related('CONTAINS', image(reference)));
  const content = [
    ...related(
      'HAS CONCEPT MOD',
      coded(dcm('121049', 'Language of Content Item and Descendants'), language('en', 'English')),
    ),
    ...related('HAS OBS CONTEXT', ...observer(result.author)),
    ...related('HAS CONCEPT MOD', coded(dcm('121058', 'Procedure reported'), sct('71651007', 'Mammography'))),
    ...related(
      'CONTAINS',
      container(dcm('111028', 'Image Library'), related('CONTAINS', library)),
      container(
        dcm('126010', 'Imaging Measurements'),
        related('CONTAINS', measurementGroup(result, polygon, measurements)),
      ),
    ),
  ];
  return {
    ...commonModules(result, COMPREHENSIVE_REPORT_CLASS, 'SR'),
    ...container(dcm('126000', 'Imaging Measurement Report'), content, '1500'),
    ContentDate,
    ContentTime,
    CodingSchemeIdentificationSequence: [
      { CodingSchemeDesignator: PRIVATE_SCHEME, CodingSchemeName: 'Pecline positioning measures' },
    ],
    ReferencedPerformedProcedureStepSequence: [],
    PerformedProcedureCodeSequence: [],
    CompletionFlag: 'COMPLETE',
    // Signing an outline is not the legal attestation that VERIFIED means.
    VerificationFlag: 'UNVERIFIED',
    PreliminaryFlag: result.author.kind === 'reader' ? 'FINAL' : 'PRELIMINARY',
    CurrentRequestedProcedureEvidenceSequence: [
      {
        StudyInstanceUID: patientAndStudy.StudyInstanceUID,
        ReferencedSeriesSequence: [{ SeriesInstanceUID: seriesUid, ReferencedSOPSequence: [reference] }],
      },
    ],
  };
}

/** TID 1002. */
function observer(author: Author): DataSet[] {
  const type = (value: Code): DataSet => coded(dcm('121005', 'Observer Type'), value);
  return author.kind === 'reader'
    ? [type(dcm('121006', 'Person')), person(dcm('121008', 'Person Observer Name'), asValue(author.name))]
    : [
        type(dcm('121007', 'Device')),
        uid(dcm('121012', 'Device Observer UID'), derivedUid('model', author.modelId)),
        text(dcm('121013', 'Device Observer Name'), `Pecline ${author.modelId}`),
      ];
}

function measurementGroup(result: Result, polygon: Point[], measurements: Measurement[]): DataSet {
  const { reference } = result.source;
  const side =
    result.laterality && { L: sct('7771000', 'Left'), R: sct('24028007', 'Right') }[result.laterality];
  const identity = [
    text(dcm('112039', 'Tracking Identifier'), 'Pectoral muscle'),
    uid(dcm('112040', 'Tracking Unique Identifier'), derivedUid(result.id, 'tracking')),
  ];
  const site = coded(
    sct('363698007', 'Finding Site'),
    PECTORALIS_MAJOR,
    side ? [coded(sct('272741003', 'Laterality'), side)] : [],
  );
  const isVisible = polygon.length > 0;
  const where = isVisible
    ? region(dcm('111030', 'Image Region'), polygon, reference)
    : { ...image(reference), ConceptNameCodeSequence: [dcm('121112', 'Source of Measurement')] };
  const comment = `${isVisible ? '' : 'No pectoral muscle visible. '}${describeAuthor(result.author)}. ${RESEARCH_NOTICE}.`;
  const children = [
    ...related('HAS OBS CONTEXT', ...identity),
    ...related('CONTAINS', where),
    ...related('HAS CONCEPT MOD', site),
    ...related(
      'CONTAINS',
      ...measurements.map(({ name, value, unit }) => numeric(CONCEPTS[name], value, UNITS[unit])),
      text(dcm('121106', 'Comment'), comment),
    ),
  ];
  // With no region to point at, the group is the general one.
  return container(dcm('125007', 'Measurement Group'), children, isVisible ? '1410' : '1501');
}
