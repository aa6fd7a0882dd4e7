import { hash } from 'node:crypto';

/** Sets aside about `share` of the patients, and no more than hold `most` images; the seed decides which. */
export function holdOut<T extends { patient: string }>(
  examples: T[],
  { share, most, seed }: { share: number; most: number; seed: number },
): { kept: T[]; held: T[] } {
  const byPatient = Map.groupBy(examples, ({ patient }) => hash('sha256', `${seed} ${patient}`));
  const [kept, held]: T[][] = [[], []];
  const wanted = Math.min(most, share * examples.length);
  for (const key of [...byPatient.keys()].sort()) {
    const images = byPatient.get(key)!;
    (held.length + images.length <= wanted ? held : kept).push(...images);
  }
  return { kept, held };
}
