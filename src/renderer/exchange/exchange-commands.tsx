import { type ReactNode, useState } from 'react';
import { useScreen } from '../app/navigation.ts';
import { useAnswer } from '../app/use-answer.ts';
import { useCommands } from '../commands/use-commands.ts';
import { useIsLead } from '../readers/roles.ts';
import { useWorklist } from '../worklist/worklist-store.ts';
import { ExportDialog } from './export-dialog.tsx';
import { SendCaseDialog } from './send-case-dialog.tsx';

/** The ways in which results leave an open project, and their dialogs. */
export function ExchangeCommands(): ReactNode {
  const peers = useAnswer('pacsState', undefined, 'pacsChanged')?.settings.peers ?? [];
  const isLead = useIsLead();
  const isReading = useScreen() === 'read';
  const openId = useWorklist((list) => list.openId);
  const [isExporting, setExporting] = useState(false);
  const [sending, setSending] = useState<string | null>(null);

  useCommands('File', [
    {
      id: 'export',
      label: 'Export results…',
      keys: ['$mod+e'],
      enabled: isLead,
      run: () => setExporting(true),
    },
  ]);
  useCommands('Case', [
    {
      id: 'send-case',
      label: 'Send to the PACS…',
      keys: ['$mod+Shift+e'],
      enabled: isReading && openId !== null && peers.length > 0,
      run: () => setSending(openId),
    },
  ]);

  if (isExporting) return <ExportDialog onClose={() => setExporting(false)} />;
  if (!sending || peers.length === 0) return null;
  return <SendCaseDialog imageId={sending} peers={peers} onClose={() => setSending(null)} />;
}
