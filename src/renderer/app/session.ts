import { create } from 'zustand';
import type { EngineState } from '#shared/contract/engine.ts';
import type { ProjectSummary, TaskProgress } from '#shared/contract/project.ts';
import { call, subscribe } from '../bridge.ts';
import { notify } from './notices.ts';

interface Session {
  /** Undefined until main has said whether one is open. */
  project?: ProjectSummary | null;
  engine: EngineState;
  task: TaskProgress | null;
  predictionsWaiting: number;
}

/** What main last said about the project, the engine and the work in hand. */
export const useSession = create<Session>(() => ({
  engine: { phase: 'starting' },
  task: null,
  predictionsWaiting: 0,
}));

/** For components that are only shown while a project is open. */
export function useProject(): ProjectSummary {
  return useSession(({ project }) => project!);
}

export async function followSession(): Promise<void> {
  subscribe('projectChanged', (project) => useSession.setState({ project }));
  subscribe('engineState', (engine) => useSession.setState({ engine }));
  subscribe('progress', (task) => useSession.setState({ task }));
  subscribe('predictionsWaiting', (predictionsWaiting) => useSession.setState({ predictionsWaiting }));
  subscribe('failed', (cause) => notify(cause, 'error'));
  useSession.setState({ project: await call('project') });
  useSession.setState({ engine: await call('engineState') });
}
