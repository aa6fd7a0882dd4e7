import { type ReactNode, useState } from 'react';
import { call } from '../bridge.ts';
import { KeySheet } from '../commands/key-sheet.tsx';
import { useCommands } from '../commands/use-commands.ts';
import { useImportReport } from '../project/import-report.tsx';
import { AboutDialog } from './about-dialog.tsx';
import { usePrivacy } from './privacy.ts';
import { useSession } from './session.ts';

/** The commands that every screen has, and their dialogs. */
export function AppCommands(): ReactNode {
  const isOpen = useSession(({ project }) => Boolean(project));
  const hasReport = useImportReport(({ report }) => report !== null);
  const { hideNames } = usePrivacy();
  const [dialog, setDialog] = useState<'keys' | 'about' | null>(null);

  useCommands('File', [
    {
      id: 'open-folder',
      label: 'Open a folder of images…',
      keys: ['$mod+o'],
      run: () => call('chooseImages', { from: 'folder', into: 'own-project' }),
    },
    {
      id: 'add-folder',
      label: 'Add a folder to this project…',
      keys: ['$mod+i'],
      enabled: isOpen,
      run: () => call('chooseImages', { from: 'folder', into: 'open-project' }),
    },
    {
      id: 'add-files',
      label: isOpen ? 'Add files to this project…' : 'Open files…',
      keys: ['$mod+Shift+i'],
      run: () => call('chooseImages', { from: 'files', into: 'open-project' }),
    },
    {
      id: 'import-report',
      label: 'Last import report',
      enabled: hasReport,
      run: () => useImportReport.setState({ isShown: true }),
    },
    { id: 'new-project', label: 'New project…', keys: ['$mod+n'], run: () => call('createProject') },
    { id: 'open-project', label: 'Open a project…', keys: ['$mod+Shift+o'], run: () => call('openProject') },
    { id: 'restore', label: 'Restore a backup…', run: () => call('restoreProject') },
    {
      id: 'close-project',
      label: 'Close the project',
      keys: ['$mod+w'],
      enabled: isOpen,
      run: () => call('closeProject'),
    },
  ]);
  useCommands('View', [
    {
      id: 'hide-names',
      label: hideNames ? 'Show patient names' : 'Hide patient names',
      keys: ['$mod+Shift+p'],
      run: () => usePrivacy.setState({ hideNames: !hideNames }),
    },
  ]);
  useCommands('Help', [
    { id: 'keys', label: 'Keys', keys: ['[Shift]+?', 'F1'], run: () => setDialog('keys') },
    { id: 'phantoms', label: 'Try it on phantoms', run: () => call('openPhantoms') },
    { id: 'about', label: 'About Pecline and its engine', run: () => setDialog('about') },
  ]);

  const close = (): void => setDialog(null);
  return (
    <>
      {dialog === 'keys' && <KeySheet onClose={close} />}
      {dialog === 'about' && <AboutDialog onClose={close} />}
    </>
  );
}
