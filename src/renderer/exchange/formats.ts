import type { ExportFormat } from '#shared/contract/export.ts';

export const FORMATS: Record<ExportFormat, { name: string; hint: string }> = {
  masks: { name: 'Images and masks', hint: 'A mask for each reader, ready to train on' },
  coco: { name: 'COCO', hint: 'Images, and each final outline as a polygon' },
  csv: { name: 'Measures', hint: 'Positioning and uncertainty, for a spreadsheet' },
  'muscle-removed': { name: 'Muscle removed', hint: 'Full-depth images, for density work' },
  seg: { name: 'Segmentation', hint: 'SEG: the muscle as a mask' },
  gsps: { name: 'Presentation state', hint: 'GSPS: the outline, shown by most viewers' },
  sr: { name: 'Structured report', hint: 'SR: the measures' },
};
