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

const spelt = (text: string) =>
  [...text.normalize('NFC')]
    .slice(0, LONGEST_PATTERN)
    // No writer escapes these.
    .map((one) => (/[\w .,:-]/.test(one) ? literal(one) : `(?:${unique(spellingsOf(one)).map(literal).join('|')})`))
    .join('');

/**
 * Finds the text in a JSON file whose bytes were read as Latin-1. A typed command is recorded in tags, perhaps without
 * its sign, and with its arguments apart from its name.
 */
export function bytePatternOf(text: string): RegExp {
  const [, firstWord = '', rest] = /^(?:[/!](?=\S))?(\S*)(.*)/s.exec(text) ?? [];
  const ending = rest ? `(?:${spelt(rest)}|${spelt('</command-name')})` : '';
  return new RegExp(spelt(firstWord) + ending, 'gi');
}
