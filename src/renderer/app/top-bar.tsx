import { CircleHelp, Eye, EyeOff, FolderOutput, FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../controls/command-button.tsx';
import { ReaderSwitcher } from '../readers/reader-switcher.tsx';
import styles from './app.module.css';
import { Logo } from './logo.tsx';
import { useScreen } from './navigation.ts';
import { usePrivacy } from './privacy.ts';
import { SCREENS } from './screens.ts';
import { useProject } from './session.ts';

export function TopBar(): ReactNode {
  const project = useProject();
  const screenId = useScreen();
  const { hideNames } = usePrivacy();
  return (
    <header className={styles.topBar}>
      <div className={styles.projectName}>
        <Logo size={22} />
        <span>{hideNames ? 'Pecline' : project.name}</span>
      </div>
      <nav aria-label="Screens">
        {SCREENS.map(({ id, label, icon }) => (
          <CommandButton key={id} id={`screen.${id}`} variant="quiet" icon={icon} pressed={id === screenId}>
            {label}
          </CommandButton>
        ))}
      </nav>
      <CommandButton id="add-folder" icon={FolderPlus} />
      <CommandButton id="export" icon={FolderOutput} />
      <CommandButton id="hide-names" icon={hideNames ? EyeOff : Eye} pressed={hideNames} />
      <CommandButton id="keys" icon={CircleHelp} />
      <ReaderSwitcher />
    </header>
  );
}
