import { join, posix } from 'node:path';
import type { Decoder } from '#imaging/decoder.ts';
import type { MaskFile } from '#imaging/sources/masks.ts';
import { describeSource, readSourceBytes, type Source } from '#imaging/sources/source.ts';
import { digestOfBytes } from '#project/digest.ts';
import { writeFlushed } from '#project/durable.ts';
import type { StagedFile } from '#project/objects.ts';
import { patientKeyOf } from '#project/patients.ts';
import type { Project } from '#project/project.ts';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { ImportReport } from '#shared/contract/project.ts';
import { messageOf, UserError } from '#shared/user-error.ts';
import { thumbnailOf } from '../worklist/thumbnail.ts';
import { checkedAgainst, type ImportedLabel, isImported, isMisshapen, MISSHAPEN } from './imported-label.ts';
import type { Planned } from './plan.ts';

/** An image that has been read, with its files flushed to the scratch folder, so that adding it is one short write. */
export interface Prepared {
  source: Source;
  image: ImageRecord;
  /** Null for an image that the project has. */
  thumbnail: Uint8Array | null;
  labels: ImportedLabel[];
  files: StagedFile[];
}

/** A fault of a source is that source's refusal. A fault of the project's disk is thrown, and ends the import. */
export class Preparer {
  readonly #project: Project;
  readonly #decoder: Decoder;
  readonly #folder: string;
  readonly #report: ImportReport;
  #staged = 0;

  constructor(project: Project, decoder: Decoder, scratchFolder: string, report: ImportReport) {
    this.#project = project;
    this.#decoder = decoder;
    this.#folder = scratchFolder;
    this.#report = report;
  }

  async prepare({ source, masks }: Planned): Promise<Prepared | null> {
    const prepared = await this.#prepareImage(source);
    if (prepared) for (const mask of masks) await this.#addMask(prepared, mask);
    return prepared;
  }

  async #prepareImage(source: Source): Promise<Prepared | null> {
    const { images, objects } = this.#project;
    const path = describeSource(source);
    const read = await this.#read(source);
    if (!read) return null;
    const { bytes, digest: id } = read;
    if (images.has(id)) {
      const files = (await objects.digestOf(id)) === id ? [] : [await this.#stage(bytes, id)];
      return { source, image: images.get(id), thumbnail: null, labels: [], files };
    }
    const file = await this.#stage(bytes, id);
    return this.#orRefuse(path, async () => {
      // Decoding the copy proves that what is kept can be read, even if the source changes meanwhile.
      const { facts, preview } = await this.#decoder.preview({
        path: file.path,
        name: source.name,
        row: source.row,
      });
      const [name, importedAt] = [posix.basename(source.name), new Date().toISOString()];
      const image = { id, name, facts, patientKey: patientKeyOf(id, facts), importedAt };
      return { source, image, thumbnail: await thumbnailOf(preview), labels: [], files: [file] };
    });
  }

  async #addMask({ image, labels, files }: Prepared, source: MaskFile): Promise<void> {
    const read = await this.#read(source);
    if (!read) return;
    const { bytes, digest } = read;
    const [path, readerName] = [describeSource(source), source.reader?.trim() ?? null];
    const isKnown = isImported(this.#project, image.id, readerName, digest);
    if (isKnown && (await this.#project.objects.digestOf(digest)) === digest) return;
    const file = await this.#stage(bytes, digest);
    await this.#orRefuse(path, async () => {
      if (readerName === '') throw new UserError('The name of a reader’s folder cannot be blank.');
      const mask = checkedAgainst(image, await this.#decoder.tracedMask(file.path));
      if (isMisshapen(mask)) this.#report.notes.push({ path, cause: MISSHAPEN });
      labels.push({
        imageId: image.id,
        readerName,
        mask,
        origin: { name: posix.basename(source.name), digest },
      });
      files.push(file);
    });
  }

  #read(source: Source): Promise<{ bytes: Uint8Array; digest: string } | null> {
    return this.#orRefuse(describeSource(source), async () => {
      const bytes = await readSourceBytes(source);
      return { bytes, digest: await digestOfBytes(bytes) };
    });
  }

  async #stage(bytes: Uint8Array, digest: string): Promise<StagedFile> {
    const path = join(this.#folder, String(this.#staged++));
    await writeFlushed(path, [bytes]);
    return { digest, path };
  }

  async #orRefuse<T>(path: string, read: () => Promise<T>): Promise<T | null> {
    try {
      return await read();
    } catch (error) {
      this.#report.refused.push({ path, cause: messageOf(error) });
      return null;
    }
  }
}
