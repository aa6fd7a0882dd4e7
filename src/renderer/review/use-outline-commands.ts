import { useCommands } from '../commands/use-commands.ts';
import { ARROWS } from '../viewer/arrows.ts';
import { flipsOf } from '../viewer/hanging.ts';
import { choicesOf } from './choices.ts';
import { type Desk, edit, travel } from './desk/desk.ts';
import { saysTheSame, wallOf } from './desk/drafts.ts';
import { nudge, removeMarkedPin } from './nudge.ts';
import { type Tool, useHand } from './preferences.ts';

const TOOLS: Record<Tool, [label: string, key: string]> = {
  pin: ['Pin the edge, or drag the line', 'p'],
  draw: ['Draw freehand', 'd'],
  tip: ['Set the lower tip', 't'],
  nipple: ['Place the nipple', 'n'],
  wall: ['Set the chest wall', 'Shift+t'],
  pan: ['Pan (or the middle button)', 'h'],
  window: ['Window and level (or the right button)', 'w'],
};

const ARROW_LABELS = {
  up: 'Move the marker, tip or nipple up',
  down: 'Move the marker, tip or nipple down',
  left: 'Pin the edge, or move the nipple, to the left',
  right: 'Pin the edge, or move the nipple, to the right',
};

/** `isReady` says that the desk holds the case that is asked for, and that its picture is on screen. */
export function useOutlineCommands(desk: Desk, isReady: boolean): void {
  const { draft, base, steps, step, shown, landmarks } = desk;
  const flips = flipsOf({ facts: shown.facts, wall: wallOf(draft, landmarks) });
  const choices = choicesOf(desk);
  const whenReady = (run: () => void) => () => isReady && run();

  useCommands('Edit', [
    {
      id: 'undo',
      label: 'Undo',
      keys: ['$mod+z'],
      enabled: step > 0,
      repeats: true,
      run: whenReady(() => travel(-1)),
    },
    {
      id: 'redo',
      label: 'Redo',
      keys: ['$mod+Shift+z', '$mod+y'],
      enabled: step < steps.length - 1,
      repeats: true,
      run: whenReady(() => travel(1)),
    },
    {
      id: 'remove-pin',
      label: 'Remove the pin (or right-click it)',
      keys: ['Delete', 'Backspace'],
      enabled: draft.finding === 'segmented' && draft.pins.length > 0,
      run: whenReady(removeMarkedPin),
    },
    {
      id: 'discard-draft',
      label: 'Discard the draft',
      keys: ['Shift+Delete', 'Shift+Backspace'],
      enabled: !saysTheSame(draft, base),
      run: whenReady(() => edit(() => base)),
    },
  ]);

  useCommands('Outline', [
    ...Object.entries(TOOLS).map(([tool, [label, key]]) => ({
      id: `tool-${tool}`,
      label,
      keys: [key],
      run: () => useHand.setState({ tool: tool as Tool }),
    })),
    ...choices.map(({ label, apply }, number) => ({
      id: `choose-${number}`,
      label,
      keys: number <= 9 ? [`Digit${number}`, `Numpad${number}`] : [],
      run: whenReady(() => edit(apply)),
    })),
    ...ARROWS.map(({ key, name, x, y }) => ({
      id: `nudge-${name}`,
      label: ARROW_LABELS[name],
      keys: [key],
      repeats: true,
      run: whenReady(() => nudge({ x: flips.across ? -x : x, y: flips.down ? -y : y })),
    })),
  ]);
}
