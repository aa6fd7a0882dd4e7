import type { LossCurve, RetrainingProgress } from '#shared/contract/models.ts';
import type { Checkpoint } from './checkpoint.ts';

/** Of the progress bar; comparing takes the rest. */
const [READING_SHARE, TRAINING_SHARE] = [0.05, 0.85];
/** Calibrating and comparing read each image about three times, and load a network for each reading. */
const [PASSES, LOADING_MS] = [3, 4000];
/** However slowly the images are read, this much of the time that was asked for goes to training. */
const LEAST_TRAINING_SHARE = 0.4;

/** Fits a retraining into its minutes, and tells how far it has come and how long is left. */
export class Timekeeper {
  readonly #report: (progress: RetrainingProgress) => void;
  readonly #began = Date.now();
  #curves: LossCurve[] = [];
  #doneBefore = 0;
  /** Null in a run that goes by steps. */
  #allowedMs: number | null = null;
  #endsAt: number | null = null;
  #comparingMs = 0;
  #trainingBegan = 0;
  #latestEnd = Infinity;

  constructor(report: (progress: RetrainingProgress) => void) {
    this.#report = report;
  }

  begin({ effort: { minutes }, done, curves }: Checkpoint): void {
    [this.#curves, this.#doneBefore] = [curves, done];
    this.#allowedMs = minutes ? (1 - done) * minutes * 60_000 : null;
    this.#endsAt = this.#allowedMs && this.#began + this.#allowedMs;
    this.reading(0);
  }

  reading(done: number): void {
    this.#tell('reading', READING_SHARE * done + TRAINING_SHARE * this.#doneBefore);
  }

  /** Times one pass over the compared images, to leave room for those after training. Returns when training must end. */
  async rehearse(pass: () => Promise<void>): Promise<number> {
    const began = Date.now();
    await pass();
    const now = Date.now();
    this.#comparingMs = PASSES * (now - began) + LOADING_MS;
    this.#trainingBegan = now;
    if (this.#allowedMs === null) return Infinity;
    const until = Math.max(
      this.#began + this.#allowedMs - this.#comparingMs,
      now + LEAST_TRAINING_SHARE * this.#allowedMs,
    );
    this.#endsAt = this.#latestEnd = until + this.#comparingMs;
    return until;
  }

  training(done: number, curves: LossCurve[]): void {
    this.#curves = curves;
    const msPerShare = (Date.now() - this.#trainingBegan) / (done - this.#doneBefore);
    this.#endsAt = Math.min(this.#latestEnd, Date.now() + (1 - done) * msPerShare + this.#comparingMs);
    this.#tell('training', READING_SHARE + TRAINING_SHARE * done);
  }

  comparing(): void {
    this.#endsAt = Date.now() + this.#comparingMs;
    this.#tell('comparing', READING_SHARE + TRAINING_SHARE);
  }

  #tell(phase: RetrainingProgress['phase'], done: number): void {
    const secondsLeft = this.#endsAt && Math.max(0, Math.round((this.#endsAt - Date.now()) / 1000));
    this.#report({ phase, done, secondsLeft, curves: this.#curves });
  }
}
