import type { ImageMark } from '#shared/contract/image.ts';
import type { ReviewReason } from '#shared/contract/prediction.ts';
import type { Finding } from '#shared/contract/outline.ts';
import type { Method } from '#shared/contract/label.ts';

export const FINDINGS: Record<Finding, string> = {
  segmented: 'Outlined',
  'no-muscle': 'No muscle visible',
  'not-mlo': 'Not an MLO',
};

export const METHODS: Record<Method, string> = {
  accepted: 'accepted as proposed',
  picked: 'picked an alternative',
  pinned: 'corrected by pins',
  dragged: 'corrected by hand',
  drawn: 'by hand',
  batch: 'signed with a page of others',
  imported: 'imported',
  chosen: 'chose a read',
  consensus: 'took the consensus',
};

/** After Okabe and Ito's colours, less those of the line and of doubt. */
export const ALTERNATIVE_COLOUR = '#ff9ad5';
const READER_COLOURS = ['#f0e442', '#cc79a7', '#3fc3a0', '#d55e00', '#b9a7ff', '#ffffff'];

export function readerColour(index: number): string {
  return READER_COLOURS[index % READER_COLOURS.length];
}

export const REASONS: Record<ReviewReason, string> = {
  'wide-band': 'Wide band',
  'two-edges': 'Two candidate edges',
  unfamiliar: 'Unlike the training images',
  'no-muscle': 'No muscle found',
  'view-inferred': 'View inferred',
  implant: 'Implant',
  'synthetic-2d': 'Synthetic 2D',
  turned: 'Not stored upright',
};

export const MARKS: Record<ImageMark, string> = {
  spot: 'Spot compression',
  magnified: 'Magnified',
  implant: 'Implant',
  'implant-displaced': 'Implant displaced',
  'synthetic-2d': 'Synthetic 2D',
  turned: 'Stored upside down or on its side; outlines and measures need the axilla at the top',
  raw: 'Raw image, not for presentation',
  negative: 'Looks like a negative, so it is shown inverted',
  phantom: 'Synthetic phantom',
  'not-mammogram': 'Not a mammogram',
};
