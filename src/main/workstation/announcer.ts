import type { EventName, EventPayload } from '#shared/contract/events.ts';

const PACE_MS = 250;

export type Listener = (event: EventName, payload: unknown) => void;

export class Announcer {
  readonly #listeners = new Set<Listener>();
  readonly #held = new Map<EventName, unknown>();
  readonly #pauses = new Map<EventName, NodeJS.Timeout>();

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit<Name extends EventName>(event: Name, payload: EventPayload<Name>): void {
    this.#held.delete(event);
    for (const listener of this.#listeners) listener(event, payload);
  }

  /** For events that come in floods: the first goes at once, then the latest a few times a second. */
  emitPaced<Name extends EventName>(event: Name, payload: EventPayload<Name>): void {
    if (this.#pauses.has(event)) return void this.#held.set(event, payload);
    const resume = (): void => {
      this.#pauses.delete(event);
      if (this.#held.has(event)) this.emitPaced(event, this.#held.get(event) as EventPayload<Name>);
    };
    this.#pauses.set(event, setTimeout(resume, PACE_MS).unref());
    this.emit(event, payload);
  }
}
