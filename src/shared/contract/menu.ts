import { z } from 'zod';

/** The native menus, and the sections of the sheet of keys, in order. */
export const MENUS = ['File', 'Edit', 'View', 'Outline', 'Case', 'Go', 'Help'] as const;
export type MenuName = (typeof MENUS)[number];

export const menuItemSchema = z.object({
  id: z.string().max(100),
  menu: z.enum(MENUS),
  label: z.string().max(200),
  /** In Electron's notation. */
  accelerator: z.string().max(50).nullable(),
  enabled: z.boolean(),
});
export type MenuItem = z.infer<typeof menuItemSchema>;
