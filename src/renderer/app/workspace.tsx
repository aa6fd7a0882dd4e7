import { type ReactNode, useLayoutEffect } from 'react';
import { useCommands } from '../commands/use-commands.ts';
import { ExchangeCommands } from '../exchange/exchange-commands.tsx';
import { PacsStatus } from '../exchange/pacs-status.tsx';
import { useGrid } from '../grid/grid-store.ts';
import { RetrainingStatus } from '../models/retraining-status.tsx';
import { followWorklist } from '../worklist/worklist-store.ts';
import styles from './app.module.css';
import { ErrorBoundary } from './error-boundary.tsx';
import { showScreen, useScreen } from './navigation.ts';
import { SCREENS } from './screens.ts';
import { useSession } from './session.ts';
import { StatusBar } from './status-bar.tsx';
import { TopBar } from './top-bar.tsx';

/** An open project, as one reader sees it. */
export function Workspace(): ReactNode {
  const screenId = useScreen();
  const { label, Content } = SCREENS.find(({ id }) => id === screenId) ?? SCREENS[0];

  useLayoutEffect(() => {
    showScreen('read');
    useGrid.setState(useGrid.getInitialState());
    return followWorklist(useSession.getState().project?.lastImageId ?? null);
  }, []);
  useCommands(
    'Go',
    SCREENS.map((screen, i) => ({
      id: `screen.${screen.id}`,
      label: screen.label,
      keys: [`$mod+Digit${i + 1}`],
      run: () => showScreen(screen.id),
    })),
  );

  return (
    <>
      <TopBar />
      <main className={styles.screen} aria-label={label}>
        <ErrorBoundary key={screenId}>
          <Content />
        </ErrorBoundary>
      </main>
      <StatusBar>
        <PacsStatus />
        <RetrainingStatus />
      </StatusBar>
      <ExchangeCommands />
    </>
  );
}
