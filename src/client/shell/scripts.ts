// Looks inside `sh -c`, `eval` and `find -exec`, which the client's permission check does not.
import type { Group, SimpleCommand, Word } from './command.ts';
import { LONGEST_COMMAND, parseShell } from './parse.ts';

export const SHELL_PROGRAM = /^(ba|da|k|z)?sh$/;

/** Each level reads its text again, so a limit keeps the time linear. */
const MAX_DEPTH = 3;

function execOf(words: readonly Word[]): string | undefined {
  const start = words.findIndex(({ value }) => value === '-exec' || value === '-execdir');
  const end = words.findIndex(({ value }, at) => at > start && (value === ';' || value === '+'));
  if (start < 0 || end < 0) return undefined;
  const command = words.slice(start + 1, end);
  return command.map(({ text }) => text).join(' ');
}

function scriptOf({ program, args, words, redirections }: SimpleCommand): string | undefined {
  if (program === 'find') return execOf(words);
  if (program === 'eval') return args.join(' ');
  if (!SHELL_PROGRAM.test(program)) return undefined;
  const option = args.findIndex((arg) => /^-[a-z]+$/.test(arg) && arg.includes('c'));
  if (option >= 0) return args.slice(option + 1).find((arg) => !arg.startsWith('-'));
  const readsInput = args.every((arg) => arg.startsWith('-'));
  return readsInput ? redirections.find(({ kind }) => kind === 'text')?.target.value : undefined;
}

function commandsIn(source: string, parent: Group | undefined, depth: number): SimpleCommand[] {
  return (parseShell(source, parent)?.commands ?? []).flatMap((command) => {
    const script = depth < MAX_DEPTH ? scriptOf(command) : undefined;
    if (script === undefined) return command;
    return [command, ...commandsIn(script, { ...command, kind: 'script' }, depth + 1)];
  });
}

/** A text that is too long loses its middle, at the end of a line or command if it has any. */
function endsOf(source: string): string {
  if (source.length <= LONGEST_COMMAND) return source;
  const [start, end] = [source.slice(0, LONGEST_COMMAND / 2), source.slice(-LONGEST_COMMAND / 2)];
  const seam = ['\n', ';', '&&'].find((one) => start.includes(one) && end.includes(one));
  return seam ? start.slice(0, start.lastIndexOf(seam)) + end.slice(end.indexOf(seam)) : start + end;
}

/** Every simple command that the text runs, with those of a script after the shell that is given it. None if it does not parse. */
export const commandsRunBy = (source: string): SimpleCommand[] => commandsIn(endsOf(source), undefined, 0);
