import { z } from 'zod';
import { digestSchema } from '#shared/contract/ids.ts';
import { protocolSchema, readCountSchema, readerSchema } from '#shared/contract/reader.ts';

// A bundle is an archive of COVER, pages of records named `<section>/<n>.json`, and the files that they refer to.
// A page is a JSON array of the records' stored text.

export const COVER = 'cover.json';
export const coverSchema = z.object({
  readers: z.array(readerSchema),
  /** How a handed-out batch is to be read, and which project says so. */
  batch: z
    .object({
      from: digestSchema,
      protocol: protocolSchema,
      /** By image: whether a reader said that it is an MLO, and how many reads a lead asked for. */
      views: z.record(digestSchema, z.boolean()),
      reads: z.record(digestSchema, readCountSchema),
    })
    .nullable(),
});
export type Cover = z.infer<typeof coverSchema>;

export const SECTIONS = ['images', 'revisions', 'audit'] as const;
export type Section = (typeof SECTIONS)[number];
export const pageName = (section: Section, n: number): string => `${section}/${n}.json`;

/** A page is merged in one write, which should be over before a reader notices. */
export const PAGE_CHARACTERS = 200_000;
export const MAX_PAGE_BYTES = 64 * 2 ** 20;
