import type { Split } from '#shared/contract/case.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import { digestOfText } from './digest.ts';

// Both functions are part of the project format: a change would move patients between splits.

export function patientKeyOf(imageId: string, { patientId, patientIdIssuer }: ImageFacts): string {
  return patientId ? digestOfText(JSON.stringify([patientIdIssuer ?? '', patientId])) : imageId;
}

/** Of many patients, 70% train, 15% validate and 15% test. */
export function splitOf(patientKey: string): Split {
  const share = Number.parseInt(patientKey.slice(0, 8), 16) / 2 ** 32;
  if (share < 0.7) return 'train';
  return share < 0.85 ? 'validation' : 'test';
}
