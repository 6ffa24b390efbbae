// The two uses of `sed` that the client lets run without a rule: printing numbered lines, and one plain substitution.
import { shortOptionsIn, splitArguments } from './arguments.ts';

const PRINTS_LINES = /^(\d+(,\d+)?)?p$/;
const SUBSTITUTION = /^s\/[^/;{}]*\/[^/;{}]*\/[gpiImM]*([1-9][gpiImM]*)?$/;
/** The client takes these for another command of sed's, even inside the text to find or to put in. */
const LIKE_A_COMMAND = /[^ -~]|#| [wWeE]|[/\d$]!|\d ?~ ?\d|, ?[+-]|\\[|%@]/;

const DIALECT = /^(-[Er]|--regexp-extended|--posix)$/;
const QUIET = /^(-n|--quiet|--silent)$/;
const IN_PLACE = /^(-i|--in-place)$/;

function readSed(args: readonly string[]) {
  const { options, operands } = splitArguments(args);
  const [script = '', ...files] = operands;
  const names = options.flatMap(({ text }) => (text.startsWith('--') ? text : shortOptionsIn(text)));
  return { script: script.trim(), files, options: names.filter((name) => !DIALECT.test(name)) };
}

const isPlainSubstitution = (script: string) =>
  SUBSTITUTION.test(script) && !LIKE_A_COMMAND.test(script) && !(script.includes('y') && /[we]/i.test(script));

/** What `acceptEdits` allows. */
export function sedSubstitutes(args: readonly string[]): boolean {
  const { script, options } = readSed(args);
  return options.every((name) => IN_PLACE.test(name)) && isPlainSubstitution(script);
}

/** It prints numbered lines, or substitutes in its standard input. */
export function sedOnlyReads(args: readonly string[]): boolean {
  const { script, files, options } = readSed(args);
  if (options.length === 0) return files.length === 0 && isPlainSubstitution(script) && !script.includes('$');
  const isQuiet =
    options.some((name) => QUIET.test(name)) && options.every((name) => QUIET.test(name) || name === '-z');
  return isQuiet && !args.includes('-') && script.split(';').every((one) => PRINTS_LINES.test(one.trim()));
}
