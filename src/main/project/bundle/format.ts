import { z } from 'zod';
import { digestSchema } from '#shared/contract/ids.ts';
import { protocolSchema, readerSchema } from '#shared/contract/reader.ts';

// A bundle is an archive of COVER, pages of records named `<section>/<n>.json`, and the files that they refer to.
// A page is a JSON array of the records' stored text.

export const COVER = 'cover.json';
export const coverSchema = z.object({
  readers: z.array(readerSchema),
  /** How a handed-out batch is to be read, and which project says so. */
  batch: z
    .object({ from: digestSchema, protocol: protocolSchema, views: z.record(digestSchema, z.boolean()) })
    .nullable(),
});
export type Cover = z.infer<typeof coverSchema>;

export type Section = 'images' | 'revisions' | 'audit';
export const pageName = (section: Section, n: number): string => `${section}/${n}.json`;

/** A page is merged in one write, which should be over before a reader notices. */
export const PAGE_CHARACTERS = 200_000;
export const MAX_PAGE_BYTES = 64 * 2 ** 20;
