import { type ReactNode, useState } from 'react';
import { notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { useCommands } from '../commands/use-commands.ts';
import { PurgeDialog } from '../project/purge-dialog.tsx';
import { HistoryDialog } from './history-dialog.tsx';
import { useIsLead } from './roles.ts';

async function requestAnotherRead(imageId: string): Promise<void> {
  const { readsNeeded, label, others } = await call('case', { imageId });
  const reads = Math.max(readsNeeded, others.length + (label ? 1 : 0)) + 1;
  await call('requestReads', { imageId, reads });
  notify(`This image now needs ${reads} reads.`);
}

/** What can be done about the open case, besides reading it. */
export function CaseCommands({ imageId }: { imageId: string | null }): ReactNode {
  const mayManage = useIsLead() && imageId !== null;
  // A dialog keeps to the case that it was opened on.
  const [dialog, setDialog] = useState<{ kind: 'history' | 'purge'; imageId: string } | null>(null);
  const open = (kind: 'history' | 'purge') => (): void => setDialog(imageId ? { kind, imageId } : null);

  useCommands('Case', [
    {
      id: 'history',
      label: 'History…',
      keys: ['$mod+Shift+h'],
      enabled: imageId !== null,
      run: open('history'),
    },
    {
      id: 'another-read',
      label: 'Ask for another read',
      keys: ['$mod+Shift+a'],
      enabled: mayManage,
      run: () => imageId && requestAnotherRead(imageId),
    },
    {
      id: 'purge',
      label: 'Purge this patient…',
      keys: ['$mod+Shift+Delete'],
      enabled: mayManage,
      run: open('purge'),
    },
  ]);

  if (!dialog) return null;
  const Shown = dialog.kind === 'history' ? HistoryDialog : PurgeDialog;
  return <Shown imageId={dialog.imageId} onClose={() => setDialog(null)} />;
}
