// A typed text as two patterns: one for a file's bytes, which may find too much, and one for the text of a record.
import { unique } from '../../basics/lists.ts';

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds the text in any letter case, in a string that is in NFC. */
export const textPatternOf = (text: string): RegExp => new RegExp(literal(text.normalize('NFC')), 'iu');

const asBytes = (text: string) => Buffer.from(text).toString('latin1');
const asEscapes = (text: string) =>
  text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Every way in which JSON may spell a character, in either case, composed or not. */
function spellingsOf(character: string): string[] {
  const upper = character.toUpperCase();
  // The last is for the sigma that ends a word.
  const cases = [character, upper, character.toLowerCase(), upper.toLowerCase(), `a${upper}`.toLowerCase().slice(1)];
  return unique(cases.flatMap((one) => [one, one.normalize('NFD')])).flatMap((form) => [
    asBytes(JSON.stringify(form).slice(1, -1)),
    asEscapes(form),
    form.replace(/[^ -~]/g, asEscapes),
    `\\${asBytes(form)}`,
  ]);
}

/** So much of a long text is enough to pass over nearly every line. */
const LONGEST_PATTERN = 64;

/** Finds the text in a JSON file whose bytes were read as Latin-1. */
export function bytePatternOf(text: string): RegExp {
  const parts = [...text.normalize('NFC')].slice(0, LONGEST_PATTERN).map((character) =>
    // No writer escapes these.
    /[\w .,:-]/.test(character) ? literal(character) : `(?:${unique(spellingsOf(character)).map(literal).join('|')})`,
  );
  return new RegExp(parts.join(''), 'gi');
}
