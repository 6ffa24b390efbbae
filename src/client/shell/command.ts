// A shell command, as the simple commands that it runs. Checks, risks, loops and permission rules are tables over these.

/** Something in a word that the shell replaces before the command runs. */
export interface Expansion {
  readonly kind: 'variable' | 'command' | 'process' | 'arithmetic' | 'glob' | 'braces';
  /** As written, such as `$HOME` or `$(date)`. */
  readonly text: string;
  readonly quoted: boolean;
  /** What runs to produce it. */
  readonly commands: readonly SimpleCommand[];
}

export interface Word {
  /** As written. */
  readonly text: string;
  /** Without its quotes and escapes. Expansions and `~` stay as written. */
  readonly value: string;
  readonly expansions: readonly Expansion[];
}

export interface Assignment {
  readonly name: string;
  readonly value: Word;
}

export interface Redirection {
  /** `duplicate` is `2>&1` and the like. `text` is a here-document or a here-string. */
  readonly kind: 'read' | 'write' | 'duplicate' | 'text';
  readonly operator: string;
  /** The 2 of `2>`. */
  readonly descriptor: number | undefined;
  /** The file, the other descriptor, or the text. */
  readonly target: Word;
  /** A here-document whose delimiter has no quotes, so that the shell expands its text. */
  readonly expandsText: boolean;
}

/** A line break is `;`. */
export type Joint = '&&' | '||' | '|' | '|&' | ';' | '&';

/** Where a command or a group stands among its neighbours. */
interface Position {
  /** What follows it: undefined for the last of its list, unless that ends in `&`. */
  readonly joint: Joint | undefined;
  readonly previous: Step | undefined;
  readonly next: Step | undefined;
  readonly parent: Group | undefined;
  /** Its pipeline begins with `!`. */
  readonly negated: boolean;
  readonly redirections: readonly Redirection[];
}

export interface Group extends Position {
  /** `substitution` is `$(…)`, backticks or `<(…)`. `script` is what `sh -c`, `eval` or `find -exec` is given. */
  readonly kind: 'subshell' | 'braces' | 'if' | 'case' | 'loop' | 'function' | 'test' | 'substitution' | 'script';
  /** Its words that belong to no command: a loop's list, the patterns of `case`, the operands of `[[ … ]]`. */
  readonly words: readonly Word[];
}

/** A program that runs the rest of its arguments as a command, such as `timeout 60` or `uv run`. */
export interface Wrapper {
  /** Without its folder, and with its subcommand if it has one. */
  readonly name: string;
  /** Its own words, from its name to the last of its options. */
  readonly words: readonly Word[];
}

export interface SimpleCommand extends Position {
  readonly kind: 'simple';
  /** As written, with its assignments and redirections, and without the text of a here-document. */
  readonly text: string;
  readonly assignments: readonly Assignment[];
  /** The wrappers' words, then the program, then its arguments. */
  readonly words: readonly Word[];
  /** Outermost first. The keyword `time` is not among them, or among the words. */
  readonly wrappers: readonly Wrapper[];
  /** What runs inside the wrappers, without its folder. It is empty where the command only assigns or redirects. */
  readonly program: string;
  /** The values of the program's arguments. */
  readonly args: readonly string[];
}

export type Step = SimpleCommand | Group;

export interface ShellCommand {
  /** In the order written, but a substitution's commands come before the command that holds it. */
  readonly commands: readonly SimpleCommand[];
  readonly groups: readonly Group[];
}

/** The groups around a step, innermost first. */
export function groupsAround(step: Step): Group[] {
  const groups: Group[] = [];
  for (let group = step.parent; group; group = group.parent) groups.push(group);
  return groups;
}

export const isPipe = (joint: Joint | undefined): boolean => joint === '|' || joint === '|&';
