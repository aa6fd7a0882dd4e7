import {
  Archive,
  BrainCircuit,
  GitCompareArrows,
  LayoutGrid,
  type LucideIcon,
  Network,
  ScanLine,
  Users,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { PacsScreen } from '../exchange/pacs-screen.tsx';
import { GridScreen } from '../grid/grid-screen.tsx';
import { ModelsScreen } from '../models/models-screen.tsx';
import { ProjectScreen } from '../project/project-screen.tsx';
import { AgreementScreen } from '../readers/agreement-screen.tsx';
import { ReadersScreen } from '../readers/readers-screen.tsx';
import { ReadScreen } from '../worklist/read-screen.tsx';

interface Screen {
  id: string;
  label: string;
  icon: LucideIcon;
  Content: ComponentType;
}

/** The tabs of an open project. Each gets Ctrl and its place in this list as a key. */
export const SCREENS: Screen[] = [
  { id: 'read', label: 'Read', icon: ScanLine, Content: ReadScreen },
  { id: 'grid', label: 'Grid', icon: LayoutGrid, Content: GridScreen },
  { id: 'readers', label: 'Readers', icon: Users, Content: ReadersScreen },
  { id: 'agreement', label: 'Agreement', icon: GitCompareArrows, Content: AgreementScreen },
  { id: 'pacs', label: 'PACS', icon: Network, Content: PacsScreen },
  { id: 'models', label: 'Models', icon: BrainCircuit, Content: ModelsScreen },
  { id: 'project', label: 'Project', icon: Archive, Content: ProjectScreen },
];
