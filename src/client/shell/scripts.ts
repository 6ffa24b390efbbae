// Looks inside `sh -c`, `eval` and `find -exec`, which the client's permission check does not.
import type { Group, SimpleCommand, Word } from './command.ts';
import { parseShellEnds } from './parse.ts';

export const SHELL_PROGRAM = /^(ba|da|k|z)?sh$/;

/** Each level reads its text again, so a limit keeps the time linear. */
const MAX_DEPTH = 3;

function execOf(words: readonly Word[]): string | undefined {
  const start = words.findIndex(({ value }) => value === '-exec' || value === '-execdir');
  const end = words.findIndex(({ value }, at) => at > start && (value === ';' || value === '+'));
  return start < 0 || end < 0
    ? undefined
    : words
        .slice(start + 1, end)
        .map(({ text }) => text)
        .join(' ');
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
  return (parseShellEnds(source, parent)?.commands ?? []).flatMap((command) => {
    const script = depth < MAX_DEPTH ? scriptOf(command) : undefined;
    if (script === undefined) return command;
    return [command, ...commandsIn(script, { ...command, kind: 'script' }, depth + 1)];
  });
}

/** Every simple command that the text runs, with those of a script after the shell that is given it. None if it does not parse. */
export const commandsRunBy = (source: string): SimpleCommand[] => commandsIn(source, undefined, 0);
