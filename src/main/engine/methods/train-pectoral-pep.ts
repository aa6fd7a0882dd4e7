import type { Latent } from '../model/pep-part.ts';
import { during, partOf, restOf } from '../training/budget.ts';
import type { PectoralExample } from '../training/example.ts';
import { Random } from '../training/random.ts';
import { DEFAULT_RECIPE } from './boundary-recipes.ts';
import type { Run, Trained } from './catalogue.ts';
import { trainAlternatives } from './train-alternatives.ts';
import { trainBoundary } from './train-boundary.ts';

const BOUNDARY_SHARE = 0.55;

/** Alternatives vary a first line, so a boundary model is trained first unless the model already has one. */
export async function trainPectoralPep(
  examples: PectoralExample[],
  latent: Latent,
  run: Run,
): Promise<Trained> {
  const { budget, seed, report, base } = run;
  const share = base ? 0 : BOUNDARY_SHARE;
  const first = base
    ? { parts: {}, steps: 0, metrics: {} }
    : await trainBoundary(examples, DEFAULT_RECIPE, {
        ...run,
        budget: partOf(budget, share),
        report: during(0, share, report),
      });
  const { part, steps } = await trainAlternatives(examples, latent, {
    budget: restOf(budget, share),
    random: new Random(seed),
    report: during(share, 1, report),
  });
  return { ...first, parts: { ...first.parts, alternatives: part }, steps: first.steps + steps };
}
