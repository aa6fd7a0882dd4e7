import { z } from 'zod';

/** A SHA-256 in hexadecimal. */
export const digestSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** The digest of the source file's bytes, so every workstation gives an image the same id. */
export const imageIdSchema = digestSchema;

export const oneImageSchema = z.object({ imageId: imageIdSchema });

export const timeSchema = z.iso.datetime();
