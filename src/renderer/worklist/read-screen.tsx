import { ChevronDown, ChevronUp, History, PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { ErrorBoundary } from '../app/error-boundary.tsx';
import { attempt } from '../app/notices.ts';
import { useCommands } from '../commands/use-commands.ts';
import { CommandButton } from '../controls/command-button.tsx';
import { CaseCommands } from '../readers/case-commands.tsx';
import { ReviewScreen } from '../review/review-screen.tsx';
import { NoCase } from './no-case.tsx';
import { casesAhead, moveOn, openCase, openNext, openPrevious } from './stepping.ts';
import { WorklistRail } from './worklist-rail.tsx';
import { useWorklist } from './worklist-store.ts';
import styles from './worklist.module.css';

const CASES_FETCHED_AHEAD = 2;

/** The worklist beside the case that is being read. */
export function ReadScreen(): ReactNode {
  const openId = useWorklist((list) => list.openId);
  const upcoming = useWorklist(
    useShallow((list) =>
      casesAhead(list)
        .slice(0, CASES_FETCHED_AHEAD)
        .map(([, row]) => row.id),
    ),
  );
  const [showsRail, setShowsRail] = useState(true);
  const [searchRequests, setSearchRequests] = useState(0);

  const showRail = (shown: boolean, requests: number): void => {
    setShowsRail(shown);
    setSearchRequests(requests);
  };
  useCommands('Go', [
    { id: 'next-case', label: 'Next case', keys: ['j', 'PageDown'], repeats: true, run: openNext },
    { id: 'previous-case', label: 'Previous case', keys: ['k', 'PageUp'], repeats: true, run: openPrevious },
    {
      id: 'search',
      label: 'Search',
      keys: ['[Shift]+/', '$mod+f'],
      run: () => showRail(true, searchRequests + 1),
    },
  ]);
  useCommands('View', [
    {
      id: 'rail',
      label: showsRail ? 'Hide the worklist' : 'Show the worklist',
      keys: ['\\', '$mod+b'],
      run: () => showRail(!showsRail, 0),
    },
  ]);

  return (
    <>
      {showsRail ? (
        <WorklistRail searchRequests={searchRequests}>
          <CommandButton id="history" icon={History} />
          <CommandButton id="rail" icon={PanelLeftClose} />
        </WorklistRail>
      ) : (
        <aside className={styles.strip} aria-label="Worklist">
          <CommandButton id="previous-case" icon={ChevronUp} />
          <CommandButton id="next-case" icon={ChevronDown} />
          <CommandButton id="rail" icon={PanelLeftOpen} />
        </aside>
      )}
      <div className={styles.stage}>
        <ErrorBoundary>
          {openId ? (
            <ReviewScreen
              imageId={openId}
              upcoming={upcoming}
              onNext={() => void attempt(moveOn)}
              onOpen={openCase}
            />
          ) : (
            <NoCase />
          )}
        </ErrorBoundary>
      </div>
      <CaseCommands imageId={openId} />
    </>
  );
}
