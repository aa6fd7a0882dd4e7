import type { ReactNode } from 'react';
import { attempt } from '../app/notices.ts';
import { useAnswer } from '../app/use-answer.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Page, Section } from '../controls/page.tsx';
import { ActivitySection } from './activity-section.tsx';
import { FindSection } from './find-section.tsx';
import { PeersSection } from './peers-section.tsx';
import { QueueSection } from './queue-section.tsx';
import { ReceiveSection } from './receive-section.tsx';
import { SendSection } from './send-section.tsx';
import { WatchSection } from './watch-section.tsx';

export function PacsScreen(): ReactNode {
  const state = useAnswer('pacsState', undefined, 'pacsChanged');
  if (!state) return null;
  const { settings, queue, activity } = state;
  const hasPeers = settings.peers.length > 0;
  return (
    <Page
      title="PACS"
      description="Pecline connects and listens only as it is told to here, while this project is open."
    >
      {state.paused && (
        <Section
          title="Paused"
          description="This project was moved or copied. Nothing listens, watches or sends until you confirm these settings."
          actions={
            <Button variant="primary" onClick={() => void attempt(() => call('configurePacs', {}))}>
              Use them here
            </Button>
          }
        />
      )}
      <PeersSection settings={settings} />
      {hasPeers && <FindSection state={state} />}
      {hasPeers && <SendSection settings={settings} />}
      {queue.waiting + queue.failed + queue.sent > 0 && <QueueSection queue={queue} />}
      <ReceiveSection state={state} />
      <WatchSection state={state} />
      {activity.length > 0 && <ActivitySection activity={activity} />}
    </Page>
  );
}
