import { parseKeybinding } from 'tinykeys';

const CAPS: Record<string, string> = {
  Control: 'Ctrl',
  Meta: '⌘',
  Escape: 'Esc',
  PageUp: 'Page Up',
  PageDown: 'Page Down',
  Up: '↑',
  Down: '↓',
  Left: '←',
  Right: '→',
};

/** The modifiers and the key of a binding, by the names that Electron gives them. */
function keyNames(binding: string): string[] {
  const [[modifiers, , key]] = parseKeybinding(binding);
  const name = String(key).replace(/^(?:Arrow|Digit|Key)/, '');
  return [...modifiers, name.length === 1 ? name.toUpperCase() : name];
}

/** What is printed on the keys of a binding. */
export function keyCaps(binding: string): string[] {
  return keyNames(binding).map((name) => CAPS[name] ?? name);
}

export function accelerator(binding: string): string {
  return keyNames(binding)
    .map((name) => (name === '+' ? 'Plus' : name))
    .join('+');
}
