import type { TaskProgress } from '#shared/contract/project.ts';
import { UserError } from '#shared/user-error.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { withProgress } from './report.ts';

/** Lends a command a workstation, and shows its tasks' progress under `label`. */
export async function withStation<T>(label: string, job: (station: Workstation) => Promise<T>): Promise<T> {
  const { Workstation } = await import('#workstation/workstation.ts');
  const station = new Workstation();
  try {
    return await withProgress(label, (show) => {
      station.subscribe((event, payload) => {
        const progress = event === 'progress' ? (payload as TaskProgress | null) : null;
        if (progress?.total) show(progress.done, progress.total);
      });
      return job(station);
    });
  } finally {
    await station.close();
  }
}

export interface ProjectOptions {
  create?: boolean;
  /** Whom the command acts as, by name; by default whoever the window had last. */
  reader?: string;
}

/** The same, with a project open. */
export function withProject<T>(
  label: string,
  folder: string,
  { create, reader: name }: ProjectOptions,
  job: (station: Workstation) => Promise<T>,
): Promise<T> {
  return withStation(label, async (station) => {
    await station.call(create ? 'createProject' : 'openProject', undefined, [folder]);
    if (name) {
      const reader = station.project.readers.named(name);
      if (!reader) throw new UserError(`This project has no reader named ${name}.`);
      station.reader = reader;
    }
    return job(station);
  });
}
