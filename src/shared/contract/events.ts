import type { z } from 'zod';
import { nothing, returns } from './calls/call.ts';
import type { EngineState } from './engine.ts';
import type { ProjectSummary, TaskProgress } from './project.ts';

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
};
export type EventName = keyof typeof events;
export type EventPayload<Name extends EventName> = z.output<(typeof events)[Name]>;
