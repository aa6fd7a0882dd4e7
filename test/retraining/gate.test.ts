import { describe, expect, it } from 'vitest';
import { Random } from '#engine/training/random.ts';
import { COVERAGE_LEVELS } from '#shared/contract/models.ts';
import { mean, range } from '#shared/statistics.ts';
import { contestsOf } from '#workstation/retraining/contest.ts';
import { judge } from '#workstation/retraining/gate.ts';
import { scoreOf } from '#workstation/retraining/scores.ts';
import { marginOfMean } from '#workstation/retraining/student.ts';

const score = (error: number, coverage = 0.95) => ({
  error,
  dice: 1 - error / 100,
  band: { coverage, width: 20, observed: COVERAGE_LEVELS },
});

const bout = (patient: number, current: number, candidate: number, changes = {}) => ({
  patient: `${patient}`,
  asProposed: false,
  scale: 1,
  current: score(current),
  candidate: score(candidate),
  ...changes,
});

/** Errors that differ between cases by a factor of about 1.5, and whose ratio is `ratio` for a typical one. */
function site(patients: number, ratio: number, seed = 1) {
  const random = new Random(seed);
  const error = () => 10 * Math.exp(0.4 * random.normal());
  return range(0, patients).map((i) => bout(i, error(), ratio * error()));
}

const verdictOn = (bouts: ReturnType<typeof bout>[]) => judge(contestsOf(bouts));

describe('the gate', () => {
  it('passes a clearly better model on 17 patients, and fails a worse one', () => {
    expect(verdictOn(site(17, 0.5))).toEqual({ outcome: 'better' });
    expect(verdictOn(site(17, 1.5))).toEqual({ outcome: 'worse', cause: 'error' });
  });

  it('seldom passes a model that is no better', () => {
    const passed = range(0, 1000).map((seed) => Number(verdictOn(site(12, 1, seed)).outcome === 'better'));
    expect(mean(passed)).toBeLessThan(0.06);
  });

  it('counts patients, not their images', () => {
    const bouts = site(40, 0.2).map((each, i) => ({ ...each, patient: `${i % 4}` }));
    expect(verdictOn(bouts)).toEqual({ outcome: 'too-few', morePatients: 6 });
    expect(verdictOn([])).toEqual({ outcome: 'too-few', morePatients: 10 });
  });

  it('asks for about as many more patients as it then takes', () => {
    const mixed = (patients: number) => range(0, patients).map((i) => bout(i, 10, i % 2 ? 6 : 12.5));
    const verdict = verdictOn(mixed(12));
    const more = verdict.outcome === 'too-few' ? verdict.morePatients : 0;
    expect(more).toBeGreaterThan(5);
    expect(verdictOn(mixed(12 + 2 * Math.ceil(0.7 * more))).outcome).toBe('better');
    expect(verdictOn(mixed(12 + 2 * Math.floor(0.15 * more))).outcome).toBe('too-few');
  });

  it('lets neither one mended disaster nor one new disaster through', () => {
    const others = (candidate: number) => range(1, 30).map((i) => bout(i, 10, candidate));
    expect(verdictOn([bout(0, 300, 5), ...others(12)]).outcome).toBe('worse');
    expect(verdictOn([bout(0, 10, 300), ...others(6)]).outcome).toBe('worse');
  });

  it('keeps accepted labels apart, yet fails a model that strays from them', () => {
    const accepted = (error: number) => range(100, 300).map((i) => bout(i, 0, error, { asProposed: true }));
    expect(verdictOn([...site(17, 0.5), ...accepted(3)])).toEqual({ outcome: 'better' });
    expect(verdictOn([...site(17, 0.5), ...accepted(15)])).toEqual({ outcome: 'worse', cause: 'strays' });
    expect(verdictOn(accepted(0)).outcome).toBe('too-few');
  });

  it('fails a model whose band is wider than before and still holds less, however unsurely', () => {
    const withBand = (width) =>
      site(17, 0.5).map((each, i) => {
        const candidate = score(each.candidate.error, i % 6 ? 1 : 0.1);
        return { ...each, candidate: { ...candidate, band: { ...candidate.band, width } } };
      });
    expect(verdictOn(withBand(35))).toEqual({ outcome: 'worse', cause: 'coverage' });
    expect(verdictOn(withBand(15))).toEqual({ outcome: 'better' });
  });

  it('fails a model whose band is too narrow', () => {
    const narrow = site(17, 0.5).map((each) => ({ ...each, candidate: score(each.candidate.error, 0.6) }));
    expect(verdictOn(narrow)).toEqual({ outcome: 'worse', cause: 'coverage' });
  });
});

it('gives the margins of Student’s table', () => {
  // Their standard error is 1 / √(n − 1).
  const t = (n: number, level: 0.95 | 0.975) =>
    marginOfMean(
      range(0, n).map((i) => (-1) ** i),
      level,
    )! * Math.sqrt(n - 1);
  expect([t(2, 0.975), t(6, 0.975), t(10, 0.95), t(30, 0.975)]).toEqual(
    [12.706, 2.571, 1.833, 2.045].map((value) => expect.closeTo(value, 1.5)),
  );
});

it('plots a band that matches its Laplace errors on the diagonal', () => {
  const y = range(0, 1000);
  const errors = y.map((row) => -4 * Math.log(1 - (row + 0.5) / y.length));
  const line = (x: number) => y.map(() => x);
  const label = { chestWall: 'left' as const, chestWallX: 0, y, x: errors.map((error) => 100 + error) };
  const halfWidth = 4 * Math.log(20);
  const drawn = { ...label, x: line(100), bandNear: line(100 - halfWidth), bandFar: line(100 + halfWidth) };

  const { error, band } = scoreOf(drawn, label, { width: 400, height: 1000 });
  expect(error).toBeCloseTo(4, 1);
  expect(band!.observed).toEqual(COVERAGE_LEVELS.map((level) => expect.closeTo(level, 1.7)));
});
