import { Matrix, solve } from 'ml-matrix';
import { type ViewModel, logistic } from '#shared/anatomy/view.ts';
import { sum } from '#shared/statistics.ts';

const NEWTON_STEPS = 8;

export interface Example {
  features: number[];
  isMlo: boolean;
}

/** Ridge logistic regression on standardised features, by Newton's method, with both views weighted alike. */
export function fitLogistic(examples: Example[], ridge: number): ViewModel {
  const raw = new Matrix(examples.map(({ features }) => features));
  const centres = raw.mean('column');
  // The floor keeps a feature that hardly varies here from deciding on an image where it does.
  const spreads = raw.standardDeviation('column').map((spread) => Math.max(spread, 0.05));
  const design = raw.subRowVector(centres).divRowVector(spreads);
  design.addColumn(examples.map(() => 1));

  const mlos = examples.filter(({ isMlo }) => isMlo).length;
  const shares = examples.map(({ isMlo }) => 0.5 / (isMlo ? mlos : examples.length - mlos));
  const penalty = Matrix.diag([...centres.map(() => ridge), 0]);
  const fitted = Matrix.zeros(design.columns, 1);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const chances = design.mmul(fitted).to1DArray().map(logistic);
    const misses = Matrix.rowVector(chances.map((p, i) => shares[i] * (p - Number(examples[i].isMlo))));
    const slope = misses.mmul(design).transpose().add(penalty.mmul(fitted));
    const scaled = design.clone().mulColumnVector(chances.map((p, i) => Math.sqrt(shares[i] * p * (1 - p))));
    fitted.sub(solve(scaled.transpose().mmul(scaled).add(penalty), slope));
  }
  const weights = spreads.map((spread, i) => fitted.get(i, 0) / spread);
  return { bias: fitted.get(weights.length, 0) - sum(weights.map((w, i) => w * centres[i])), weights };
}
