import type { Progress } from '#project/pace.ts';
import { explained } from '#project/storage-errors.ts';
import type { TaskProgress } from '#shared/contract/project.ts';
import { UserError } from '#shared/user-error.ts';
import type { Announcer } from './announcer.ts';

type TaskName = TaskProgress['task'];

export interface Task {
  /** Aborts on a cancel, and when the project closes. A task that ignores it is waited for. */
  signal: AbortSignal;
  progress: Progress;
  /** The same, and throws after an abort: for a job that has nothing to show for half its work. */
  progressOrStop: Progress;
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
    const { signal } = controller;
    const progress: Progress = (done, total) =>
      this.#events[done === total ? 'emit' : 'emitPaced']('progress', { task: name, done, total });
    const progressOrStop: Progress = (done, total) => {
      if (signal.aborted) throw new UserError('It was stopped before it was finished.');
      progress(done, total);
    };
    try {
      return await job({ signal, progress, progressOrStop });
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
