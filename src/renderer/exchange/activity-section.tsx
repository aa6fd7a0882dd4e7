import type { ReactNode } from 'react';
import type { Activity } from '#shared/contract/pacs.ts';
import { usePrivacy } from '../app/privacy.ts';
import { Section } from '../controls/page.tsx';
import styles from './exchange.module.css';

export function ActivitySection({ activity }: { activity: Activity[] }): ReactNode {
  const hideNames = usePrivacy((privacy) => privacy.hideNames);
  return (
    <Section title="Activity" description="Since this project was opened, latest first.">
      <div className={styles.scrolling}>
        <table>
          <tbody>
            {activity.toReversed().map(({ number, at, text, isProblem, file }) => (
              <tr key={number}>
                <td className={isProblem ? styles.problem : undefined}>
                  {text}
                  {!hideNames && <p className={styles.muted}>{file}</p>}
                </td>
                <td className={styles.actions}>{new Date(at).toLocaleTimeString()}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
