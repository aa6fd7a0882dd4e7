import { z } from 'zod';
import type { Refusal } from './project.ts';

export const DICOM_FORMATS = ['seg', 'gsps', 'sr'] as const;
export const dicomFormatSchema = z.enum(DICOM_FORMATS);
export type DicomFormat = z.infer<typeof dicomFormatSchema>;

export const DATA_SET_FORMATS = ['masks', 'coco', 'csv', 'muscle-removed'] as const;

export const exportFormatSchema = z.enum([...DATA_SET_FORMATS, ...DICOM_FORMATS]);
export type ExportFormat = z.infer<typeof exportFormatSchema>;

export function isDicomFormat(format: ExportFormat): format is DicomFormat {
  return dicomFormatSchema.safeParse(format).success;
}

export const exportOptionsSchema = z.object({
  format: exportFormatSchema,
  /** Adds the model's outline, marked as unsigned, for images that nobody has signed. */
  predictions: z.boolean().default(false),
  /** Leaves a data set's file names, patient ids, readers' names and burned-in text as they are. */
  identified: z.boolean().default(false),
});
export type ExportOptions = z.infer<typeof exportOptionsSchema>;

export const exportRequestSchema = exportOptionsSchema.extend({
  /** A folder that holds something gets a new one inside it, unless the export names patients. */
  mayNest: z.boolean().default(false),
});

export interface ExportReport {
  /** For display only. */
  folder: string;
  images: number;
  /** How many of those are unsigned predictions. */
  predictions: number;
  /** Images that this format has no place for, each with the reason. */
  skipped: Refusal[];
  failed: Refusal[];
  /** Images that were exported, but need a look. */
  warnings: Refusal[];
  cancelled: boolean;
}
