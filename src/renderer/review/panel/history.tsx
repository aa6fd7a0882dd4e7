import { History as HistoryIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAnswer } from '../../app/use-answer.ts';
import { useCommands } from '../../commands/use-commands.ts';
import { Button } from '../../controls/button.tsx';
import { CommandButton } from '../../controls/command-button.tsx';
import { Dialog } from '../../controls/dialog.tsx';
import { Hint } from '../../controls/field.tsx';
import { edit } from '../desk/desk.ts';
import { draftOf } from '../desk/drafts.ts';
import { FINDINGS, METHODS } from '../words.ts';

function HistoryDialog({ imageId, onClose }: { imageId: string; onClose: () => void }): ReactNode {
  const revisions = useAnswer('history', { imageId }, 'caseChanged');
  return (
    <Dialog title="History of this image" width={680} onClose={onClose}>
      {revisions?.length === 0 && (
        <p>No signed label to show yet. Each one will be listed here, and none is ever changed.</p>
      )}
      <table>
        <tbody>
          {revisions?.map((revision) => (
            <tr key={revision.id}>
              <td>
                {revision.readerName}
                <Hint>{new Date(revision.signedAt).toLocaleString()}</Hint>
              </td>
              <td>
                {revision.kind === 'adjudication' && 'Adjudication. '}
                {FINDINGS[revision.finding]}: {METHODS[revision.method]}
                {revision.seconds !== null && `, ${Math.round(revision.seconds)} s`}
                <Hint>{revision.note}</Hint>
              </td>
              <td>
                <Button
                  onClick={() => {
                    edit((_, { shown }) => draftOf(revision, shown.facts.height));
                    onClose();
                  }}
                >
                  Open as a draft
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

export function History({ imageId }: { imageId: string }): ReactNode {
  const [openOn, setOpenOn] = useState<string | null>(null);
  useCommands('Case', [
    { id: 'history', label: 'History of this image', keys: ['y'], run: () => setOpenOn(imageId) },
  ]);
  return (
    <>
      <CommandButton id="history" icon={HistoryIcon} />
      {openOn === imageId && <HistoryDialog imageId={imageId} onClose={() => setOpenOn(null)} />}
    </>
  );
}
