// What keeps the client from checking a shell command part by part.

import { sum } from '../../../basics/lists.ts';
import type { Expansion, Group, ShellCommand, SimpleCommand, Word } from '../../shell/command.ts';
import { FIND_ACTION, hasGlob } from './read-only.ts';

export interface Obstacle {
  /** Goes on from "holds". */
  readonly what: string;
  /**
   * With `syntax` the client does not look at the command's paths, and with `meaning` it does.
   * With `untried` it may well see no obstacle.
   */
  readonly kind: 'syntax' | 'meaning' | 'untried';
}

/** The shell sets these itself. They are let through inside quoted text. */
const SHELL_VARIABLE =
  /^\$(HOME|PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|UID|EUID|PPID|RANDOM|SECONDS|LINENO|TMPDIR|BASH_VERSION|SHLVL|[?$#])$/;
const STEERS_THE_SHELL = /^(PATH|HOME|IFS|ENV|CDPATH|SHELLOPTS|PS4|PROMPT_COMMAND|(BASH|LD_|DYLD_)\w*)$/;
const RUNS_OTHERS = /^(eval|source|\.|exec|trap|alias|watch|setsid|ionice|flock)$/;
const UNTRIED_BUILT_IN = /^(declare|typeset|local|readonly|let|hash|enable|mapfile|readarray|coproc|bind|complete|fc)$/;
const QUOTED_HERE_DOCUMENT = /^\$\( *cat *<<-? *(['"])[\w-]+\1\n/;

const GROUPS: Partial<Record<Group['kind'], string>> = {
  braces: 'a group in braces',
  case: 'a case statement',
  function: 'a function',
};

const syntax = (what: string): Obstacle => ({ what, kind: 'syntax' });
const meaning = (what: string): Obstacle => ({ what, kind: 'meaning' });
const untried = (what: string): Obstacle => ({ what, kind: 'untried' });

/** `"$(cat <<'EOF' … EOF)"` is plain text to the client. */
export const isQuotedText = ({ kind, quoted, text, commands }: Expansion): boolean =>
  kind === 'command' && quoted && commands.length === 1 && QUOTED_HERE_DOCUMENT.test(text);

/** Whether quotes hold two characters or more beside their expansions, which then cannot make a whole argument. */
function hasTextInQuotes({ text, expansions }: Word): boolean {
  return text.lastIndexOf('"') - text.indexOf('"') - sum(expansions, (expansion) => expansion.text.length) > 2;
}

function inExpansion(expansion: Expansion, word: Word): Obstacle | undefined {
  const { kind, text, quoted } = expansion;
  if (kind === 'glob' || text === '$HOME' || isQuotedText(expansion)) return undefined;
  if (kind === 'braces') return syntax('a list in braces');
  if (kind === 'arithmetic') return /^[\d\s$()*/%+-]*$/.test(text) ? undefined : syntax('arithmetic on a variable');
  const what = kind === 'variable' ? 'a variable' : 'a nested command';
  const isKnown = kind === 'command' || SHELL_VARIABLE.test(text);
  if (!quoted || !isKnown || !hasTextInQuotes(word)) return syntax(what);
  return word.value.startsWith('-') ? meaning(`${what} in an option`) : undefined;
}

/** Quotes hide a list only if they hold the whole word: `--include='*.{a,b}'` has one. */
const seemsToHoldList = (text: string) =>
  !/^('[^']*'|"([^"\\]|\\.)*")$/s.test(text) &&
  text
    .split(/\s/)
    .some((piece) => piece.includes('}') && /,|\.\./.test(piece.slice(piece.indexOf('{'), piece.lastIndexOf('}'))));

function inWord(word: Word): Obstacle | undefined {
  const { text, value, expansions } = word;
  const found = expansions.map((expansion) => inExpansion(expansion, word)).find(Boolean);
  if (found || expansions.some(isQuotedText)) return found;
  if (/\\[ \t\n]/.test(text)) return syntax('a backslash before a space');
  if (seemsToHoldList(text)) return syntax('a list in braces');
  if (text.startsWith("$'")) return syntax('text with escape codes');
  if (/\n[ \t]*#/.test(value)) return meaning('a line that starts with # inside quotes');
  if (value.includes('/proc/') && value.includes('/environ')) return meaning("a process's environment");
  const unquoted = text.replace(/'[^']*'|"[^"]*"/g, '');
  const isOdd = /^=[a-z]|\$$/i.test(unquoted) || (unquoted.includes('{') && /,|\.\./.test(unquoted));
  return isOdd ? untried('a word that another shell would expand') : undefined;
}

/** A nested command that only gives a variable or a loop its values is checked as one more part. */
const inValue = (word: Word) => (word.expansions.every(({ kind }) => kind === 'command') ? undefined : inWord(word));

function inRedirections(command: SimpleCommand, source: string): Obstacle | undefined {
  const { redirections, text, joint, previous, negated } = command;
  const isChained = negated || /^(&&|\|)/.test(previous?.joint ?? '');
  for (const { operator, target, expandsText, kind } of redirections) {
    if (expandsText) return syntax('a here-document with an unquoted end marker');
    if (kind === 'text' && operator !== '<<<') {
      const endsLine = /<<-? *\S+$/.test(text) && (joint ?? ';') === ';' && !source.includes(`${text};`);
      if (!endsLine) return syntax('more after the start of a here-document');
      if (isChained && redirections.length > 1)
        return syntax('a here-document beside a redirection, after `&&` or `|`');
    } else if (target.value === '-') return syntax('a closed descriptor');
    else if (kind !== 'text' && target.expansions.some((expansion) => expansion.kind !== 'glob'))
      return target.expansions.every((expansion) => expansion.quoted && SHELL_VARIABLE.test(expansion.text))
        ? untried('a redirection to a computed path')
        : syntax('a redirection to a computed path');
    else if (inWord(target)) return inWord(target);
  }
  return undefined;
}

function inProgram({ program, args, wrappers, words, assignments }: SimpleCommand): Obstacle | undefined {
  const runner = [...wrappers.map(({ name }) => name), program].find((name) => RUNS_OTHERS.test(name));
  if (runner) return meaning(`\`${runner}\`, which can run other commands`);
  const changed = words.length === 0 ? assignments.map(({ name }) => name) : program === 'unset' ? args : [];
  if (changed.some((name) => STEERS_THE_SHELL.test(name))) return syntax('a variable that steers the shell');
  if (program === 'export' && words.some(({ expansions }) => expansions.some(({ text }) => text !== '$HOME')))
    return syntax('an export of a computed value');
  const xargs = wrappers.find(({ name }) => name === 'xargs');
  if (xargs && /^(find|jq)$/.test(program) && !xargs.words.some(({ value }) => value.startsWith('-I')))
    return meaning(`arguments that xargs adds to \`${program}\``);
  if (program === 'find' && args.some((arg) => FIND_ACTION.test(arg))) return meaning('an action of `find`');
  if (program === 'find' && hasGlob(words)) return meaning('an unquoted wildcard for `find`');
  if (program === 'jq' && args.some((arg) => /^(-[fL]|--(from-file|rawfile|slurpfile))$|system *\(/.test(arg)))
    return meaning('a way for `jq` to read or run more');
  if (program === 'awk' && args.some((arg) => /system *\(/.test(arg)))
    return meaning('a way for `awk` to run commands');
  const isOddAwk = program === 'awk' && args.some((arg) => /^-f|getline|@|\| *"/.test(arg));
  const isOddTest = program === 'test' && args.includes('=');
  const isOddPrintf = program === 'printf' && words.some(({ expansions }) => expansions.length > 0);
  return isOddAwk || isOddTest || isOddPrintf || UNTRIED_BUILT_IN.test(program)
    ? untried(`a use of \`${program}\``)
    : undefined;
}

function inGroup({ kind, words, redirections }: Group, source: string): Obstacle | undefined {
  const what = GROUPS[kind];
  if (what) return syntax(what);
  if (kind === 'loop' && /\bfor *\(\(/.test(source)) return syntax('a counting loop');
  if (kind === 'test' && source.includes('((')) return syntax('arithmetic');
  if (kind === 'test' && /==|=~|!=/.test(source)) return untried('a comparison in `[[ … ]]`');
  if (kind !== 'subshell' && redirections.length > 0) return (kind === 'if' ? syntax : untried)('a redirected group');
  return words.map(kind === 'loop' ? inValue : inWord).find(Boolean);
}

/** The one that weighs most. */
export function obstacleIn(source: string, { commands, groups }: ShellCommand): Obstacle | undefined {
  const found = [
    ...groups.map((group) => inGroup(group, source)),
    ...commands.flatMap((command) => [
      ...command.assignments.map(({ value }) => (command.words.length > 0 ? inWord : inValue)(value)),
      ...command.words.map(inWord),
      inRedirections(command, source),
      inProgram(command),
    ]),
    /(^|[;&|\n]) ?time -/.test(source) ? untried('an option of `time`') : undefined,
  ];
  const ofKind = (kind: Obstacle['kind']) => found.find((obstacle) => obstacle?.kind === kind);
  return ofKind('syntax') ?? ofKind('meaning') ?? ofKind('untried');
}
