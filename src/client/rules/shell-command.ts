// A Bash call's summary, taken apart as the client's permission check takes it. Whatever is in doubt gives undefined.
import { ELLIPSIS } from '../../basics/plain.ts';
import { PROTECTED_PATH } from './rules.ts';

export interface CommandParts {
  /** The simple commands that each need a rule. */
  readonly commands: readonly string[];
  /** The files that output is sent to, which the client checks as edits. */
  readonly outputs: readonly string[];
}

/** Most commands are one program and its plain words, with nothing to take apart. */
const PLAIN_COMMAND = /^\w[\w ./:=@-]*$/;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"|\\./g;
const HARMLESS_REDIRECTION = /\s*[\d&]?>>?\s*(&\d|\/dev\/null)/g;
const OUTPUT = /\s*[\d&]?>>?\s*([\w.][\w./-]*)(?=$|[\s;|&])/g;
const SEPARATOR = /&&|\|\||[;|]/g;
/** Substitutions, groups, loops, here-documents, comments, background jobs, and a quote that is left open. */
const TOO_COMPLEX = /[`(){}<>&#'"]|^(for|while|until|if|case|do|done|then|else|fi) /;
const READ_ONLY = /^(cd|ls|cat|echo|pwd|head|tail|grep|wc|true)( |$)/;
/** The client checks the paths that these name, and a rule for the command does not lift that check. */
const TAKES_PATHS = /^(cd|ls|cat|head|tail|grep|rg|wc|find|sed|awk|sort|diff|touch|mkdir|rm|rmdir|mv|cp|tee)( |$)/;

const isDoubtfulPath = (word: string) => /^(\/|~|\.\.)|\/\.\.|\$/.test(word) || PROTECTED_PATH.test(word);

/** Quoted text becomes filler of the same length, so that a place in the result is that place in `text`. */
const masked = (text: string) => text.replace(QUOTED, (quoted) => '_'.repeat(quoted.length));

function split(text: string, separator: RegExp): { pieces: string[]; matches: RegExpExecArray[] } {
  const matches = [...masked(text).matchAll(separator)];
  const starts = [0, ...matches.map((match) => match.index + match[0].length)];
  return { pieces: starts.map((start, at) => text.slice(start, matches[at]?.index)), matches };
}

function isInDoubt(command: string): boolean {
  if (TOO_COMPLEX.test(masked(command)) || /\$\(|`/.test(command)) return true;
  return TAKES_PATHS.test(command) && command.replace(/['"]/g, '').split(' ').some(isDoubtfulPath);
}

export function partsOf(summary: string): CommandParts | undefined {
  if (PLAIN_COMMAND.test(summary) && !isInDoubt(summary))
    return { commands: READ_ONLY.test(summary) ? [] : [summary], outputs: [] };
  // A summary may be cut short, and spells a line break `; `, which inside quotes cannot be told from the real thing.
  if (summary.endsWith(ELLIPSIS) || summary.match(QUOTED)?.some((quoted) => /; |^\\;/.test(quoted))) return undefined;
  const quiet = split(summary, HARMLESS_REDIRECTION).pieces.join('');
  const { pieces, matches } = split(quiet, OUTPUT);
  const outputs = matches.map((match) =>
    quiet.slice(match.index, match.index + match[0].length).replace(/^.*>\s*/, ''),
  );
  const all = split(pieces.join(''), SEPARATOR).pieces.flatMap((piece) => piece.trim() || []);
  if (all.some(isInDoubt) || outputs.some((path) => isDoubtfulPath(path) || /['"\\]/.test(path))) return undefined;
  // After `cd` the client cannot tell where a file is written, and distrusts the repository that git would read.
  const changesFolder = all.some((command) => /^cd( |$)/.test(command));
  const commands = all.filter((command) => !READ_ONLY.test(command));
  const dependsOnFolder = outputs.length > 0 || commands.some((it) => TAKES_PATHS.test(it) || it.startsWith('git '));
  return changesFolder && dependsOnFolder ? undefined : { commands, outputs };
}
