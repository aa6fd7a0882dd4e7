import type { Activity } from '#shared/contract/pacs.ts';

const KEPT = 200;

/** The latest that happened unattended. It is kept in memory only. */
export class ActivityLog {
  readonly entries: Activity[] = [];
  readonly #onEntry: (entry: Activity) => void;

  constructor(onEntry: (entry: Activity) => void) {
    this.#onEntry = onEntry;
  }

  note(text: string): void {
    this.#add({ text, isProblem: false });
  }

  /** A problem that only goes on is told once. */
  problem(text: string, file?: string): void {
    const last = this.entries.at(-1);
    if (last?.text !== text || last.file !== file) this.#add({ text, isProblem: true, file });
  }

  #add(entry: Omit<Activity, 'number' | 'at'>): void {
    const added = { number: (this.entries.at(-1)?.number ?? 0) + 1, at: new Date().toISOString(), ...entry };
    if (this.entries.push(added) > KEPT) this.entries.shift();
    this.#onEntry(added);
  }
}
