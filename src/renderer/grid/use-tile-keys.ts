import type { RefObject } from 'react';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { useCommands } from '../commands/use-commands.ts';
import { readCase } from '../worklist/stepping.ts';

/** The arrows move the focus from tile to tile. Space then ticks one, as it does any checkbox. */
export function useTileKeys(list: RefObject<HTMLElement | null>, rows: WorklistRow[], columns: number): void {
  const tiles = (): Element[] => [...(list.current?.children ?? [])];
  const focused = (): number => tiles().findIndex((tile) => tile.contains(document.activeElement));
  const moveBy = (step: number): void =>
    tiles()[focused() === -1 ? 0 : focused() + step]?.querySelector('button')?.focus({ focusVisible: true });

  const steps = { Left: -1, Right: 1, Up: -columns, Down: columns };
  useCommands('Go', [
    ...Object.entries(steps).map(([direction, step]) => ({
      id: `tile-${direction}`,
      label: `Move ${direction.toLowerCase()} a case`,
      keys: [`Arrow${direction}`],
      repeats: true,
      run: () => moveBy(step),
    })),
    {
      id: 'open-tile',
      label: 'Open the case in the viewer',
      keys: ['o'],
      run: () => focused() !== -1 && readCase(rows[focused()].id),
    },
  ]);
}
