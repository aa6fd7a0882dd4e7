import { FlaskConical, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { NOT_A_DEVICE } from '../app/about-dialog.tsx';
import { Logo } from '../app/logo.tsx';
import { StatusBar } from '../app/status-bar.tsx';
import { runCommand } from '../commands/registry.ts';
import { CommandButton } from '../controls/command-button.tsx';
import { RecentProjects } from './recent-projects.tsx';
import styles from './welcome.module.css';

export function WelcomeScreen(): ReactNode {
  return (
    <>
      <main className={styles.welcome}>
        <header>
          <Logo size={56} />
          <div>
            <h1>Pecline</h1>
            <p>The pectoral muscle, outlined for you. One key for a good case, two clicks for a bad one.</p>
          </div>
        </header>
        <div className={styles.choices}>
          <button type="button" onClick={() => runCommand('open-folder')}>
            <FolderOpen />
            <strong>Open a folder of mammograms</strong>
            <span>DICOM, PNG, TIFF or zip. Or drop them anywhere on this window.</span>
          </button>
          <button type="button" onClick={() => runCommand('phantoms')}>
            <FlaskConical />
            <strong>Try it on phantoms</strong>
            <span>Synthetic mammograms, made on the spot. No patient data needed.</span>
          </button>
        </div>
        <div className={styles.more}>
          <CommandButton id="add-files" variant="quiet">
            Open files
          </CommandButton>
          <CommandButton id="open-project" variant="quiet">
            Open a project
          </CommandButton>
          <CommandButton id="new-project" variant="quiet">
            New project
          </CommandButton>
          <CommandButton id="restore" variant="quiet">
            Restore a backup
          </CommandButton>
        </div>
        <RecentProjects />
        <footer>Everything stays on this machine. {NOT_A_DEVICE}</footer>
      </main>
      <StatusBar />
    </>
  );
}
