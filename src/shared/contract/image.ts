import { z } from 'zod';

export const spacingSchema = z.object({
  /** Millimetres between columns and between rows. */
  x: z.number().positive(),
  y: z.number().positive(),
  source: z.enum(['pixel-spacing', 'imager', 'nominal-scanned', 'manifest']),
  /** Pixel Spacing was implausible beside Imager Pixel Spacing, and was set aside. */
  contradicted: z.boolean(),
});
export type Spacing = z.infer<typeof spacingSchema>;

export const imageMarkSchema = z.enum([
  'spot',
  'magnified',
  'implant',
  'implant-displaced',
  'synthetic-2d',
  'turned',
  'raw',
  'negative',
  'phantom',
  'not-mammogram',
]);
export type ImageMark = z.infer<typeof imageMarkSchema>;

const text = z.string().nullable();

/** What a file and its manifest say about an image. Null is unknown; only the `negative` mark comes from the pixels. */
export const imageFactsSchema = z.object({
  format: z.enum(['dicom', 'png', 'tiff', 'pgm', 'jpeg']),
  width: z.int().positive(),
  height: z.int().positive(),
  patientName: text,
  patientId: text,
  patientIdIssuer: text,
  studyUid: text,
  studyDate: text,
  sopInstanceUid: text,
  manufacturer: text,
  laterality: z.enum(['L', 'R']).nullable(),
  /** MLO, CC, ML, XCCL and so on. */
  view: text,
  /** Patient Orientation (0020,0020): the directions of the rows and of the columns. */
  orientation: z.tuple([z.string(), z.string()]).nullable(),
  spacing: spacingSchema.nullable(),
  marks: z.array(imageMarkSchema),
});
export type ImageFacts = z.infer<typeof imageFactsSchema>;
