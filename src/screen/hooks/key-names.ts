import type { Key } from 'ink';

const NAMES: readonly (readonly [flag: keyof Key, name: string])[] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageup'],
  ['pageDown', 'pagedown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'escape'],
  ['backspace', 'backspace'],
];

/** Keys that come quickly, as over ssh, reach Ink as one run of text. */
const IN_TEXT: Readonly<Record<string, string>> = { '\r': 'enter', '\n': 'enter', '\t': 'tab', '\u0003': 'ctrl+c' };

/** What was pressed, by the names of the key table. */
export function keyNames(input: string, key: Key): string[] {
  if (key.tab) return [key.shift ? 'shift+tab' : 'tab'];
  const named = NAMES.find(([flag]) => key[flag]);
  if (named) return [named[1]];
  if (key.ctrl) return [`ctrl+${input}`];
  const typed = [...input].map((character) => IN_TEXT[character] ?? character);
  // Esc with a key right behind it looks the same as Alt with that key.
  return key.meta ? ['escape', ...typed] : typed;
}
