import type { ReactNode } from 'react';
import type { QueuedSend, QueueSummary } from '#shared/contract/pacs.ts';
import { attempt } from '../app/notices.ts';
import { usePrivacy } from '../app/privacy.ts';
import { call } from '../bridge.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/page.tsx';
import styles from './exchange.module.css';

export function QueueSection({
  queue: { sent, waiting, failed, unsent },
}: {
  queue: QueueSummary;
}): ReactNode {
  const hideNames = usePrivacy((privacy) => privacy.hideNames);
  const actions = (
    <>
      <Button onClick={() => void attempt(() => call('retrySends'))}>Try again now</Button>
      <Button variant="danger" onClick={() => void attempt(() => call('discardSends'))}>
        Do not send
      </Button>
    </>
  );
  return (
    <Section
      title="Queue"
      description={`${sent} sent, ${waiting} waiting, ${failed} failed`}
      actions={unsent.length > 0 && actions}
    >
      {unsent.length > 0 && (
        <div className={styles.scrolling}>
          <table>
            <tbody>
              {unsent.map((send) => (
                <tr key={send.id}>
                  <td>
                    {send.format.toUpperCase()} {!hideNames && `of ${send.imageName} `}to {send.peer}
                    <p className={styles.muted}>{send.error}</p>
                  </td>
                  <td className={styles.actions}>
                    <SendState send={send} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Section>
  );
}

function SendState({ send: { dueAt, error } }: { send: QueuedSend }): ReactNode {
  if (dueAt === null) return <Badge tone="danger">Failed</Badge>;
  if (!error) return <Badge>Waiting</Badge>;
  return <Badge tone="doubt">Again at {new Date(dueAt).toLocaleTimeString()}</Badge>;
}
