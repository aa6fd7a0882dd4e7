import { join, posix } from 'node:path';
import { readSegmentation, type Segmentation } from '#exchange/dicom/read-segmentation.ts';
import { instanceUid } from '#exchange/dicom/result.ts';
import { parseDicomFile } from '#imaging/dicom/parse.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { traceMask } from '#imaging/raster/trace-mask.ts';
import { describeSource, readSourceBytes, type Source } from '#imaging/sources/source.ts';
import { digestOfBytes } from '#project/digest.ts';
import { writeFlushed } from '#project/durable.ts';
import type { Project } from '#project/project.ts';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { ImportReport } from '#shared/contract/project.ts';
import { isUserError, UserError } from '#shared/user-error.ts';
import { resultOf } from '../export/markings.ts';
import type { Workstation } from '../workstation.ts';
import { addImportedLabel, checkedAgainst } from './imported-label.ts';

/** Each becomes a label of the image that it refers to, signed by its creator, as an imported mask does. */
export async function importSegmentations(
  station: Workstation,
  sources: Source[],
  report: ImportReport,
  signal: AbortSignal,
): Promise<void> {
  for (const source of sources) {
    report.cancelled ||= signal.aborted;
    if (report.cancelled) return;
    try {
      const bytes = await readSourceBytes(source);
      // This reader limits what a deflated file may expand to, and dcmjs does not.
      parseDicomFile(bytes);
      await addLabels(station, readSegmentation(bytes), posix.basename(source.name), report);
    } catch (error) {
      if (!isUserError(error)) throw error;
      report.refused.push({ path: describeSource(source), cause: error.message });
    }
  }
}

async function addLabels(
  station: Workstation,
  { uid, creator, images }: Segmentation,
  name: string,
  report: ImportReport,
): Promise<void> {
  const { project, reader } = station;
  for (const { sourceUid, mask } of images) {
    const image = imageWithUid(project, sourceUid);
    if (wasExportedFrom(project, image.id, uid)) continue;
    const traced = checkedAgainst(image, traceMask(mask));
    const png = await encodePng(mask, 'mask');
    const digest = await digestOfBytes(png);
    const label = { imageId: image.id, readerName: creator || null, mask: traced, origin: { name, digest } };
    await project.scratch.withFolder(async (folder) => {
      const path = join(folder, digest);
      await writeFlushed(path, [png]);
      project.database.write(() => {
        project.objects.keep([{ digest, path }]);
        report.labels += Number(addImportedLabel(project, reader, label));
      });
    });
    station.changed(image.id);
  }
}

function imageWithUid(project: Project, uid: string): ImageRecord {
  const [image, namesake] = project.images.withUid(uid);
  if (!image)
    throw new UserError(
      'The image that this segmentation belongs to is not in the project. Import it first.',
    );
  if (namesake)
    throw new UserError('Several images in the project have the UID that this segmentation refers to.');
  return image;
}

/** Taking it back would count one outline twice, or undo a later correction. */
function wasExportedFrom(project: Project, imageId: string, uid: string): boolean {
  const labels = project.labels.of(imageId);
  const results = [...labels.history, labels.final && resultOf(project, labels)];
  return results.some((result) => result && instanceUid(result.id, 'SEG') === uid);
}
