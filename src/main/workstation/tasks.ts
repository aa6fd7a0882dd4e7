import { explained } from '#project/storage-errors.ts';
import type { TaskProgress } from '#shared/contract/project.ts';
import type { Announcer } from './announcer.ts';

type TaskName = TaskProgress['task'];

export interface Task {
  /** Aborts on a cancel, and when the project closes. A task that ignores it is waited for. */
  signal: AbortSignal;
  progress: (done: number, total: number) => void;
}

/** Long jobs: they report progress, and the project stays open until they end. */
export class Tasks {
  readonly #events: Announcer;
  readonly #running = new Set<{ name: TaskName; controller: AbortController; ended: Promise<void> }>();

  constructor(events: Announcer) {
    this.#events = events;
  }

  async run<T>(name: TaskName, job: (task: Task) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const { promise: ended, resolve: end } = Promise.withResolvers<void>();
    const running = { name, controller, ended };
    this.#running.add(running);
    try {
      return await job({
        signal: controller.signal,
        progress: (done, total) =>
          this.#events[done === total ? 'emit' : 'emitPaced']('progress', { task: name, done, total }),
      });
    } catch (error) {
      throw explained(error);
    } finally {
      this.#running.delete(running);
      this.#events.emit('progress', null);
      end();
    }
  }

  /** Cancels the tasks of one name, or all, and waits for them. */
  async cancel(name?: TaskName): Promise<void> {
    const chosen = [...this.#running].filter((task) => !name || task.name === name);
    for (const { controller } of chosen) controller.abort();
    await Promise.all(chosen.map(({ ended }) => ended));
  }
}
