import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type MenuItem, type MenuName, MENUS } from '#shared/contract/menu.ts';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };
const isMac = process.platform === 'darwin';

const BUILT_IN: Partial<Record<MenuName, MenuItemConstructorOptions[]>> = {
  File: isMac ? [] : [{ role: 'quit' }],
  Edit: [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }],
  View: [{ role: 'togglefullscreen' }],
};

/** Electron takes a lone `&` to mark the item's access key. */
const literal = (label: string): string => label.replaceAll('&', '&&');

export interface MenuContent {
  commands: MenuItem[];
  runCommand: (id: string) => void;
  recentProjects: { name: string; folder: string; open: () => void }[];
}

let shown = '';

/** Shows the renderer's commands as native menus. */
export function showMenus({ commands, runCommand, recentProjects }: MenuContent): void {
  // Building them closes an open menu, so it is done only for a change.
  const wanted = JSON.stringify([commands, recentProjects]);
  if (wanted === shown) return;
  shown = wanted;

  const openRecent: MenuItemConstructorOptions = {
    label: 'Open recent',
    enabled: recentProjects.length > 0,
    submenu: recentProjects.map(({ name, open }) => ({ label: literal(name), click: open })),
  };
  const itemFor = ({ id, label, accelerator, enabled }: MenuItem): MenuItemConstructorOptions => ({
    id,
    label: literal(label),
    enabled,
    accelerator: accelerator ?? undefined,
    // The renderer handles keys, since it knows when the user is typing.
    registerAccelerator: false,
    click: () => runCommand(id),
  });

  const menus = MENUS.flatMap((name) => {
    const sections = [
      commands.filter(({ menu }) => menu === name).map(itemFor),
      name === 'File' ? [openRecent] : [],
      BUILT_IN[name] ?? [],
    ].filter((section) => section.length > 0);
    const submenu = sections.flatMap((section) => [SEPARATOR, ...section]).slice(1);
    return submenu.length > 0 ? [{ label: isMac ? name : `&${name}`, submenu }] : [];
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus));
}
