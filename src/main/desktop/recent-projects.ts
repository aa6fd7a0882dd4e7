import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import type { RecentProject } from '#shared/contract/calls/desktop.ts';
import type { ProjectSummary } from '#shared/contract/project.ts';

const MOST_KEPT = 8;
const listSchema = z.array(
  z.object({ id: z.string(), name: z.string(), folder: z.string(), openedAt: z.string() }),
);

const listPath = (): string => join(app.getPath('userData'), 'recent-projects.json');

// The list is a convenience: a damaged one, or a full disk, must never keep a project from opening.
function read(): RecentProject[] {
  try {
    return listSchema.parse(JSON.parse(readFileSync(listPath(), 'utf8')));
  } catch {
    return [];
  }
}

function write(projects: RecentProject[]): void {
  try {
    writeFileSync(`${listPath()}.new`, JSON.stringify(projects), { mode: 0o600 });
    renameSync(`${listPath()}.new`, listPath());
  } catch {
    console.error('The list of recent projects could not be saved.');
  }
}

/** Newest first. One on a disk that is unplugged is left out until it is back. */
export function recentProjects(): RecentProject[] {
  return read().filter(({ folder }) => existsSync(folder));
}

export function rememberProject({ name, folder }: ProjectSummary): void {
  const known = read();
  const id = known.find((project) => project.folder === folder)?.id ?? randomUUID();
  const others = known.filter((project) => project.id !== id);
  write([{ id, name, folder, openedAt: new Date().toISOString() }, ...others].slice(0, MOST_KEPT));
}

export function forgetProject(id: string): void {
  write(read().filter((project) => project.id !== id));
}
