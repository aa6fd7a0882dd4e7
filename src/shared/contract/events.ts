import type { z } from 'zod';
import { nothing, returns } from './calls/call.ts';
import type { EngineState } from './engine.ts';
import type { RetrainingProgress } from './models.ts';
import type { Activity } from './pacs.ts';
import type { ImportReport, MergeReport, ProjectSummary, TaskProgress } from './project.ts';

/** Everything that main streams to the renderer. */
export const events = {
  /** A project opened or closed, or its reader, readers or protocol changed: ask again for everything. */
  projectChanged: returns<ProjectSummary | null>(),
  /** Rows, order or counts may differ, whoever changed them. At most a few a second. */
  worklistChanged: nothing,
  /** Its prediction, labels or view changed. Null is any case: a merge, a purge or another process. */
  caseChanged: returns<{ imageId: string | null }>(),
  /** Null once the task has ended. */
  progress: returns<TaskProgress | null>(),
  /** How many images still await the current model. */
  predictionsWaiting: returns<number>(),
  engineState: returns<EngineState>(),
  /** The versions, the current model or the state of retraining may differ. */
  modelsChanged: nothing,
  retrainingProgress: returns<RetrainingProgress>(),
  /** Its settings, queue or activity. At most a few a second. */
  pacsChanged: nothing,
  pacsActivity: returns<Activity>(),
  /** The id of the command that was chosen in a native menu. */
  menuChosen: returns<string>(),
  /** How opening paths ended, which a drop or the command line can begin without a call. */
  imported: returns<ImportReport>(),
  merged: returns<MergeReport>(),
  /** A failure that no call is waiting to hear of. */
  failed: returns<string>(),
};
export type EventName = keyof typeof events;
export type EventPayload<Name extends EventName> = z.output<(typeof events)[Name]>;
