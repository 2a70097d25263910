/** Modifiers and a key, joined by `+`, as in `Mod+Shift+P`. `Mod` is Command on a Mac, and Control elsewhere. */
export type Shortcut = string;

export interface KeyPress {
  key: string;
  code: string;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
  altKey: boolean;
}

/** Alt on a Mac, and layouts that are not Latin, type another character: then the key's position counts. */
function keyName({ key, code }: KeyPress): string {
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (/^[a-z]$/i.test(key) ? key : (position ?? key)).toLowerCase();
}

export function matchesShortcut(press: KeyPress, shortcut: Shortcut, isMac: boolean): boolean {
  const parts = shortcut.toLowerCase().split('+');
  const has = (modifier: string): boolean => parts.includes(modifier);
  return (
    keyName(press) === parts.at(-1) &&
    press.metaKey === (isMac && has('mod')) &&
    press.ctrlKey === (has('ctrl') || (!isMac && has('mod'))) &&
    press.shiftKey === has('shift') &&
    press.altKey === has('alt')
  );
}

const ARROWS = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };
const MAC_NAMES: Record<string, string> = { ...ARROWS, Mod: '⌘', Ctrl: '⌃', Shift: '⇧', Alt: '⌥' };
const OTHER_NAMES: Record<string, string> = { ...ARROWS, Mod: 'Ctrl' };

export function spellShortcut(shortcut: Shortcut, isMac: boolean): string {
  const names = isMac ? MAC_NAMES : OTHER_NAMES;
  return shortcut
    .split('+')
    .map((part) => names[part] ?? part)
    .join(isMac ? '' : '+');
}
