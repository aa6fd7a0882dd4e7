import { call, subscribe } from '../bridge.ts';
import { accelerator } from './key-names.ts';
import { runCommand, useRegistry } from './registry.ts';

/** A change of case replaces many commands at once, and the menus can wait until it is drawn. */
const SETTLE_MS = 150;

export function mirrorInMenus(): void {
  let timer: number | undefined;
  const show = (): void => {
    const items = useRegistry.getState().map(({ id, menu, label, keys, enabled = true }) => {
      return { id, menu, label, enabled, accelerator: keys?.length ? accelerator(keys[0]) : null };
    });
    void call('showMenus', items);
  };
  useRegistry.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(show, SETTLE_MS);
  });
  subscribe('menuChosen', (id) => document.querySelector('dialog:modal') ?? runCommand(id));
}
