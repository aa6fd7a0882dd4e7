import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { imageRecordSchema } from '#shared/contract/case.ts';
import { revisionSchema } from '#shared/contract/label.ts';
import { auditEntrySchema } from '../audit.ts';
import { type Checksums, damagedArchive } from '../archive.ts';
import { digestOfText } from '../digest.ts';
import { objectName, type StagedFile } from '../objects.ts';
import { paced } from '../pace.ts';
import { patientKeyOf } from '../patients.ts';
import type { Project } from '../project.ts';
import { COVER, type Cover, coverSchema, MAX_PAGE_BYTES, pageName, type Section } from './format.ts';

function insist(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw damagedArchive('bundle', otherwise);
}

function parsed<T>(schema: z.ZodType<T>, text: string): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw damagedArchive('bundle', 'a record is malformed');
  }
}

/** A bundle that has been unpacked, and whose checksums hold. */
export class UnpackedBundle {
  readonly cover: Cover;
  readonly pageCount: number;
  readonly #folder: string;
  readonly #checksums: Checksums;

  constructor(folder: string, checksums: Checksums) {
    this.#folder = folder;
    this.#checksums = checksums;
    this.cover = parsed(coverSchema, this.#textOf(COVER));
    this.pageCount = [...checksums.keys()].filter((name) => name !== COVER && name.endsWith('.json')).length;
  }

  *pages(section: Section): Generator<string[]> {
    for (let n = 0; this.#checksums.has(pageName(section, n)); n++) {
      yield parsed(z.array(z.string()), this.#textOf(pageName(section, n)));
    }
  }

  file(digest: string): StagedFile {
    insist(this.#checksums.get(objectName(digest)) === digest, 'an image or a mask is missing');
    return { digest, path: join(this.#folder, objectName(digest)) };
  }

  /** Throws for anything that merging it into this project would trip over. */
  async checkAgainst(project: Project): Promise<void> {
    for await (const body of this.#records('images')) {
      const { id, facts, patientKey } = parsed(imageRecordSchema, body);
      insist(patientKey === patientKeyOf(id, facts), 'an image is filed under another patient');
      this.file(id);
    }
    const readers = new Set(this.cover.readers.map(({ id }) => id));
    for await (const body of this.#records('revisions')) {
      const { id, readerId, origin, outline } = parsed(revisionSchema, body);
      insist(readers.has(readerId), 'a label’s reader is missing');
      insist(outline.x.length === outline.y.length, 'an outline is malformed');
      insist((project.labels.bodyOf(id) ?? body) === body, 'a label differs from this project’s copy of it');
      if (origin) this.file(origin.digest);
    }
    const entries = new Set<string>();
    for await (const body of this.#records('audit')) {
      const { previous } = parsed(auditEntrySchema, body);
      insist(!previous || entries.has(previous), 'its audit trail is broken');
      entries.add(digestOfText(body));
    }
  }

  async *#records(section: Section): AsyncGenerator<string> {
    for await (const page of paced(this.pages(section))) yield* page;
  }

  #textOf(name: string): string {
    const path = join(this.#folder, name);
    insist(this.#checksums.has(name), `${name} is missing`);
    insist(statSync(path).size <= MAX_PAGE_BYTES, `${name} is too large`);
    return readFileSync(path, 'utf8');
  }
}
