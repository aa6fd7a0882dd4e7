import { matchKeybindingPress, parseKeybinding } from 'tinykeys';
import { runCommand, useRegistry } from './registry.ts';

const OVERLAYS = 'dialog, [role=dialog], [role=menu], option';
const TEXT_FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';
const EDITING_SHORTCUT = /^(?:[acvxyz]|Arrow\w+|Home|End|Backspace|Delete|Insert)$/i;

/** The keys that work a control reached by Tab. One that was clicked gives them up, so Enter still signs. */
const CONTROL_KEYS: [selector: string, keys: RegExp][] = [
  ['button, summary, select, input', /^ $/],
  ['button:not([role=checkbox]), summary, select, input', /^Enter$/],
  ['select, input, [role=listbox], [role=radio], [role=slider], [role=tab]', /^(?:Arrow\w+|Home|End)$/],
];

function belongsToTarget(event: KeyboardEvent, reachedByTab: boolean): boolean {
  const { target, key } = event;
  if (!(target instanceof Element)) return false;
  if (event.isComposing || target.closest(OVERLAYS) || document.querySelector('dialog:modal')) return true;
  if (target.matches(TEXT_FIELDS)) return !(event.ctrlKey || event.metaKey) || EDITING_SHORTCUT.test(key);
  return reachedByTab && CONTROL_KEYS.some(([selector, keys]) => target.matches(selector) && keys.test(key));
}

/** Runs the newest command that has the pressed key. */
export function listenForKeys(): void {
  // An attribute, so that the style sheet can ring the focus only for someone who is using Tab.
  const root = document.documentElement;
  window.addEventListener('pointerdown', () => root.removeAttribute('data-tabbed'), { capture: true });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Tab') root.toggleAttribute('data-tabbed', true);
    if (belongsToTarget(event, root.hasAttribute('data-tabbed'))) return;
    const isPressed = (key: string): boolean => matchKeybindingPress(event, parseKeybinding(key)[0]);
    const command = useRegistry
      .getState()
      .findLast(({ keys, enabled }) => enabled !== false && keys?.some(isPressed));
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || command.repeats) runCommand(command.id);
  };
  window.addEventListener('keydown', onKeyDown, { capture: true });
}
