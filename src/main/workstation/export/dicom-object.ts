import type { Instance } from '#exchange/dicom/part10.ts';
import { presentationState } from '#exchange/dicom/presentation-state.ts';
import { type Measurement, measurementReport } from '#exchange/dicom/report.ts';
import type { Result } from '#exchange/dicom/result.ts';
import { segmentation } from '#exchange/dicom/segmentation.ts';
import { loadSourceHeader } from '#exchange/dicom/source-header.ts';
import type { Decoder } from '#imaging/decoder.ts';
import { readSourceBytes } from '#imaging/sources/source.ts';
import type { Project } from '#project/project.ts';
import { outlinePolygon } from '#shared/boundary/edge.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { ADEQUACY_RULES, measure } from '#shared/boundary/measures.ts';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { DicomFormat } from '#shared/contract/export.ts';
import type { Spacing } from '#shared/contract/image.ts';
import { storedSource } from '../stored-source.ts';
import { type Marking, Skip } from './markings.ts';

export interface Sources {
  project: Project;
  /** A function, since most formats never need its threads. */
  decoder: () => Decoder;
}

export async function dicomObject(
  sources: Sources,
  format: DicomFormat,
  image: ImageRecord,
  marking: Marking,
): Promise<Instance> {
  const { facts } = image;
  if (facts.format !== 'dicom')
    throw new Skip('It did not come as DICOM, so a DICOM object cannot refer to it.');
  const { id, author, madeAt, mask, outline } = marking;
  const file = storedSource(sources.project, image.id);
  const source = await loadSourceHeader((length) => readSourceBytes(file, length));
  const result: Result = {
    id,
    author,
    madeAt,
    source,
    size: facts,
    spacing: facts.spacing,
    laterality: facts.laterality,
  };
  switch (format) {
    case 'seg':
      return segmentation(
        result,
        typeof mask === 'string' ? await sources.decoder().mask(mask) : outlineToMask(mask, facts),
      );
    case 'gsps':
      return presentationState(result, outlinePolygon(outline, facts));
    case 'sr':
      return measurementReport(
        result,
        outlinePolygon(outline, facts),
        measurementsOf(marking, facts.spacing),
      );
  }
}

function measurementsOf({ outline, nipple }: Marking, spacing: Spacing | null): Measurement[] {
  const measures = measure(outline, { spacing, nipple });
  if (!measures) return [];
  const { unit, angle, area, nippleLine, adequacy } = measures;
  const distances = adequacy.filter(({ rule }) => ADEQUACY_RULES[rule].allowedMm === 0);
  return [
    { name: 'angle', value: angle.value, unit: 'deg' },
    { name: 'area', value: area.value, unit: `${unit}2` },
    ...(['length', 'width', 'convexity'] as const).map((name) => ({
      name,
      value: measures[name].value,
      unit,
    })),
    ...(nippleLine ? [{ name: 'nippleLine' as const, value: nippleLine.length.value, unit }] : []),
    ...distances.map(({ rule, distance }) => ({
      name: ADEQUACY_RULES[rule].past,
      value: distance.value,
      unit,
    })),
  ];
}
