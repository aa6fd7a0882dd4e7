import type { ReactNode } from 'react';
import type { Peer } from '#shared/contract/pacs.ts';
import { counted } from '#shared/counted.ts';
import { notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { useFormatChecks } from './format-checks.tsx';
import { usePeerChoice } from './peer-choice.tsx';
import { Problem, useAction } from '../controls/use-action.tsx';

interface SendCaseDialogProps {
  imageId: string;
  peers: Peer[];
  onClose: () => void;
}

export function SendCaseDialog({ imageId, peers, onClose }: SendCaseDialogProps): ReactNode {
  const [peer, peerField] = usePeerChoice('Send to', peers);
  const [formats, formatsField] = useFormatChecks();
  const sending = useAction(async () => {
    const queued = await call('sendResults', { imageId, peer, formats, results: 'signed' });
    notify(`Queued ${counted(queued, 'object')} for ${peer}.`);
    onClose();
  });
  return (
    <Dialog
      title="Send this case's final label"
      width={520}
      onClose={onClose}
      onSubmit={sending.run}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={formats.length === 0}>
            Send
          </Button>
        </>
      }
    >
      {peerField}
      {formatsField}
      <Problem>{sending.problem}</Problem>
    </Dialog>
  );
}
