// Which checks a simple command runs, and on what.
import { fingerprint } from '../../../basics/plain.ts';
import { asksForHelp, operandsOf, subcommandOf } from '../../shell/arguments.ts';
import { type LocatedCommand, pathIn } from '../../shell/folders.ts';
import type { CheckEffect, CheckScope } from '../effect.ts';
import { printOf } from '../location.ts';
import { anyPatternOf } from '../patterns.ts';
import { RUNNERS } from './runners.ts';
import { isWholeTask, kindOfTask, TASK_RUNNERS } from './tasks.ts';

export type Invocation = Pick<CheckEffect, 'kind' | 'runner' | 'isSilentOnSuccess' | 'isPerPackage' | 'scope'>;

/** With one of these a runner only tells what it would do, or never ends. */
const RUNS_NOTHING =
  /^(--(collect-only|co|listTests|list|list-tests|showConfig|print-config|init|dry-run|fixtures|markers|watch|watchAll)|-list)$/;
/** Options that leave some tests or files out. */
const NARROWS_BY_VALUE =
  /^(-[kmtgpeFw]|-run|-skip|-pl|--(grep|filter|testNamePattern|test-name-pattern|testPath(Ignore)?Patterns?|tests?|package|project|workspace|shard|ignore|deselect|exclude|example|tag|select|prefix|cwd|dir)|workspace)$/;
const NARROWS =
  /^(-short|-k.+|-Dtest=.*|--(lf|last-failed|onlyChanged|changed|onlyFailures|only-failures|test-only|lib|doc|bins))$/;
/** These only look so: `tsc -p .`, `go test -p 1`, `pytest -p no:cacheprovider` and `cargo test --workspace`. */
const LEAVES_NOTHING_OUT = /^(-p|--project)=(\.|tsconfig\.json|\d+|no:.*)$|^--workspace=(-|$)/;
/** Options whose value is no path to check. */
const HAS_VALUE =
  /^(-[cCnjofW]|--?(timeout|count|tags|parallel|coverprofile|reporter|tb|config|maxWorkers|workers|format|output-format|features|color|import|require|max-warnings|cov|cov-report))$/;
/** Task runners, and their options, that run a task in each package of a workspace. */
const OVER_PACKAGES = /^(turbo|lerna|nx|-r|--recursive|-ws|--workspaces)$/;
/** A command is recognised by its first words, however many follow. */
const MOST_WORDS = 30;

const ANY_RUNNER = anyPatternOf(RUNNERS.map(({ command }) => command));

/** In Go a path is one package, and takes those below it only with `/...`. */
const goPackage = (path: string) => (path.endsWith('...') ? path.slice(0, -3) : `${path}/*`);

function scopeOf(tool: string, args: readonly string[], folder: string): CheckScope {
  const filters: string[] = [];
  const paths: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (NARROWS_BY_VALUE.test(arg)) filters.push(`${arg}=${args[++at] ?? ''}`);
    else if (NARROWS.test(arg) || NARROWS_BY_VALUE.test(arg.split('=', 1)[0] ?? '')) filters.push(arg);
    else if (HAS_VALUE.test(arg)) at++;
    else if (!/^(-|\d+$|(run|clean)$)/.test(arg)) paths.push(arg.replaceAll('::', '/'));
  }
  const targets = (paths.length > 0 ? paths : ['.']).map((path) => (/^go[ l]/.test(tool) ? goPackage(path) : path));
  return {
    tool: fingerprint(tool),
    targets: targets.map((path) => printOf(pathIn(folder, path))),
    filters: filters.filter((filter) => !LEAVES_NOTHING_OUT.test(filter)).map(fingerprint),
  };
}

function runnerInvocation(words: readonly string[], folder: string): Invocation | undefined {
  // Neither `vitest@3` nor `cargo +nightly` is another runner, and `go -C lib` has given its folder.
  const [program = '', ...args] = words.filter(
    (word, at) => !word.startsWith('+') && !(words[1] === '-C' && at > 0 && at < 3),
  );
  const line = [program.split('@')[0], ...args.slice(0, MOST_WORDS)].map((word) => word?.slice(0, 200)).join(' ');
  for (const { name, kind, command, isSilent = false, isPerPackage } of ANY_RUNNER.test(line) ? RUNNERS : []) {
    const named = command.exec(line)?.[0];
    if (!named || (line[named.length] ?? ' ') !== ' ') continue;
    if (isSilent && args.join() === '-v') return undefined;
    const scope = scopeOf(name, args.slice(named.split(' ').length - 1), folder);
    return { kind, runner: name, isSilentOnSuccess: isSilent, isPerPackage, scope };
  }
  return undefined;
}

function taskInvocation(task: string, program: string, args: readonly string[], folder: string): Invocation[] {
  const kind = kindOfTask(task, program);
  if (!kind) return [];
  const scope = { ...scopeOf(task === 't' ? 'test' : task, args, folder), isWholeTask: isWholeTask(task) };
  const isPerPackage = [program, ...args].some((word) => OVER_PACKAGES.test(word)) || undefined;
  return [{ kind, isSilentOnSuccess: kind !== 'test', isPerPackage, scope }];
}

function taskInvocations({ program, args, folder }: Omit<LocatedCommand, 'step' | 'inputs' | 'outputs'>): Invocation[] {
  const runner = TASK_RUNNERS.find((row) => row.program.test(program));
  if (!runner || (runner.takesSeveral && args.includes('-n'))) return [];
  const { run, bare, valued, takesSeveral, defaultTask } = runner;
  const operands = operandsOf(args, valued).filter((operand) => !/^\d+$|=/.test(operand));
  const isRun = run?.test(operands[0] ?? '');
  const [first = defaultTask, ...others] = operands.slice(isRun ? 1 : 0);
  if (first === undefined || !(isRun || bare.test(first))) return [];

  // `pnpm turbo lint` hands on to another task runner.
  if (!takesSeveral && /^(turbo|lerna)$/.test(first))
    return taskInvocations({ program: first, args: args.slice(args.indexOf(first) + 1), folder });
  // mise takes further tasks after `:::`.
  const further = takesSeveral ? others : others.filter((_, at) => others[at - 1] === ':::');
  const tasks = [first, ...further.slice(0, MOST_WORDS)];
  const rest = args.filter((arg) => !tasks.includes(arg) && !run?.test(arg) && arg !== 'exec' && arg !== ':::');
  // `pnpm vitest` runs the program itself, where no script has that name.
  const direct = takesSeveral ? undefined : runnerInvocation(args.slice(args.indexOf(first)), folder);
  if (!direct) return tasks.flatMap((task) => taskInvocation(task, program, rest, folder));
  const { filters } = scopeOf('', args.slice(0, args.indexOf(first)), folder);
  return [{ ...direct, scope: { ...direct.scope, filters: [...filters, ...direct.scope.filters] } }];
}

const CHECK_SCRIPT =
  /^(?:(?:run[-_]?)?(tests?|lint|build|typecheck)(?:[-_]all)?\.sh|(test)_\w+\.py|[\w.-]+[._](test)\.(?:[cm]?[jt]s|py))$/;

/** A script that is named after a check, such as `./run-tests.sh` or `python test_vat.py`. */
function scriptInvocations({ program, args, folder }: LocatedCommand): Invocation[] {
  const isInterpreted = /^((ba|z)?sh|python3?|node|tsx)$/.test(program) && !args[0]?.startsWith('-');
  const script = isInterpreted ? subcommandOf(args) : { name: program, args };
  const name = script.name.slice(script.name.lastIndexOf('/') + 1);
  const word = CHECK_SCRIPT.exec(name)?.slice(1).find(Boolean);
  if (!word) return [];
  return taskInvocation(word, program, name.endsWith('.sh') ? script.args : [script.name, ...script.args], folder);
}

/** `node node_modules/jest/bin/jest.js` runs `jest`. */
function wordsOfRunner({ program, args }: LocatedCommand): string[] {
  const script = program === 'node' && !args.includes('--check') ? subcommandOf(args) : undefined;
  const name = script && /node_modules\/.*\/([\w-]+)(?:\.[cm]?js)?$/.exec(script.name.slice(-200))?.[1];
  return name ? [name, ...script.args] : [program, ...args];
}

export function invocationsOf(command: LocatedCommand): Invocation[] {
  const { args, folder } = command;
  if (asksForHelp(args) || args.some((arg) => RUNS_NOTHING.test(arg))) return [];
  const direct = runnerInvocation(wordsOfRunner(command), folder);
  return direct ? [direct] : [...taskInvocations(command), ...scriptInvocations(command)];
}
