import type { TaskProgress } from '#shared/contract/project.ts';
import { UserError } from '#shared/user-error.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { withProgress } from './report.ts';

/** Lends a command a workstation, and shows its tasks' progress under `label`, if it has one. */
export async function withStation<T>(label: string, job: (station: Workstation) => Promise<T>): Promise<T> {
  const { Workstation } = await import('#workstation/workstation.ts');
  const station = new Workstation();
  try {
    return await withProgress(label, (show) => {
      station.subscribe((event, payload) => {
        const progress = event === 'progress' ? (payload as TaskProgress | null) : null;
        if (label && progress?.total) show(progress.done, progress.total);
      });
      return job(station);
    });
  } finally {
    await station.close();
  }
}

export interface ProjectOptions {
  create?: boolean;
  /** Whom the command acts as, by name; by default a lead, so that no script depends on who used the window last. */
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
    const { readers } = station.project;
    const lead = [station.reader, ...readers.all()].find(({ role }) => role === 'lead');
    const reader = name ? readers.named(name) : (lead ?? station.reader);
    if (!reader)
      throw new UserError(`This project has no reader named ${name}. Add one with pecline readers.`);
    station.reader = reader;
    return job(station);
  });
}

/** Has the model segment what awaits it, now and from now on. */
export async function startPredicting(station: Workstation): Promise<void> {
  const { Predictor } = await import('#workstation/predictor.ts');
  station.predictions.use((onState, modelPath) => new Predictor({ onState, modelPath }));
}

export async function predictAll(station: Workstation): Promise<void> {
  await withProgress('Segmenting', async (show) => {
    let total = 0;
    const unsubscribe = station.subscribe((event, waiting) => {
      if (event !== 'predictionsWaiting') return;
      total = Math.max(total, Number(waiting));
      if (total > 0) show(total - Number(waiting), total);
    });
    await startPredicting(station);
    await station.predictions.settled().finally(unsubscribe);
  });
}
