// The texts of a simple command that the client compares with Bash rules. Deny and ask rules see through more.
import type { Assignment, SimpleCommand, Word, Wrapper } from '../../shell/command.ts';

/** Variables that change no more than how a program prints or builds. */
const HARMLESS_VARIABLES: ReadonlySet<string> = new Set(
  `NODE_ENV CI TZ TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE LS_COLORS LSCOLORS GREP_COLOR
  GREP_COLORS GCC_COLORS TIME_STYLE BLOCK_SIZE BLOCKSIZE CHARSET RUST_LOG RUST_BACKTRACE GOOS GOARCH GO111MODULE
  GOEXPERIMENT CGO_ENABLED PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG
  DEBIAN_FRONTEND GIT_TERMINAL_PROMPT`.split(/\s+/),
);
const LOCALE_VARIABLE = /^(LANG|LANGUAGE|LC_ALL|LC_CTYPE|LC_TIME)$/;
const LOCALE = /^(C|POSIX|[a-z]{2,3}(_[A-Z]{2})?)(\.[\w-]+)?$/;

const HARMLESS_WRAPPER = /^(timeout|time|nice|nohup|stdbuf|command|builtin|noglob)$/;
const SEEN_THROUGH_WRAPPER = /^(xargs|sudo|doas|env|exec|watch|setsid|ionice|flock)$/;

export function isHarmlessAssignment({ name, value: { text } }: Assignment): boolean {
  if (name === 'COLUMNS' || name === 'LINES') return /^\d+$/.test(text);
  return LOCALE_VARIABLE.test(name) ? LOCALE.test(text) : HARMLESS_VARIABLES.has(name) && /^[\w./:-]+$/.test(text);
}

export const isHarmlessWrapper = ({ name, words }: Wrapper): boolean =>
  HARMLESS_WRAPPER.test(name) &&
  words[0]?.value === name &&
  (name !== 'timeout' || /^[\d.]+[smhd]?$/.test(words.at(-1)?.text ?? '')) &&
  !words.some(({ text }) => /^\w+=/.test(text) || (name === 'stdbuf' && /^-.$/.test(text)));

const written = ({ name, value }: Assignment) => `${name}=${value.text}`;

/** The command's words, and those that are left as each wrapper that `isDropped` is taken off in turn. */
function unwrapped({ words, wrappers }: SimpleCommand, isDropped: (wrapper: Wrapper) => boolean): (readonly Word[])[] {
  const layers = [words];
  let start = 0;
  for (const wrapper of wrappers) {
    if (!isDropped(wrapper)) break;
    start += wrapper.words.length;
    layers.push(words.slice(start));
  }
  return layers;
}

/** As written, but without redirections and without quotes around the program. */
function spelt([program, ...rest]: readonly Word[], { text, redirections }: SimpleCommand): string {
  const args = rest.map((word) => ` ${word.text}`).join('');
  const hasOtherSpacing =
    redirections.length === 0 && !text.includes('\\\n') && !text.endsWith(`${program?.text}${args}`);
  // A rule without a wildcard minds the spaces, and takes a here-string for an argument.
  const more = redirections.map(({ operator, target }) => (operator === '<<<' ? ` <<< ${target.text}` : '')).join('');
  return `${program?.value ?? ''}${hasOtherSpacing ? ' ' : ''}${args}${more}`;
}

/** The barest is last. */
export function spellingsToAllow(command: SimpleCommand, seesThroughXargs = true): string[] {
  const { assignments, words, wrappers } = command;
  const firstKept = assignments.findIndex((assignment) => !isHarmlessAssignment(assignment));
  const withVariables = (from: number) => [...assignments.slice(from).map(written), spelt(words, command)].join(' ');
  if (firstKept !== -1) return [command.text, withVariables(0), withVariables(firstKept)];
  const layers = unwrapped(command, isHarmlessWrapper);
  const { name, words: own = [] } = wrappers[layers.length - 1] ?? {};
  // `xargs` adds arguments, so only a rule that takes more of them sees through it.
  const throughXargs =
    seesThroughXargs && name === 'xargs' && own.length === 1
      ? [`${spelt(layers.at(-1)?.slice(1) ?? [], command)} {}`]
      : [];
  return [...throughXargs, command.text, withVariables(0), ...layers.map((layer) => spelt(layer, command))];
}

export const withoutRedirections = ({ assignments, words }: SimpleCommand): string =>
  [...assignments.map(written), ...words.map(({ text }) => text)].join(' ');

const mayBeNothing = ({ text, expansions: [first] }: Word) =>
  first?.text === text && (first.kind === 'variable' || first.kind === 'command');

export function spellingsToStop(command: SimpleCommand): string[] {
  const layers = unwrapped(command, ({ name }) => HARMLESS_WRAPPER.test(name) || SEEN_THROUGH_WRAPPER.test(name));
  const spellings = layers.flatMap((layer) => {
    const values = layer.map(({ value }) => value);
    const withoutFolder = values.map((value, at) => (at === 0 ? value.slice(value.lastIndexOf('/') + 1) : value));
    const certain = layer.filter((word, at) => at === 0 || !mayBeNothing(word)).map(({ value }) => value);
    return [layer.map(({ text }) => text), values, withoutFolder, certain].map((words) => words.join(' '));
  });
  return [...new Set([withoutRedirections(command), ...spellings])];
}
