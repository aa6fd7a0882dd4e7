import { type ReactNode, useState } from 'react';
import type { PurgeReason } from '#shared/contract/project.ts';
import { counted } from '#shared/counted.ts';
import { attempt, notify } from '../app/notices.ts';
import { useAnswer } from '../app/use-answer.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Facts } from '../controls/facts.tsx';
import { Field } from '../controls/field.tsx';
import { Select } from '../controls/select.tsx';
import { titleOf } from '../worklist/row-words.ts';
import { refreshWorklist, useWorklist } from '../worklist/worklist-store.ts';

const REASONS: Record<PurgeReason, string> = {
  'wrong-import': 'Imported by mistake',
  'consent-withdrawn': 'Consent withdrawn: never import again',
};
const CONFIRMATION = 'purge';

export function PurgeDialog({ imageId, onClose }: { imageId: string; onClose: () => void }): ReactNode {
  const scope = useAnswer('purgeScope', { imageId });
  const shown = useAnswer('case', { imageId });
  const patient = shown && titleOf({ ...shown.facts, ...shown }, false).title;
  const [reason, setReason] = useState<PurgeReason>('wrong-import');
  const [typed, setTyped] = useState('');

  const purge = async (): Promise<void> => {
    const { images, revisions } = await call('purgePatient', { imageId, reason });
    onClose();
    useWorklist.setState({ openId: null, place: 0, trail: [] });
    await refreshWorklist();
    notify(`Purged ${counted(images, 'image')} and ${counted(revisions, 'label')}.`);
  };
  return (
    <Dialog
      title="Purge this patient"
      onClose={onClose}
      onSubmit={() => void attempt(purge)}
      actions={
        <Button
          type="submit"
          variant="danger"
          disabled={!scope || typed.trim().toLowerCase() !== CONFIRMATION}
        >
          Purge for good
        </Button>
      }
    >
      {shown && <Facts of={{ Patient: patient, Id: shown.facts.patientId ?? 'None recorded' }} />}
      <p>
        This removes{' '}
        {scope ? `${counted(scope.images, 'image')} and ${counted(scope.revisions, 'label')}` : '…'} from the
        project, and cannot be undone. The audit trail records it, and models trained on them are marked.
        Backups, bundles and exports made earlier still hold them.
      </p>
      <Field label="Why">
        <Select value={reason} options={REASONS} onChange={setReason} />
      </Field>
      <Field label={`Type “${CONFIRMATION}” to confirm`}>
        <input value={typed} onChange={(event) => setTyped(event.target.value)} />
      </Field>
    </Dialog>
  );
}
