import { z } from 'zod';
import { menuItemSchema } from '../menu.ts';
import { nothing, returns } from './call.ts';

export interface RecentProject {
  id: string;
  name: string;
  /** For display only. */
  folder: string;
  openedAt: string;
}

const oneRecentSchema = z.object({ id: z.string().max(64) });

/** The calls that the window's own process answers. An import that they start ends in `imported`. */
export const desktopCalls = {
  /** Asks for images, and adds them to the open project or to one that is made for them. */
  chooseImages: {
    args: z.object({ from: z.enum(['folder', 'files']), into: z.enum(['open-project', 'own-project']) }),
    result: nothing,
  },
  openPhantoms: { args: nothing, result: nothing },
  recentProjects: { args: nothing, result: returns<RecentProject[]>() },
  openRecent: { args: oneRecentSchema, result: nothing },
  /** Takes it off the list, and leaves the project as it is. */
  forgetRecent: { args: oneRecentSchema, result: returns<RecentProject[]>() },
  showMenus: { args: z.array(menuItemSchema).max(500), result: nothing },
} as const;
export type DesktopCall = keyof typeof desktopCalls;
