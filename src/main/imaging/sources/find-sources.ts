import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, posix, relative, resolve } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { isNonImageClass, isSegmentationClass } from '../dicom/sop-classes.ts';
import { formatOf, hasImageExtension, HEAD_BYTES } from '../file-format.ts';
import { type Manifest, parseManifest } from './manifest.ts';
import { masksAmong } from './masks.ts';
import { describeSource, type Failure, readSourceBytes, type Source, unreadable } from './source.ts';
import { filesBelow, isLitter } from './walk.ts';
import { listZip } from './zip.ts';

const isManifest = (name: string): boolean => /(^|\/)manifest\.csv$/i.test(name);

export interface SearchOptions {
  /** Without it they are like any other object that is no image. */
  segmentations?: boolean;
  /** Is given a real path. */
  skipsFolder?: (path: string) => boolean;
  /** Such a file is not opened, unless it is a manifest. */
  skipsFile?: (path: string) => boolean;
}

export interface Found {
  sources: Source[];
  /** The files of a `masks` folder beside an `images` one. */
  masks: Source[];
  segmentations: Source[];
  failures: Failure[];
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
  if (/\.(png|pgm|tiff?|jpe?g)$/i.test(file.name)) return false;
  const head = await readSourceBytes(file, HEAD_BYTES);
  return formatOf(head) === 'dicom' && isSegmentationClass(head.toString('latin1'));
}

class Search {
  readonly found: Found = { sources: [], masks: [], segmentations: [], failures: [] };
  readonly #options: SearchOptions;
  /** By the folder that holds it; null for one that cannot be read. */
  readonly #manifests = new Map<string, Manifest | null>();
  readonly #searchedForManifest = new Set<string>();
  /** What the user names is read even if it does not look like an image, so that it is refused with its cause. */
  readonly #named = new Set<Source>();

  constructor(options: SearchOptions) {
    this.#options = options;
  }

  /** All at once, since `DATA/*` names a manifest, images and masks that belong together. */
  async addPaths(paths: string[]): Promise<void> {
    const files: Source[][] = [];
    for (const path of paths) {
      try {
        files.push(await this.#filesAt(path));
      } catch (error) {
        this.#fail(path, error);
      }
    }
    await this.#addFiles(files.flat());
  }

  readonly #fail = (path: string, error: unknown): void => {
    this.found.failures.push({ path, cause: unreadable(error).message });
  };

  async #filesAt(path: string): Promise<Source[]> {
    if (/^dicomdir$/i.test(basename(path))) return this.#filesAt(dirname(path));
    const kind = await stat(path);
    if (!kind.isDirectory() && !kind.isFile()) throw new UserError('This is neither a file nor a folder.');
    await this.#lookForManifestAbove(resolve(path));
    if (kind.isDirectory()) return filesBelow(path, this.#fail, this.#options.skipsFolder);
    const file = { path, name: basename(path) };
    this.#named.add(file);
    return [file];
  }

  async #addFiles(files: Source[]): Promise<void> {
    for (const file of files) if (isManifest(file.name)) await this.#addManifest(file);
    const masks = masksAmong(files);
    for (const file of files) {
      if ((isManifest(file.name) && files.length > 1) || this.#options.skipsFile?.(file.path)) continue;
      await this.#addFile(file, masks.has(file)).catch((error) => this.#fail(describeSource(file), error));
    }
  }

  async #addFile(file: Source, isMask: boolean): Promise<void> {
    if (this.#options.segmentations && (await isSegmentation(file)))
      return void this.found.segmentations.push(file);
    if (isMask) return void this.found.masks.push(file);
    const [kind, isNamed] = [await kindOf(file), this.#named.has(file)];
    if (kind === 'zip') return this.#addZip(file, isNamed ? '' : file.name.replace(/\.zip$/i, ''));
    // What `segment` wrote is no image to read.
    if (isNamed || (kind === 'image' && !file.name.endsWith('.mask.png'))) this.#addImage(file);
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
    this.found.sources.push(row ? { ...file, row } : file);
  }

  async #addManifest(file: Source): Promise<void> {
    const path = describeSource(file);
    const folder = resolve(dirname(path));
    if (this.#manifests.has(folder)) return;
    try {
      this.#manifests.set(folder, await parseManifest(await readSourceBytes(file)));
    } catch (error) {
      this.#manifests.set(folder, null);
      this.#fail(path, error);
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
export async function findSources(paths: string[], options: SearchOptions = {}): Promise<Found> {
  const search = new Search(options);
  await search.addPaths(paths);
  return search.found;
}
