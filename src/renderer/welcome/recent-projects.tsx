import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecentProject } from '#shared/contract/calls/desktop.ts';
import { attempt } from '../app/notices.ts';
import { useAnswer } from '../app/use-answer.ts';
import { formatTime } from '../app/format-time.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import styles from './welcome.module.css';

export function RecentProjects(): ReactNode {
  const atFirst = useAnswer('recentProjects', undefined);
  const [afterForgetting, setAfterForgetting] = useState<RecentProject[]>();
  const projects = afterForgetting ?? atFirst;
  if (!projects?.length) return null;

  return (
    <section className={styles.recent}>
      <h2>Recent projects</h2>
      <ul>
        {projects.map(({ id, name, folder, openedAt }) => (
          <li key={id}>
            <button type="button" onClick={() => attempt(() => call('openRecent', { id }))}>
              <strong>{name}</strong>
              <span>{folder}</span>
              <time dateTime={openedAt}>{formatTime(openedAt)}</time>
            </button>
            <Button
              variant="quiet"
              icon={X}
              aria-label={`Take ${name} off this list`}
              onClick={() => attempt(() => call('forgetRecent', { id }).then(setAfterForgetting))}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
