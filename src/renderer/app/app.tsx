import { Tooltip } from 'radix-ui';
import { type ReactNode, useEffect } from 'react';
import { ImportReportDialog } from '../project/import-report.tsx';
import { WelcomeScreen } from '../welcome/welcome-screen.tsx';
import { AppCommands } from './app-commands.tsx';
import styles from './app.module.css';
import { DropTarget } from './drop-target.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { NoticeList } from './notice-list.tsx';
import { usePrivacy } from './privacy.ts';
import { useSession } from './session.ts';
import { Workspace } from './workspace.tsx';

export function App(): ReactNode {
  const project = useSession((session) => session.project);
  const { hideNames } = usePrivacy();
  useEffect(() => {
    document.title = project && !hideNames ? `${project.name} – Pecline` : 'Pecline';
  }, [project, hideNames]);

  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <div className={styles.app}>
        <AppCommands />
        <ErrorBoundary key={project?.folder}>
          {project === null && <WelcomeScreen />}
          {/* Another reader starts afresh, so that nothing a blind read hides is left on screen. */}
          {project && <Workspace key={`${project.folder} ${project.reader.id}`} />}
        </ErrorBoundary>
        <ImportReportDialog />
        <DropTarget />
        <NoticeList />
      </div>
    </Tooltip.Provider>
  );
}
