// Task runners, such as npm and make. A task's name tells its kind, and its output which runners it used.
import type { CheckKind } from '../effect.ts';

export interface TaskRunner {
  readonly program: RegExp;
  /** The subcommand that runs a task. */
  readonly run?: RegExp;
  /** The tasks that need no such subcommand. */
  readonly bare: RegExp;
  /** Options that take the next word as their value. */
  readonly valued?: RegExp;
  /** Each operand is a task. Otherwise the first is, and the rest are its arguments. */
  readonly takesSeveral?: boolean;
  readonly defaultTask?: string;
}

/** With one of these programs or options, a task may start although the one before it has failed. */
export const RUNS_SIDE_BY_SIDE = /^(turbo|lerna|mise|-k|-j\d*|--(keep-going|jobs.*|parallel))$/;

const ANY = /./;
/** `pnpm ci` installs, and `yarn check` verifies the installation. */
const PACKAGE_SCRIPT = /^(?!ci$)/;

export const TASK_RUNNERS: readonly TaskRunner[] = [
  { program: /^npm$/, run: /^run(-script)?$/, bare: /^(test|t)$/, valued: /^(-w|--workspace|--prefix)$/ },
  { program: /^(pnpm|bun)$/, run: /^(run|exec)$/, bare: PACKAGE_SCRIPT, valued: /^(-[FC]|--(filter|dir|cwd))$/ },
  { program: /^yarn$/, run: /^run$/, bare: PACKAGE_SCRIPT, valued: /^(workspaces?|--cwd)$/ },
  { program: /^(turbo|lerna)$/, run: /^run$/, bare: ANY, valued: /^(-F|--filter|--scope)$/, takesSeveral: true },
  { program: /^(mise|nx|hatch)$/, run: /^(run|r)$/, bare: ANY, valued: /^(-[CjE]|--cd)$/ },
  { program: /^deno$/, run: /^task$/, bare: /^lint$/ },
  { program: /^composer$/, run: /^run(-script)?$/, bare: /^(test|lint)/ },
  { program: /^g?make$/, bare: ANY, valued: /^-[Cf]$/, takesSeveral: true, defaultTask: 'build' },
  { program: /^(just|task|rake|poe)$/, bare: ANY, valued: /^(-[fd]|--justfile|--dir)$/, takesSeveral: true },
  { program: /^(swift|zig|flutter|dart|bazel|sbt)$/, bare: /^(test|build|compile)$/ },
];

/** The first word of the name that is listed decides: `build:test` builds. */
const KIND_BY_WORD: readonly (readonly [RegExp, CheckKind])[] = [
  [/^(t|tests?|specs?|e2e|unit|unittests?|coverage|jest|vitest|pytest|rspec)$/, 'test'],
  [/^(types?|typecheck|tsc|mypy|pyright)$/, 'types'],
  [/^(lint|eslint|vet|clippy|rubocop|ruff)$/, 'lint'],
  [/^(build|compile)$/, 'build'],
];
const NO_CHECK =
  /^(watch|dev|serve|start|fmt|format|prettier|clean|install|setup|seed|reset|gen|generate|deploy|ui|open|up|down)$/;

export function kindOfTask(task: string, program?: string): CheckKind | undefined {
  const words = task.toLowerCase().split(/[^a-z0-9]+/);
  // `bun src/try.ts` runs a file, and `db:types` makes types.
  const isNoTask = /\.[cm]?[jt]sx?$|^(?!check|test|lint).+[:-]types$/.test(task);
  if (isNoTask || (task !== 'build:dev' && words.some((word) => NO_CHECK.test(word)))) return undefined;
  for (const word of words) {
    const kind = KIND_BY_WORD.find(([pattern]) => pattern.test(word))?.[1];
    if (kind) return kind;
  }
  if (/^(ci|verify)$/.test(task)) return 'test';
  if (task === 'all' && program === 'make') return 'build';
  // By a convention of GNU's, `make check` runs the tests.
  return /^(check|validate)(:|$)/.test(task) ? (program === 'make' ? 'test' : 'lint') : undefined;
}

/** `test` and `test:ci` run all the tests, and `test:unit` does not. */
export const isWholeTask = (task: string): boolean =>
  /^(type-check|check-types|[a-z]+)([:_-](ci|all|run|fix))?$/.test(task) && !/^(e2e|unit)/.test(task);

/** What task runners and the shell print themselves. A first group is the name of a task. */
export const TASK_LINES = {
  'not-started':
    /^npm (?:error|ERR!) (?:Missing script|code ENOENT|could not determine executable)|ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND|RECURSIVE_RUN_NO_SCRIPT)|^error:? (?:Script not found|Command ".*" not found|[Jj]ustfile does not contain)|^g?make: \*\*\* No (?:rule to make target '[^']*'\. |targets specified)|^mise ERROR (?:no task|.* not trusted)|^\S*(?:sh|\(eval\)|env|timeout):.*(?:not found|cd:.*[Nn]o such file|No such file or directory$)|^\S*python[\d.]*: No module named |^error: Failed to spawn: |^This is not the tsc command/,
  failed:
    /^npm (?:error|ERR!) (?:Lifecycle script `(\S+)` failed|code ELIFECYCLE|Test failed)|^ELIFECYCLE\s|ERR_PNPM_RECURSIVE_(?:\w+_FIRST_)?FAIL|^\S+ (\S+): Failed$|^error Command failed with exit code|^error: (?:script )?"(\S+)" exited with code|^g?make(?:\[\d+\])?: \*\*\* \[(?:\S+ )?(\S+)\] Error \d+$|^error: [Rr]ecipe `(\S+)` failed|^(?:\[(\S+)\] )?ERROR task failed$|^ERROR +run failed: |^task: Failed to run task|^rake aborted!$|^Exited with code [1-9]/,
  empty:
    /^No projects matched the filters|^None of the selected packages has a |No tasks were executed as part of this run/,
  passed:
    /^Tasks: +\d+ successful, \d+ total$|^\S+ (\S+): Done$|^Done in [\d.]+s\.$|^(?:\[(\S+)\] )?Finished in [\d.]+[mµ]?s$|Successfully ran targets? |^Exited with code 0$/,
  started: /^> \S+@\S* (\S+)|^> ([a-z][\w:-]*)$|^\[(\S+)\] \$ /,
} as const;

/** What task runners put before each line of a task: mise, turbo, pnpm and bun. */
export const TASK_PREFIX =
  /^(?:\[[a-z][\w:./-]*\]|[\w@/.-]+:[\w:-]+:|[\w@/.-]+ (?:test|lint|build|type-?check|check)[\w:-]*:)(?: +|$)/;
