import type { ReactNode } from 'react';
import type { Label } from '#shared/contract/label.ts';
import { useAnswer } from '../app/use-answer.ts';
import { formatTime } from '../app/format-time.ts';
import { usePrivacy } from '../app/privacy.ts';
import { runCommand } from '../commands/registry.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Hint } from '../controls/field.tsx';
import { FINDINGS, METHODS } from '../review/words.ts';
import { Thumbnail } from '../worklist/thumbnail.tsx';
import styles from './readers.module.css';
import { useIsLead } from './roles.ts';

function describe(label: Label): string {
  const parts = [
    label.kind === 'adjudication' && 'Adjudication',
    `${FINDINGS[label.finding]}: ${METHODS[label.method]}`,
    label.secondOpinion && 'Second opinion wanted',
    label.leaveOut && `Left out of training (${label.leaveOut})`,
    label.seconds !== null && `${label.seconds.toFixed(1)} s`,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function HistoryDialog({ imageId, onClose }: { imageId: string; onClose: () => void }): ReactNode {
  const labels = useAnswer('history', { imageId }, 'caseChanged');
  const shown = useAnswer('case', { imageId }, 'caseChanged');
  const { hideNames } = usePrivacy();
  const isLead = useIsLead();
  // Not `CommandButton`s: the focused one's tooltip would lie unseen under the dialog, and take the first Escape.
  const actions = (
    <>
      <Button disabled={!isLead} onClick={() => runCommand('purge')} variant="danger">
        Purge this patient…
      </Button>
      <Button disabled={!isLead} onClick={() => runCommand('another-read')}>
        Ask for another read
      </Button>
    </>
  );
  return (
    <Dialog title="History" width={560} onClose={onClose} actions={actions}>
      {labels?.length === 0 && <p>No signed label to show yet.</p>}
      {shown?.hidden.others && (
        <Hint>This is a blind read: other readers’ labels are hidden until you sign.</Hint>
      )}
      {shown &&
        labels?.map((label) => (
          <article key={label.id} className={styles.revision}>
            <Thumbnail
              row={{ id: imageId, width: shown.facts.width, height: shown.facts.height }}
              overlay={
                label.finding === 'segmented'
                  ? { source: 'label', outline: label.outline, band: null, modelId: null }
                  : null
              }
            />
            <div>
              <h3>{label.readerName}</h3>
              <p>{describe(label)}</p>
              {label.note && <blockquote>{label.note}</blockquote>}
              <Hint>
                {formatTime(label.signedAt)}
                {label.modelId && ` · from model ${label.modelId}`}
                {label.origin && !hideNames && ` · from ${label.origin.name}`}
              </Hint>
            </div>
          </article>
        ))}
    </Dialog>
  );
}
