import type { ImportReport, ProjectSummary } from '../project.ts';
import { nothing, returns } from './call.ts';

export const projectCalls = {
  project: { args: nothing, result: returns<ProjectSummary | null>() },
  /** Opens it instead if the folder is a project already. */
  createProject: {
    args: nothing,
    result: returns<ProjectSummary>(),
    asks: [{ kind: 'new-folder', title: 'New project' }],
  },
  openProject: {
    args: nothing,
    result: returns<ProjectSummary>(),
    asks: [{ kind: 'folder', title: 'Open a project' }],
  },
  closeProject: { args: nothing, result: nothing },
  importImages: {
    args: nothing,
    result: returns<ImportReport>(),
    asks: [{ kind: 'sources', title: 'Import mammograms' }],
  },
  /** What is in by then stays in. */
  cancelImport: { args: nothing, result: nothing },
} as const;
