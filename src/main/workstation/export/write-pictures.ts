import { cocoText, type CocoItem } from '#exchange/data-set/coco.ts';
import { csvText, type Row } from '#exchange/data-set/csv.ts';
import { FileNames } from '#exchange/data-set/file-names.ts';
import { RESEARCH_NOTICE } from '#exchange/dicom/result.ts';
import type { MaskSource, Pictures, PicturesRequest } from '#imaging/data-set-pictures.ts';
import { outlinePolygon } from '#shared/boundary/edge.ts';
import { storedSource } from '../stored-source.ts';
import { fieldNames, readerNames, type Subject } from './identity.ts';
import { type Marking, markingOfLabel, NOT_MLO, resultOf, settledResultOf, Skip } from './markings.ts';
import { byFile, type ExportJob, UNSIGNED, type Writer } from './writer.ts';

const UNSIGNED_FOLDER = 'unsigned-predictions';

const isSigned = ({ labels }: Subject): boolean => labels.reads.length > 0;

async function picturesOf(
  job: ExportJob,
  subject: Subject,
  kind: PicturesRequest['kind'],
  masks: MaskSource[],
): Promise<Pictures> {
  // A reader's muscle is surely tissue; a model's may lie over a label.
  const keep = job.identified ? 'everything' : isSigned(subject) ? 'breast-and-masks' : 'breast';
  const { path } = storedSource(job.project, subject.labels.image.id);
  const pictures = await job.decoder().dataSetPictures({ path, masks, kind, keep });
  if (pictures.hasNoBreast) job.warn(subject, 'No breast was found in it, so its picture was blanked.');
  if (pictures.hadTextOverBreast) job.warn(subject, 'Text lay over the breast, and that part was blanked.');
  return pictures;
}

/** These formats are made to be trained on. */
function skipIfLeftOut({ labels: { reads, ruling } }: Subject): void {
  // An imported mask is left out only because no outline fits it, and it leaves as it came.
  const drawn = (ruling ? [ruling] : reads).filter(({ method }) => method !== 'imported');
  const reason = drawn.find(({ leaveOut }) => leaveOut)?.leaveOut;
  if (reason) throw new Skip(`A reader left it out of training (${reason}).`);
}

function manifestOf({
  out,
  identified,
}: ExportJob): Required<Pick<Writer, 'finish'>> & { list(file: string, subject: Subject): void } {
  const rows: (Row & { file: string })[] = [];
  const columns = ['file', ...fieldNames(identified), 'label'];
  return {
    list: (file, subject) =>
      rows.push({ file, ...subject.fields, label: isSigned(subject) ? 'signed' : UNSIGNED }),
    finish: () => out.write('manifest.csv', csvText(columns, byFile(rows))),
  };
}

/** A DATA folder. What is not one reader's own mask stays outside `masks/`, so that it is never imported as one. */
export function masksWriter(job: ExportJob): Writer {
  const { project, out } = job;
  const manifest = manifestOf(job);
  const signers = project.cases.signerIds();
  const names = new FileNames();
  const folders = new Map(
    [...readerNames(project, job.identified)].map(([id, name]) => [
      id,
      signers.size > 1 ? `masks/${names.take(name)}` : 'masks',
    ]),
  );

  async function add(subject: Subject): Promise<void> {
    const { labels, stem } = subject;
    skipIfLeftOut(subject);
    const result = resultOf(project, labels);
    const files: [name: string, marking: Marking][] = labels.reads
      .filter(({ finding }) => finding !== 'not-mlo')
      .map((read) => [`${folders.get(read.readerId)}/${stem}.png`, markingOfLabel(project, read)]);
    if (result?.finding === 'not-mlo' || (!result && files.length === 0)) throw new Skip(NOT_MLO);
    if (result && !isSigned(subject)) files.push([`${UNSIGNED_FOLDER}/${stem}.mask.png`, result]);
    else if (result && signers.size > 1) files.push([`final/${stem}.mask.png`, result]);

    const pictures = await picturesOf(
      job,
      subject,
      'masked',
      files.map(([, { mask }]) => mask),
    );
    await out.write(`images/${stem}.png`, pictures.image);
    for (const [index, [name]] of files.entries()) await out.write(name, pictures.masks[index]);
    manifest.list(`${stem}.png`, subject);
  }
  return { add, finish: manifest.finish };
}

export function muscleRemovedWriter(job: ExportJob): Writer {
  const manifest = manifestOf(job);
  async function add(subject: Subject): Promise<void> {
    const { mask } = settledResultOf(job.project, subject.labels);
    const file = `${subject.stem}${isSigned(subject) ? '' : '.unsigned'}.png`;
    await job.out.write(`images/${file}`, (await picturesOf(job, subject, 'muscle-removed', [mask])).image);
    manifest.list(file, subject);
  }
  return { add, finish: manifest.finish };
}

export function cocoWriter(job: ExportJob): Writer {
  const [signed, unsigned]: CocoItem[][] = [[], []];
  async function add(subject: Subject): Promise<void> {
    skipIfLeftOut(subject);
    const { outline, mask } = settledResultOf(job.project, subject.labels);
    const { facts } = subject.labels.image;
    const file = `${subject.stem}.png`;
    await job.out.write(`images/${file}`, (await picturesOf(job, subject, 'display', [mask])).image);
    const item = { file, size: facts, polygon: outlinePolygon(outline, facts), details: subject.fields };
    (isSigned(subject) ? signed : unsigned).push(item);
  }
  async function finish(): Promise<void> {
    await job.out.write('annotations.json', cocoText(`Signed labels. ${RESEARCH_NOTICE}.`, byFile(signed)));
    if (unsigned.length === 0) return;
    await job.out.write(
      `${UNSIGNED_FOLDER}.json`,
      cocoText(`UNSIGNED model predictions. ${RESEARCH_NOTICE}.`, byFile(unsigned)),
    );
  }
  return { add, finish };
}
