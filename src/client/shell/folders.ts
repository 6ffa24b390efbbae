// Where each command runs, and which paths its words name, after `cd`, variables and `mktemp`.
import { posix } from 'node:path';
import { operandsOf } from './arguments.ts';
import { type Group, groupsAround, type SimpleCommand, type Word } from './command.ts';

export interface LocatedCommand {
  readonly step: SimpleCommand;
  readonly program: string;
  /** Absolute. */
  readonly folder: string;
  /** As `SimpleCommand` has them, with the variables that are known put in. */
  readonly args: readonly string[];
  /** The files that its output is redirected to, and that its input is read from. */
  readonly outputs: readonly string[];
  readonly inputs: readonly string[];
}

/** The longest path that Linux takes. It also keeps a variable that doubles itself from filling the memory. */
const MAX_PATH = 4096;
const OWN_SHELL = new Set<Group['kind']>(['subshell', 'substitution', 'script']);
const DECLARES = /^(export|local|readonly|declare)$/;

/** The records do not name the home folder, but a project usually lies in it. */
const homeOf = (cwd: string): string => /^(\/(home|Users)\/[^/]+|\/root(?=\/|$))/.exec(cwd)?.[0] ?? '/~';

/** An absolute path. A variable that is not known stays in it as written. */
export function pathIn(folder: string, path: string): string {
  const whole = (path.startsWith('/') ? '' : `${folder}/`) + path.slice(0, MAX_PATH);
  // Most paths have nothing to resolve, and `resolve` is slow.
  return (/^[^/]|\/([./]|$)/.test(whole) ? posix.resolve(whole) : whole).slice(0, MAX_PATH);
}

/** The same for a tool's path, in which the client expands `~`. */
export const toolPathIn = (folder: string, path: string): string =>
  pathIn(folder, path.startsWith('~/') ? homeOf(folder) + path.slice(1) : path);

interface Folders {
  readonly now: string;
  /** Where `cd -` leads. */
  readonly before: string;
}

class ShellState {
  readonly #variables = new Map<string, string>();
  readonly #start: Folders;
  /** A subshell's `cd` ends with it. */
  readonly #folders = new Map<Group | undefined, Folders>();

  constructor(cwd: string) {
    this.#variables.set('HOME', homeOf(cwd)).set('TMPDIR', '/tmp').set('RUNNER_TEMP', '/tmp');
    this.#start = { now: cwd, before: cwd };
  }

  locate(step: SimpleCommand): LocatedCommand {
    const { program, words } = step;
    const groups = groupsAround(step);
    const shells = groups.filter(({ kind }) => OWN_SHELL.has(kind));
    const { now, before } = this.#folders.get(shells.find((shell) => this.#folders.has(shell))) ?? this.#start;
    const expand = (word: Word) => this.#expand(word, now);
    for (const loop of groups) {
      const [name, first] = loop.kind === 'loop' ? loop.words : [];
      if (name && first) this.#variables.set(name.value, expand(first));
    }
    const args = words.slice(words.length - step.args.length).map(expand);
    const redirections = step.redirections.concat(...groups.map((group) => group.redirections));
    const files = (wanted: 'read' | 'write') =>
      redirections.filter(({ kind }) => kind === wanted).map(({ target }) => pathIn(now, expand(target)));

    if (program === '') for (const { name, value } of step.assignments) this.#variables.set(name, expand(value));
    if (DECLARES.test(program)) this.#declare(args);
    if (/^(cd|pushd|popd)$/.test(program)) {
      const goesBack = program === 'popd' || args[0] === '-';
      const target = goesBack ? before : (operandsOf(args)[0] ?? this.#variables.get('HOME') ?? now);
      this.#folders.set(shells[0], { now: pathIn(now, target), before: now });
    }
    const folder = args[0] === '-C' && /^(git|make|go|pnpm)$/.test(program) ? pathIn(now, args[1] ?? '.') : now;
    return { step, program, args, folder, outputs: files('write'), inputs: files('read') };
  }

  #declare(args: readonly string[]): void {
    for (const arg of args) {
      const equals = arg.indexOf('=');
      if (equals > 0) this.#variables.set(arg.slice(0, equals), arg.slice(equals + 1));
    }
  }

  #expand({ text, value, expansions }: Word, folder: string): string {
    if (value.length > MAX_PATH) return value;
    let expanded = /^~(\/|$)/.test(text) ? this.#variables.get('HOME') + value.slice(1) : value;
    for (const { kind, text: written, commands } of expansions) {
      const name = kind === 'variable' ? /^\$\{?(\w+)(?:\}|:?[-?]|$)/.exec(written)?.[1] : undefined;
      const program = commands[0]?.program;
      const isFolder = name === 'PWD' || program === 'pwd';
      const known = isFolder ? folder : program === 'mktemp' ? '/tmp/mktemp' : this.#variables.get(name ?? '');
      if (known !== undefined) expanded = expanded.replace(written, () => known).slice(0, MAX_PATH);
    }
    return expanded;
  }
}

export function locateCommands(commands: readonly SimpleCommand[], cwd: string): LocatedCommand[] {
  const state = new ShellState(cwd);
  return commands.map((command) => state.locate(command));
}
