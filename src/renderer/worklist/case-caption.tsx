import type { ReactNode } from 'react';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { usePrivacy } from '../app/privacy.ts';
import { type Status, statusOf, titleOf, viewOf } from './row-words.ts';
import styles from './worklist.module.css';

export function CaseCaption({
  row,
  status = statusOf(row),
}: {
  row: WorklistRow;
  status?: Status;
}): ReactNode {
  const { title, detail } = titleOf(row, usePrivacy().hideNames);
  return (
    <div className={styles.caption}>
      <strong>{title}</strong>
      <span>
        <span className={styles.view}>{viewOf(row)}</span> {detail}
      </span>
      <span className={styles.status} data-tone={status.tone} title={status.text}>
        {status.text}
      </span>
    </div>
  );
}
