import { maskSecrets } from './secrets.ts';

/** ASCII and crewtop's own marks. Most text is no more, and the patterns for the rest are slow to set up. */
const HARMLESS = /^[ -~·…≈≥−]*$/;
// `##[error]`, `##vso[…]` and `##teamcity[…]` are commands anywhere in a line. `#[default]`, `#[bold]` and `#[fg=…]`
// are tmux's styles, which may follow a `#`.
const RUNNER_COMMAND = /##(?:\w+(?=\[)|(?=\[(?!default\]|bold\]|[fb]g=)))/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it exists to remove them
export const ESCAPE_SEQUENCE = /\u001b\[[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;

/** One line of visible text that a terminal will print and not obey. */
export function plain(text: string): string {
  if (HARMLESS.test(text)) return text;
  // Control characters, halves of surrogate pairs, line separators, and the marks that reorder text on screen.
  const unsafe = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
  // Zero-width, tag and other invisible characters. The first group is the two that an emoji needs, where it needs them.
  const invisible = /((?<=\p{Emoji})\ufe0f|(?<=[\p{ExtPict}\p{EMod}]\ufe0f?)\u200d(?=\p{ExtPict}))|\p{DI}/gu;
  return text.replace(ESCAPE_SEQUENCE, '').replace(unsafe, ' ').replace(invisible, '$1');
}

/** A whole line of output, masked, that neither a terminal nor a CI runner will obey. A space breaks up a runner's command. */
export const outputLine = (line: string): string =>
  maskSecrets(
    plain(line)
      .replace(RUNNER_COMMAND, '$& ')
      .replace(/^(\s*:):/, '$1 :'),
  );

/** The same for text whose line breaks are wanted. */
export const plainLines = (text: string): string[] => text.split('\n').map(plain);

export const ELLIPSIS = '…';

const jsonEscape = (text: string): string =>
  text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** JSON with its secrets masked, in which all that `outputLine` would change is escaped. */
export const plainJson = (value: unknown, indent = 2): string =>
  JSON.stringify(value, (_, part) => (typeof part === 'string' ? maskSecrets(part) : part), indent)
    .replace(RUNNER_COMMAND, (command) => jsonEscape('#') + command.slice(1))
    .replace(/[^ -~\n]+/g, (text) => (plain(text) === text ? text : jsonEscape(text)));

/** FNV-1a: lets two texts be recognised as equal without keeping either. */
export function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}
