import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { filesBelow } from '#imaging/sources/walk.ts';
import { digestOfText } from '#project/digest.ts';
import { counted } from '#shared/counted.ts';
import { UserError } from '#shared/user-error.ts';
import { importPlanned } from '../import/import-images.ts';
import { planImport } from '../import/plan.ts';
import { isWithin } from '../is-within.ts';
import type { Workstation } from '../workstation.ts';

/** A share may drop out while a file is read, or a slow writer pause. So a refused file is tried again after these. */
const RETRY_MS = [5_000, 60_000, 600_000];

/**
 * Imports each file that has not changed between two looks. It looks rather than waits to be told, since network
 * shares tell nothing. A file is taken once, so one that was purged does not come back, and is never changed or removed.
 */
export class WatchedFolder {
  readonly #station: Workstation;
  readonly #folder: string;
  #seenLast = new Set<string>();
  readonly #retries = new Map<string, { failures: number; dueAt: number }>();

  constructor(station: Workstation, folder: string) {
    this.#station = station;
    this.#folder = folder;
  }

  /** The versions, by path, of the files that are new and have settled. */
  async look(): Promise<Map<string, string>> {
    const { project, pacs } = this.#station;
    const files = await filesBelow(this.#folder, (path) =>
      pacs.activity.problem('A watched subfolder cannot be read.', path),
    ).catch(() => {
      throw new UserError(
        'The watched folder cannot be read. If it is on a share, check that it is mounted.',
      );
    });
    const fresh = new Map<string, string>();
    for (const { path } of files) {
      const file = await stat(path).catch(() => null);
      const version = file && digestOfText(JSON.stringify([path, file.size, file.mtimeMs, file.ctimeMs]));
      if (version && !project.watched.has(version)) fresh.set(path, version);
    }
    const isDue = (version: string): boolean => Date.now() >= (this.#retries.get(version)?.dueAt ?? 0);
    const settled = new Map(
      [...fresh].filter(([, version]) => this.#seenLast.has(version) && isDue(version)),
    );
    this.#seenLast = new Set(fresh.values());
    return settled;
  }

  async take(files: Map<string, string>): Promise<void> {
    const { project, pacs } = this.#station;
    const report = await importPlanned(this.#station, async () => {
      // Planned as a folder, so that manifests count and stray files do not. No label comes in unattended.
      const { plan, refused } = await planImport([this.#folder], project.folder, (path) => !files.has(path));
      return {
        plan: plan.map(({ source }) => ({ source, masks: [] })),
        segmentations: [],
        notes: [],
        refused,
      };
    });
    // Images wait for a manifest that cannot be read to be mended.
    const barred = report.refused.filter(({ path }) => /(^|[\\/])manifest\.csv$/i.test(path));
    const tried = [...files].filter(([file]) => !barred.some(({ path }) => isWithin(dirname(path), file)));
    const refused = new Set(report.refused.map(({ path }) => resolve(path)));
    const failed = (path: string): boolean =>
      refused.has(path) || (dirname(path) !== path && failed(dirname(path)));
    const news = report.refused.filter(({ path }) => !this.#retries.has(files.get(path) ?? ''));
    if (!report.cancelled) {
      const done = tried.filter(([file, version]) => !failed(resolve(file)) || !this.#retryLater(version));
      project.watched.add(done.map(([, version]) => version));
      for (const [, version] of done) this.#retries.delete(version);
    }
    if (report.added > 0)
      pacs.activity.note(`Imported ${counted(report.added, 'image')} from the watched folder.`);
    // A cause may quote a file's name or a manifest's cell, so it stays out of the text that is logged.
    for (const { path, cause } of news)
      pacs.activity.problem('Refused a file in the watched folder.', `${path}: ${cause}`);
  }

  /** False once it has had all its tries. */
  #retryLater(version: string): boolean {
    const { failures = 0 } = this.#retries.get(version) ?? {};
    if (failures === RETRY_MS.length) return false;
    this.#retries.set(version, { failures: failures + 1, dueAt: Date.now() + RETRY_MS[failures] });
    return true;
  }
}
