import type { ModelVersion, RetrainingProgress } from '#shared/contract/models.ts';

const PHASES: Record<RetrainingProgress['phase'], string> = {
  reading: 'Reading the labels',
  training: 'Training',
  comparing: 'Calibrating and comparing',
};

export function progressWords({ phase, secondsLeft }: RetrainingProgress): string {
  if (!secondsLeft) return `${PHASES[phase]}…`;
  const left = secondsLeft < 90 ? `${secondsLeft} s` : `${Math.round(secondsLeft / 60)} min`;
  return `${PHASES[phase]}, about ${left} left`;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function nameOf(versions: ModelVersion[], id: string): string {
  return `Version ${versions.find((each) => each.id === id)?.version}`;
}
