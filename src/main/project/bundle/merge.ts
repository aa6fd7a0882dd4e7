import { existsSync } from 'node:fs';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { Revision } from '#shared/contract/label.ts';
import type { MergeReport } from '#shared/contract/project.ts';
import { unpackArchive } from '../archive.ts';
import type { Progress } from '../pace.ts';
import type { Project } from '../project.ts';
import { type Section, SECTIONS } from './format.ts';
import { UnpackedBundle } from './read.ts';

/** Adds what the project lacks, a page at a time. It removes nothing, so after an interruption it can simply run again. */
class Merge {
  readonly report: MergeReport = { images: 0, labels: 0, awaitingImages: 0, purged: 0 };
  readonly #project: Project;
  readonly #bundle: UnpackedBundle;
  readonly #readerId: string;

  constructor(project: Project, bundle: UnpackedBundle, readerId: string) {
    this.#project = project;
    this.#bundle = bundle;
    this.#readerId = readerId;
  }

  /** A project that began with a batch reads as that batch's lead says; any other keeps its own protocol. */
  addCover(): void {
    const { settings, images, cases, readers, audit } = this.#project;
    const { readers: theirs, batch } = this.#bundle.cover;
    for (const reader of theirs) readers.merge(reader, this.#readerId);
    if (!batch || (images.count() > 0 && settings.get('protocolFrom') !== batch.from)) return;
    settings.set('protocolFrom', batch.from);
    if (JSON.stringify(batch.protocol) === JSON.stringify(settings.protocol)) return;
    cases.setProtocol(batch.protocol);
    audit.record('protocol-set', this.#readerId, batch.protocol);
  }

  add(section: Section, page: string[]): void {
    if (section === 'images') this.#addImages(page);
    else if (section === 'revisions') this.#addRevisions(page);
    else for (const body of page) this.#project.audit.receive(body);
  }

  #addImages(page: string[]): void {
    const { images, purges, cases } = this.#project;
    const { batch } = this.#bundle.cover;
    const welcome: string[] = [];
    for (const body of page) {
      const image = JSON.parse(body) as ImageRecord;
      if (images.has(image.id)) continue;
      if (purges.hasWithdrawn(image)) purges.add(image.id, 'consent-withdrawn');
      if (purges.reasonFor(image.id)) {
        this.report.purged++;
        continue;
      }
      this.#project.addImage(image, this.#readerId, body);
      if (batch && image.id in batch.views) cases.setReaderSaysMlo(image.id, batch.views[image.id]);
      if (batch && image.id in batch.reads) cases.requestReads(image.id, batch.reads[image.id]);
      welcome.push(image.id);
    }
    this.#keep(welcome);
    this.report.images += welcome.length;
  }

  #addRevisions(page: string[]): void {
    const { images, labels, purges } = this.#project;
    const masks: string[] = [];
    for (const body of page) {
      const revision = JSON.parse(body) as Revision;
      if (labels.bodyOf(revision.id)) continue;
      const hasImage = images.has(revision.imageId);
      if (purges.reasonFor(revision.id) || (!hasImage && purges.reasonFor(revision.imageId))) {
        this.report.purged++;
        continue;
      }
      this.#project.addRevision(revision, this.#readerId, body);
      if (revision.origin) masks.push(revision.origin.digest);
      this.report.labels++;
      if (!hasImage) this.report.awaitingImages++;
    }
    this.#keep(masks);
  }

  /** One mask may serve several labels, and then has been moved already. */
  #keep(digests: string[]): void {
    const files = [...new Set(digests)].map((digest) => this.#bundle.file(digest));
    this.#project.objects.keep(files.filter(({ path }) => existsSync(path)));
  }
}

/** Checks all of the bundle before it takes any of it. */
export function mergeBundleFile(
  project: Project,
  path: string,
  readerId: string,
  progress: Progress,
): Promise<MergeReport> {
  const { database, audit } = project;
  return project.scratch.withFolder(async (folder) => {
    const bundle = new UnpackedBundle(folder, await unpackArchive(path, 'bundle', folder, progress));
    await bundle.checkAgainst(project);
    const merge = new Merge(project, bundle, readerId);
    database.write(() => merge.addCover());
    let done = 0;
    for (const section of SECTIONS) {
      for (const page of bundle.pages(section)) {
        await database.writeInTurn(() => merge.add(section, page));
        progress(++done, bundle.pageCount);
      }
    }
    const { report } = merge;
    if (report.images + report.labels > 0) audit.record('bundle-merged', readerId, { ...report });
    return report;
  });
}
