import { create } from 'zustand';
import type { MenuName } from '#shared/contract/menu.ts';
import { attempt } from '../app/notices.ts';

/** Something that a user can do. One entry gives its key, its tooltip, its menu item and its line on the `?` sheet. */
export interface Command {
  id: string;
  label: string;
  /** In tinykeys' notation, such as `$mod+Shift+z` or `[Shift]+?`. The first is the one shown. */
  keys?: string[];
  enabled?: boolean;
  /** Whether holding the key runs it again and again. */
  repeats?: boolean;
  /** A failure, thrown or rejected, is shown as a notice. */
  run: () => unknown;
}

export interface RegisteredCommand extends Command {
  menu: MenuName;
}

/** The commands of everything on screen, oldest first. */
export const useRegistry = create<RegisteredCommand[]>(() => []);

/** Returns the function that removes them. */
export function register(added: RegisteredCommand[]): () => void {
  useRegistry.setState((commands) => [...commands, ...added], true);
  return () => useRegistry.setState((commands) => commands.filter((each) => !added.includes(each)), true);
}

export function runCommand(id: string): void {
  const command = useRegistry.getState().findLast((each) => each.id === id);
  if (command && command.enabled !== false) void attempt(command.run);
}
