// Whether the client takes a command for one that only reads, and so runs it without a rule.
import type { SimpleCommand, Word } from '../../shell/command.ts';
import { kindsOf, shortOptionsIn, splitArguments } from './arguments.ts';
import {
  HARMLESS_COMMANDS,
  HARMLESS_PROGRAMS,
  READ_ONLY_PROGRAMS,
  type ReadOnlyProgram,
} from './read-only-programs.ts';
import { sedOnlyReads } from './sed.ts';

/** Undefined where the trials do not say. */
type Answer = boolean | undefined;

const allOf = (answers: readonly Answer[]): Answer =>
  answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;

export const FIND_ACTION = /^-(exec|execdir|ok|okdir|delete|fprint0?|fprintf|fls)$/;
/** The client fears an expansion in these, even inside single quotes. */
const LIKE_EXPANSION = /[$`\n]|^[^{]*\{.*,/;
const XARGS_PROGRAMS = /^(echo|printf|wc|[ef]?grep|head|tail)$/;
const XARGS_OPTIONS = { safe: '-0rt', valued: '-dnILP', refused: '--null' };

function isSafeOption(text: string, name: string, program: ReadOnlyProgram): Answer {
  const kinds = kindsOf(program);
  if (text.startsWith('--')) {
    const [option = text, value] = text.split('=');
    const kind = kinds.get(option);
    if (kind === 'refused') return false;
    return kind === 'valued' || kinds.has(value === undefined ? option : `${option}=`) || undefined;
  }
  if (/^-\d+$/.test(text)) return name.startsWith('git ') || undefined;
  if (/^(e?grep|rg)$/.test(name) && /^-[ABCm]\d+$/.test(text)) return true;
  const letters = shortOptionsIn(text).map((option) => kinds.get(option));
  // Only a word of its own counts as a value, so `-k2` is refused.
  if (letters.includes('refused') || letters.slice(0, -1).includes('valued')) return false;
  return letters.length === 1 ? letters[0] && true : letters.every((kind) => kind === 'safe') || undefined;
}

export const hasGlob = (words: readonly Word[]) =>
  words.some(({ expansions }) => expansions.some(({ kind }) => kind === 'glob'));

function listedProgramOnlyReads({ program, args, words }: SimpleCommand): Answer {
  for (const subcommands of [2, 1, 0]) {
    const name = [program, ...args.slice(0, subcommands)].join(' ');
    const listed = READ_ONLY_PROGRAMS.get(name);
    if (!listed) continue;
    const given = splitArguments(args.slice(subcommands), listed);
    if (hasGlob(words) && !listed.takesGlobs) return false;
    if (name === 'jq' && given.operands.some((filter) => /\benv\b|\$ENV/.test(filter))) return false;
    if (name !== 'jq' && words.some(({ value, expansions }) => expansions.length === 0 && LIKE_EXPANSION.test(value)))
      return name === 'printf' ? undefined : false;
    const { text = '', value } = given.options.at(-1) ?? {};
    if (value === undefined && text.length === 2 && kindsOf(listed).get(text) === 'valued') return false;
    const options = allOf(given.options.map(({ text }) => isSafeOption(text, name, listed)));
    // After an unknown option, what seems an operand may be its value.
    return options && (listed.accepts?.(given) ?? true);
  }
  return false;
}

function programOnlyReads(command: SimpleCommand): Answer {
  const { program, args, words } = command;
  if (program === 'cd') return args.length < 2;
  if (HARMLESS_PROGRAMS.has(program) || HARMLESS_COMMANDS.test([program, ...args].join(' '))) return true;
  if (program === 'sed') return sedOnlyReads(args) && !hasGlob(words);
  if (program === 'find') return !args.some((arg) => FIND_ACTION.test(arg)) && !hasGlob(words);
  if (program === 'test' || program === '[')
    return !hasGlob(words) && (!args.some((arg) => /^-[aovR]$/.test(arg)) || undefined);
  return listedProgramOnlyReads(command);
}

function wrappersOnlyRead({ wrappers, assignments, program }: SimpleCommand): Answer {
  // Behind two layers the client knows only some of the programs.
  const hasOneLayer = wrappers.length + Math.min(assignments.length, 1) < 2 || undefined;
  const each = wrappers.map(({ name, words }) => {
    if (name !== 'xargs') return name === 'stdbuf' ? undefined : name === 'timeout' || name === 'command';
    const { options } = splitArguments(
      words.map(({ value }) => value),
      XARGS_OPTIONS,
    );
    return XARGS_PROGRAMS.test(program) && allOf(options.map(({ text }) => isSafeOption(text, name, XARGS_OPTIONS)));
  });
  return allOf([hasOneLayer, ...each]);
}

/** A value that is known only as the command runs could be an option, which matters to all but `echo`. */
function expansionsOnlyRead({ words, program }: SimpleCommand): Answer {
  const unknown = words
    .flatMap(({ expansions }) => expansions)
    .filter(({ kind, text }) => kind !== 'glob' && text !== '$HOME');
  if (unknown.some(({ text }) => text === '$?')) return false;
  return unknown.every(({ text }) => program === 'echo' && /^[\w$()+ -]*$/.test(text)) || undefined;
}

/** The program and its words alone: the paths that it names, its variables and its redirections are judged apart. */
export function runsWithoutRule(command: SimpleCommand): Answer {
  const name = command.words.at(-command.args.length - 1);
  if (name?.value !== command.program) return false;
  return allOf([programOnlyReads(command), wrappersOnlyRead(command), expansionsOnlyRead(command)]);
}

/** Whether a command changes nothing, by the client's list. An option that was not tried counts as harmless. */
export const isReadOnly = (command: SimpleCommand): boolean =>
  (command.words.length === 0 || runsWithoutRule(command) !== false) &&
  command.redirections.every(({ kind, target }) => kind !== 'write' || target.value === '/dev/null');
