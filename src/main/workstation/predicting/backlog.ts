import type { Project } from '#project/project.ts';

/** The images of one project that await one model: those that a reader asked for, latest first, then in the order of import. */
export class Backlog {
  readonly project: Project;
  readonly failures = new Map<string, string>();
  /** How many workers are taking from it. */
  lanes = 0;
  readonly #urgent = new Set<string>();
  readonly #waiting = new Set<string>();
  readonly #taken = new Set<string>();
  #lastSeen = 0;

  constructor(project: Project) {
    this.project = project;
  }

  get size(): number {
    return this.#waiting.size + this.#taken.size;
  }

  hurry(imageId: string): void {
    this.failures.delete(imageId);
    this.#urgent.delete(imageId);
    this.#urgent.add(imageId);
  }

  take(modelId: string): string | undefined {
    const { predictions } = this.project;
    const { ids, last } = predictions.waiting(modelId, this.#lastSeen);
    for (const id of ids) this.#waiting.add(id);
    this.#lastSeen = last;
    for (let id = this.#next(); id; id = this.#next()) {
      this.#urgent.delete(id);
      this.#waiting.delete(id);
      if (!predictions.awaits(id, modelId)) continue;
      this.#taken.add(id);
      return id;
    }
    return undefined;
  }

  finish(imageId: string, failure: string | null): void {
    this.#taken.delete(imageId);
    if (failure !== null) this.failures.set(imageId, failure);
  }

  #next(): string | undefined {
    return [...this.#urgent].findLast((id) => !this.#taken.has(id)) ?? this.#waiting.values().next().value;
  }
}
