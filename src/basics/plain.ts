// Control characters, halves of surrogate pairs, line separators, and the marks that reorder text on screen.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it exists to remove them
const ESCAPE_SEQUENCE = /\u001b\[[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;

/** One line of text that a terminal will print and not obey. */
export const plain = (text: string): string => text.replace(ESCAPE_SEQUENCE, '').replace(UNSAFE, ' ');

/** The same for text whose line breaks are wanted. */
export const plainLines = (text: string): string[] => text.split('\n').map(plain);

export const ELLIPSIS = '…';

/** A short, plain excerpt of someone else's text. */
export function label(text: string, limit = 200): string {
  const line = plain(text.slice(0, limit)).replace(/ {2,}/g, ' ').trim();
  // V8 keeps a whole string alive for as long as a slice of it lives, so the excerpt is copied out.
  return text.length > limit ? Buffer.from(line + ELLIPSIS).toString() : line;
}

/** JSON for a terminal: `JSON.stringify` alone lets the C1 controls through. */
export const plainJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(UNSAFE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** FNV-1a: lets two texts be recognised as equal without keeping either. */
export function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}
