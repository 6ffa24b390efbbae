// The one way in for someone else's text: plain, masked, and then cut.
import { ELLIPSIS, ESCAPE_SEQUENCE, plain } from './plain.ts';
import type { ConversationText } from './private-text.ts';
import { maskSecrets } from './secrets.ts';

export const NO_TEXT = '' as ConversationText;

/** How far past a cut a secret that begins before it may have to be read. */
const SECRET_REACH = 1024;
/** A private key is known by its first line, however far before a text's end that lies. */
const LONGEST_KEY = 16_384;

/** V8 keeps a whole string alive for as long as a slice of it lives, so an excerpt is copied out. */
const copied = (excerpt: string) => Buffer.from(excerpt).toString() as ConversationText;

const withSingleSpaces = (text: string) => plain(text).replace(/ {2,}/g, ' ').trim() as ConversationText;

/** A short, plain excerpt of someone else's text. Secrets are masked first, since half of one has no shape. */
export function label(text: string, limit = 200): ConversationText {
  const line = maskSecrets(plain(text.slice(0, limit + SECRET_REACH)));
  const isCut = line.length > limit || text.length > limit + SECRET_REACH;
  return isCut ? copied(withSingleSpaces(line.slice(0, limit)) + ELLIPSIS) : withSingleSpaces(line);
}

/** As `label`, but the middle goes: a reply opens with its subject, and closes with its question or its verdict. */
export function labelOfEnds(text: string, limit = 400): ConversationText {
  const isLong = text.length > 2 * LONGEST_KEY;
  const line = maskedText(isLong ? `${text.slice(0, LONGEST_KEY)}\n${text.slice(-LONGEST_KEY)}` : text);
  if (line.length <= limit) return withSingleSpaces(line);
  const ends = [line.slice(0, limit / 2), line.slice(-limit / 2)];
  return copied(ends.map(withSingleSpaces).join(` ${ELLIPSIS} `));
}

/** A whole text with its secrets masked, for a page that shows all of it. Colours go, since they could split one. */
export const maskedText = (text: string) => maskSecrets(text.replace(ESCAPE_SEQUENCE, '')) as ConversationText;
