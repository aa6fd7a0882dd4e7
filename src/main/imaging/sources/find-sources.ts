import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, posix, relative, resolve } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { isNonImageClass, isSegmentationClass } from '../dicom/sop-classes.ts';
import { formatOf, hasImageExtension, HEAD_BYTES } from '../file-format.ts';
import { type Manifest, parseManifest } from './manifest.ts';
import { describeSource, type Failure, readSourceBytes, type Source, unreadable } from './source.ts';
import { filesBelow, isLitter } from './walk.ts';
import { listZip } from './zip.ts';

const isManifest = (name: string): boolean => /(^|\/)manifest\.csv$/i.test(name);

/** Labels are not images to read: a `masks` folder beside an `images` one, and what `segment` writes. */
function withoutMasks(files: Source[]): Source[] {
  const above = (name: string, folder: RegExp): string | undefined => folder.exec(name)?.[1];
  const dataFolders = new Set(files.flatMap(({ name }) => above(name, /^(|.*\/)images\//i) ?? []));
  return files.filter(({ name }) => {
    const dataFolder = above(name, /^(|.*\/)masks\//i);
    return !name.endsWith('.mask.png') && (dataFolder === undefined || !dataFolders.has(dataFolder));
  });
}

async function kindOf(file: Source): Promise<'image' | 'zip' | 'other'> {
  if (hasImageExtension(file.name)) return 'image';
  if (/\.zip$/i.test(file.name)) return 'zip';
  const head = await readSourceBytes(file, HEAD_BYTES);
  const format = formatOf(head);
  // Office documents and programs are zip files too.
  if (format === 'zip') return extname(file.name) ? 'other' : 'zip';
  return format && !(format === 'dicom' && isNonImageClass(head.toString('latin1'))) ? 'image' : 'other';
}

async function isSegmentation(file: Source): Promise<boolean> {
  const head = await readSourceBytes(file, HEAD_BYTES);
  return formatOf(head) === 'dicom' && isSegmentationClass(head.toString('latin1'));
}

class Search {
  readonly sources: Source[] = [];
  /** Null when they are not wanted, and are like any other object that is no image. */
  segmentations: Source[] | null = null;
  readonly failures: Failure[] = [];
  /** By the folder that holds it. */
  readonly #manifests = new Map<string, Manifest>();
  readonly #searchedForManifest = new Set<string>();

  readonly fail = (path: string, error: unknown): void => {
    this.failures.push({ path, cause: unreadable(error).message });
  };

  async addPath(path: string): Promise<void> {
    if (/^dicomdir$/i.test(basename(path))) return this.addPath(dirname(path));
    const kind = await stat(path);
    if (!kind.isDirectory() && !kind.isFile()) throw new UserError('This is neither a file nor a folder.');
    await this.#lookForManifestAbove(resolve(path));
    if (kind.isDirectory()) return this.#addFiles(await filesBelow(path, this.fail));
    const file = { path, name: basename(path) };
    if (await this.#setsAside(file)) return;
    // What the user names is read even if it does not look like an image, so that it is refused with its cause.
    return (await kindOf(file)) === 'zip' ? this.#addZip(file, '') : this.#addImage(file);
  }

  async #addFiles(files: Source[]): Promise<void> {
    for (const file of files) if (isManifest(file.name)) await this.#addManifest(file);
    for (const file of withoutMasks(files)) {
      try {
        if (await this.#setsAside(file)) continue;
        const kind = await kindOf(file);
        if (kind === 'image') this.#addImage(file);
        if (kind === 'zip') await this.#addZip(file, file.name.replace(/\.zip$/i, ''));
      } catch (error) {
        this.fail(describeSource(file), error);
      }
    }
  }

  async #setsAside(file: Source): Promise<boolean> {
    if (!this.segmentations || !(await isSegmentation(file))) return false;
    this.segmentations.push(file);
    return true;
  }

  async #addZip({ path, entry: outer }: Source, folder: string): Promise<void> {
    if (outer) throw new UserError('This is a zip archive inside another; unpack the outer one first.');
    const entries = (await listZip(path)).filter((entry) => !isLitter(posix.normalize(entry.name)));
    await this.#addFiles(entries.map((entry) => ({ path, entry, name: posix.join(folder, entry.name) })));
  }

  /** Takes its row from the nearest manifest that has one. */
  #addImage(file: Source): void {
    const path = resolve(describeSource(file));
    let row: Source['row'];
    for (let below = path; !row && below !== dirname(below); below = dirname(below)) {
      row = this.#manifests.get(dirname(below))?.(relative(dirname(below), path));
    }
    this.sources.push(row ? { ...file, row } : file);
  }

  async #addManifest(file: Source): Promise<void> {
    const path = describeSource(file);
    try {
      this.#manifests.set(resolve(dirname(path)), await parseManifest(await readSourceBytes(file)));
    } catch (error) {
      this.fail(path, error);
    }
  }

  /** `DATA/images`, or a file in it, still has the manifest of `DATA`. */
  async #lookForManifestAbove(path: string): Promise<void> {
    const dataFolder = /^(.*)[\\/]images(?:[\\/]|$)/i.exec(path)?.[1];
    if (!dataFolder || this.#searchedForManifest.has(dataFolder)) return;
    this.#searchedForManifest.add(dataFolder);
    const name = (await readdir(dataFolder).catch(() => [])).find(isManifest);
    if (name) await this.#addManifest({ path: join(dataFolder, name), name });
  }
}

/** The images among files, folders, DICOMDIR media and zip archives. Stray files in a folder are skipped. */
export async function findSources(
  paths: string[],
  { segmentations = false } = {},
): Promise<{ sources: Source[]; segmentations: Source[]; failures: Failure[] }> {
  const search = new Search();
  if (segmentations) search.segmentations = [];
  for (const path of paths) await search.addPath(path).catch((error) => search.fail(path, error));
  return { sources: search.sources, segmentations: search.segmentations ?? [], failures: search.failures };
}
