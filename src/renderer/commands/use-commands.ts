import { useEffectEvent, useLayoutEffect } from 'react';
import type { MenuName } from '#shared/contract/menu.ts';
import { type Command, register } from './registry.ts';

/** Offers commands for as long as the component is mounted. The array may be written inline. */
export function useCommands(menu: MenuName, commands: Command[]): void {
  const runLatest = useEffectEvent((id: string) => commands.find((command) => command.id === id)?.run());
  // JSON drops `run`, so a new closure alone registers nothing anew.
  const description = JSON.stringify(commands);

  useLayoutEffect(() => {
    const described: Omit<Command, 'run'>[] = JSON.parse(description);
    return register(described.map((command) => ({ ...command, menu, run: () => runLatest(command.id) })));
  }, [menu, description]);
}
