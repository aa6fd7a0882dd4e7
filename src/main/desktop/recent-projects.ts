import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { RecentProject } from '#shared/contract/calls/desktop.ts';
import type { ProjectSummary } from '#shared/contract/project.ts';
import { userFile } from './user-file.ts';

const MOST_KEPT = 8;

const list = userFile<RecentProject[]>(
  'recent-projects.json',
  z.array(z.object({ id: z.string(), name: z.string(), folder: z.string(), openedAt: z.string() })),
);
const known = (): RecentProject[] => list.read() ?? [];

/** Newest first. One on a disk that is unplugged is left out until it is back. */
export function recentProjects(): RecentProject[] {
  return known().filter(({ folder }) => existsSync(folder));
}

export function rememberProject({ name, folder }: ProjectSummary): void {
  const { same, others = [] } = Object.groupBy(known(), (each) =>
    each.folder === folder ? 'same' : 'others',
  );
  const id = same?.[0].id ?? randomUUID();
  list.write([{ id, name, folder, openedAt: new Date().toISOString() }, ...others].slice(0, MOST_KEPT));
}

export function forgetProject(id: string): void {
  list.write(known().filter((project) => project.id !== id));
}
