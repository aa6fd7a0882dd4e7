import './styles/base.css';
import './app/no-eval.ts';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { attempt } from './app/notices.ts';
import { followSession } from './app/session.ts';
import { listenForKeys } from './commands/keyboard.ts';
import { mirrorInMenus } from './commands/native-menus.ts';
import { followImports } from './project/import-report.tsx';

void attempt(followSession);
followImports();
listenForKeys();
mirrorInMenus();
createRoot(document.getElementById('root')!).render(<App />);
