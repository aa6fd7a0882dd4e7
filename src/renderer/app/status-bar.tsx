import type { ReactNode } from 'react';
import type { Backend, EngineState } from '#shared/contract/engine.ts';
import type { TaskProgress } from '#shared/contract/project.ts';
import { counted, formatCount } from '#shared/counted.ts';
import { call } from '../bridge.ts';
import { runCommand } from '../commands/registry.ts';
import styles from './app.module.css';
import { attempt } from './notices.ts';
import { useSession } from './session.ts';

const BACKENDS: Record<Backend, string> = { tensorflow: 'TensorFlow', webgpu: 'WebGPU', wasm: 'WebAssembly' };

const TASKS: Record<TaskProgress['task'], string> = {
  import: 'Importing',
  backup: 'Backing up',
  restore: 'Restoring',
  verify: 'Verifying',
  bundle: 'Bundling',
  merge: 'Merging',
  export: 'Exporting',
};

function describe(engine: EngineState): string {
  if (engine.phase === 'ready') return `${BACKENDS[engine.report.backend]} · ${engine.report.device}`;
  if (engine.phase === 'failed') return 'Engine stopped; you can still draw and sign';
  return engine.phase === 'starting' ? 'Starting the engine…' : 'Restarting the engine…';
}

/** `children` are what only an open project has to report. */
export function StatusBar({ children }: { children?: ReactNode }): ReactNode {
  const { engine, task, predictionsWaiting } = useSession();
  return (
    <footer className={styles.statusBar}>
      <button
        type="button"
        className={styles.engine}
        data-phase={engine.phase}
        onClick={() => runCommand('about')}
      >
        {describe(engine)}
      </button>
      {predictionsWaiting > 0 && <span>Outlining: {counted(predictionsWaiting, 'image')} to go</span>}
      {task && (
        <span className={styles.task}>
          {TASKS[task.task]} {formatCount(task.done)} of {formatCount(task.total)}
          <progress aria-label={TASKS[task.task]} value={task.done} max={task.total} />
          {task.task === 'import' && (
            <button type="button" onClick={() => attempt(() => call('cancelImport'))}>
              Stop
            </button>
          )}
        </span>
      )}
      {children}
      <span className={styles.disclaimer}>Research use only · not for diagnosis</span>
    </footer>
  );
}
