import seedrandom from 'seedrandom';

export class Random {
  readonly #next: () => number;

  constructor(seed: number | string) {
    this.#next = seedrandom.alea(String(seed));
  }

  uniform(low = 0, high = 1): number {
    return low + (high - low) * this.#next();
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.#next())) * Math.cos(2 * Math.PI * this.#next());
  }

  chance(probability: number): boolean {
    return this.#next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.#next() * items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.#next() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
