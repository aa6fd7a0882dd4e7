import type { Verdict } from './contract/models.ts';
import { counted } from './counted.ts';

const FAULTS = {
  error: 'It erred no less than the current model on the corrected cases.',
  strays: 'It strays too far from the outlines that readers accepted.',
  coverage: 'Its band misses the true edge too often.',
};

export function verdictWords(verdict: Verdict): string {
  if (verdict.outcome === 'better') return 'It is better, on patients that it was not trained on.';
  if (verdict.outcome === 'worse') return FAULTS[verdict.cause];
  const more = counted(verdict.morePatients, 'more corrected patient');
  return `There are too few cases to tell: it needs about ${more}, outside the test set.`;
}

export function alreadySeenWords(images: number): string {
  return `The comparison leaves out ${counted(images, 'image')} of patients that one of the models was trained on.`;
}
