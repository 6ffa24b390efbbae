// Where each command runs, and which paths its words name, after `cd`, variables and `mktemp`.
import { posix } from 'node:path';
import { operandsOf } from './arguments.ts';
import { type Expansion, type Group, groupsAround, type SimpleCommand, type Word } from './command.ts';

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
const MOST_VALUES = 8;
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
  readonly #variables = new Map<string, readonly string[]>();
  /** The loops whose variable has been set. */
  readonly #loops = new Set<Group>();
  readonly #start: Folders;
  /** A subshell's `cd` ends with it. */
  readonly #folders = new Map<Group | undefined, Folders>();

  constructor(cwd: string) {
    this.#variables
      .set('HOME', [homeOf(cwd)])
      .set('TMPDIR', ['/tmp/'])
      .set('RUNNER_TEMP', ['/tmp']);
    this.#start = { now: cwd, before: cwd };
  }

  get #home(): string {
    return this.#variables.get('HOME')?.[0] ?? '';
  }

  locate(step: SimpleCommand): LocatedCommand {
    const { program, words } = step;
    const groups = groupsAround(step);
    const shells = groups.filter(({ kind }) => OWN_SHELL.has(kind));
    const { now, before } = this.#folders.get(shells.find((shell) => this.#folders.has(shell))) ?? this.#start;
    const expand = (word: Word) => this.#expand(word, now);
    for (const loop of groups.toReversed().filter((group) => group.kind === 'loop' && !this.#loops.has(group))) {
      const [name, ...list] = loop.words.slice(0, MOST_VALUES);
      this.#loops.add(loop);
      if (name && list.length > 0) this.#variables.set(name.value, list.flatMap(expand));
    }
    const args = words.slice(words.length - step.args.length).flatMap(expand);
    const redirections = step.redirections.concat(...groups.map((group) => group.redirections));
    const files = (wanted: 'read' | 'write') =>
      redirections
        .filter(({ kind }) => kind === wanted)
        .flatMap(({ target }) => expand(target).map((path) => pathIn(now, path)));

    if (program === '') for (const { name, value } of step.assignments) this.#variables.set(name, expand(value));
    if (DECLARES.test(program)) this.#declare(args);
    if (/^(cd|pushd|popd)$/.test(program)) {
      const goesBack = program === 'popd' || args[0] === '-';
      const target = goesBack ? before : (operandsOf(args)[0] ?? this.#home);
      this.#folders.set(shells[0], { now: pathIn(now, target), before: now });
    }
    const folder = args[0] === '-C' && /^(git|make|go|pnpm)$/.test(program) ? pathIn(now, args[1] ?? '.') : now;
    return { step, program, args, folder, outputs: files('write'), inputs: files('read') };
  }

  #declare(args: readonly string[]): void {
    for (const arg of args) {
      const equals = arg.indexOf('=');
      if (equals > 0) this.#variables.set(arg.slice(0, equals), [arg.slice(equals + 1)]);
    }
  }

  /** A word has several values where it holds `{a,b}` or the variable of a loop. */
  #expand({ text, value, expansions }: Word, folder: string): string[] {
    if (value.length > MAX_PATH) return [value];
    let values = [/^~(\/|$)/.test(text) ? this.#home + value.slice(1) : value];
    for (const expansion of expansions) {
      const known = this.#valuesOf(expansion, folder)?.slice(0, MOST_VALUES) ?? [expansion.text];
      values = values
        .flatMap((word) => known.map((one) => word.replace(expansion.text, () => one).slice(0, MAX_PATH)))
        .slice(0, MOST_VALUES);
    }
    return values;
  }

  #valuesOf({ kind, text, commands }: Expansion, folder: string): readonly string[] | undefined {
    if (kind === 'braces') return text.slice(1, -1).split(',');
    const name = kind === 'variable' ? /^\$\{?(\w+)(?:\}|:?[-?]|$)/.exec(text)?.[1] : undefined;
    const program = commands[0]?.program;
    if (name === 'PWD' || program === 'pwd') return [folder];
    return program === 'mktemp' ? ['/tmp/mktemp'] : this.#variables.get(name ?? '');
  }
}

export function locateCommands(commands: readonly SimpleCommand[], cwd: string): LocatedCommand[] {
  const state = new ShellState(cwd);
  return commands.map((command) => state.locate(command));
}
