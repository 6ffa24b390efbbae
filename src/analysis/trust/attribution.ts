// The checks of one call share one output. This tells which part of it is whose.
import { groupBy, sum } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { CheckEffect, Landmark, OutputDigest, Sign } from '../../client/effects/effect.ts';

export interface OwnOutput {
  readonly signs: readonly Sign[];
  /** Those that no other check can have printed. */
  readonly soleSigns: readonly Sign[];
  /** Its passes may be another check's, or another's failure may be its own. */
  readonly isInDoubt: boolean;
  /** It printed nothing but its task runner's banner. */
  readonly isSilent: boolean;
  /** It has no more lines than this. */
  readonly lines: number;
}

const START: Landmark = { line: -1, textBefore: 0 };
/** A task of such a name may run anything. */
const CATCH_ALL = new Set(['check', 'check:all', 'ci', 'verify', 'validate'].map(fingerprint));

const isTask = ({ runner }: CheckEffect) => runner === undefined;
/** Otherwise it is a task runner's or the shell's. */
export const isOfRunner = ({ runners }: Sign) => runners.length > 0;
export const isVerdict = ({ verdict }: Sign) => verdict === 'passed' || verdict === 'failed';

const isOwnVoice = ({ runners, kinds }: Sign, { runner, kind }: CheckEffect) =>
  runner ? runners.includes(runner) : kinds.includes(kind);

/** Those of the checks that fit the first of these tests that any does. */
function likelyAuthors(sign: Sign, checks: readonly CheckEffect[]): CheckEffect[] {
  const { verdict, task } = sign;
  if (verdict === 'doubt' || verdict === 'not-started') return [...checks];
  const tests: ((check: CheckEffect) => boolean)[] = [
    // A pass may as well be that of a task with the same runner.
    (check) => verdict !== 'passed' && !isTask(check) && isOwnVoice(sign, check),
    (check) => isTask(check) && task === check.scope.tool,
    (check) => (verdict !== 'started' || isOfRunner(sign)) && isOwnVoice(sign, check),
    // A linter's pass says nothing of the tests that follow it in the same task.
    (check) =>
      isTask(check) && verdict !== 'started' && !(isOfRunner(sign) && verdict === 'passed' && check.kind === 'test'),
    // A runner may fail in the words of the compiler under it, or of the task runner around it.
    ({ blame }) => verdict === 'failed' && (blame !== 'shared' || !isOfRunner(sign)),
  ];
  const test = tests.find((one) => checks.some(one));
  return test ? checks.filter(test) : [];
}

/** Whether a task may have printed the line of a runner that has a check of its own later in the call. */
function mayHavePrinted({ kind, scope }: CheckEffect, { kinds, line }: Sign, signs: readonly Sign[]): boolean {
  if (CATCH_ALL.has(scope.tool) || kinds.includes(kind)) return true;
  if (kind === 'types') return kinds.includes('build');
  if (kind === 'build') return !kinds.includes('test');
  // Tests and linters are mostly the last step of their task.
  const hasPassed = (sign: Sign) => sign.verdict === 'passed' && sign.kinds.includes(kind) && sign.line < line;
  return (kind === 'test' || !kinds.includes('test')) && !signs.some(hasPassed);
}

function authorsOf(sign: Sign, checks: readonly CheckEffect[], signs: readonly Sign[]): CheckEffect[] {
  // A task prints nothing before its own banner.
  const beginsLater = ({ scope }: CheckEffect) =>
    (signs.find(({ verdict, task }) => verdict === 'started' && task === scope.tool)?.line ?? 0) > sign.line;
  const [first, ...others] = likelyAuthors(sign, checks);
  if (!first) return [];
  const likely = [first, ...others.filter((check) => !(first.isInOrder && beginsLater(check)))];
  // In `npm run build && tsc`, the compiler's errors may well be the build's.
  const before = first.afterCheck === undefined ? undefined : checks[checks.indexOf(first) - 1];
  const isSuspect = before && isTask(before) && isOfRunner(sign) && mayHavePrinted(before, sign, signs);
  return isSuspect ? [before, ...likely] : likely;
}

/** Signs in runs of one verdict. */
function runsOf(signs: readonly Sign[]): Sign[][] {
  const runs: Sign[][] = [];
  for (const sign of signs) {
    if (runs.at(-1)?.[0]?.verdict === sign.verdict) runs.at(-1)?.push(sign);
    else runs.push([sign]);
  }
  return runs;
}

export class SharedOutput {
  readonly #checks: readonly CheckEffect[];
  readonly #output: OutputDigest;
  readonly #authors = new Map<Sign, readonly CheckEffect[]>();
  /** The signs that only one check can have printed. */
  readonly #sole: ReadonlyMap<CheckEffect | undefined, Sign[]>;

  constructor(checks: readonly CheckEffect[], output: OutputDigest) {
    this.#checks = checks;
    this.#output = output;
    for (const sign of output.signs) {
      const around = checks.filter((check) => {
        const { from, to } = this.#sectionOf(check);
        return from.line < sign.line && sign.line < to.line;
      });
      this.#authors.set(sign, authorsOf(sign, around, output.signs));
    }
    const told = output.signs.filter(({ verdict }) => verdict !== 'doubt' && verdict !== 'not-started');
    this.#sole = groupBy(told, (sign) =>
      this.#authors.get(sign)?.length === 1 ? this.#authors.get(sign)?.[0] : undefined,
    );
  }

  of(check: CheckEffect): OwnOutput {
    const sole = this.#soleSignsOf(check);
    const { signs, isInDoubt } = this.#shareOf(check);
    const { from, to } = this.#sectionOf(check);
    // The banners and passes of the checks around it mark its place too.
    const later = check.isInOrder ? this.#checks.slice(this.#checks.indexOf(check) + 1) : [];
    const next = later
      .flatMap((other) => this.#soleSignsOf(other))
      .find(({ verdict }) => verdict !== 'failed' || !isTask(check));
    const banner = check.isInOrder ? sole.find(({ verdict }) => verdict === 'started') : undefined;
    const [start, end] = [banner ?? from, next && next.line < to.line && next.line > from.line ? next : to];
    return {
      signs,
      isInDoubt,
      soleSigns: sole,
      isSilent: start.textBefore === end.textBefore && signs.every(({ verdict }) => verdict === 'started'),
      lines: to.line - from.line - 1,
    };
  }

  /** The part of the output between the `echo` commands around it. */
  #sectionOf({ echoBefore = -1, echoAfter = -1 }: CheckEffect): { from: Landmark; to: Landmark } {
    const { echoes, end } = this.#output;
    return { from: echoes[echoBefore] ?? START, to: echoes[echoAfter] ?? end };
  }

  #soleSignsOf(check: CheckEffect): Sign[] {
    return this.#sole.get(check) ?? [];
  }

  #shareOf(check: CheckEffect): Pick<OwnOutput, 'signs' | 'isInDoubt'> {
    const possible = this.#output.signs.filter((sign) => this.#authors.get(sign)?.includes(check));
    const rivalsFor = (sign: Sign | undefined) => (sign && this.#authors.get(sign)) ?? [];
    const showsAlone = (one: CheckEffect, verdict: Sign['verdict']) =>
      this.#soleSignsOf(one).some((sign) => sign.verdict === verdict);
    // A failure that several may have printed is explained by one that is known to have failed.
    const isExplained = (sign: Sign) =>
      sign.verdict === 'failed' && rivalsFor(sign).some((other) => other !== check && showsAlone(other, 'failed'));
    // Passing tests print errors, some of which look like another program's verdict.
    const lastPass = possible.findLast(
      (sign) => sign.verdict === 'passed' && isOfRunner(sign) && sign.kinds.includes('test'),
    );
    const isNoise = (sign: Sign) =>
      check.kind === 'test' &&
      sign.line < (lastPass?.line ?? 0) &&
      (isOfRunner(sign) || !isTask(check)) &&
      !isOwnVoice(sign, check);
    // mise prints `Finished` before a failure too, so such a line is no verdict to share out.
    const isVague = (sign: Sign) => sign.verdict === 'passed' && !isOfRunner(sign) && rivalsFor(sign).length > 1;
    const signs = possible.filter((sign) => !isExplained(sign) && !isNoise(sign) && !isVague(sign));

    const shared = signs.filter((sign) => isVerdict(sign) && rivalsFor(sign).length > 1);
    const [runs, rivals] = [runsOf(shared), rivalsFor(shared[0])];
    // Where all the checks ran and there are as many verdicts as checks, each printed one, in order.
    const printsOne = (one: CheckEffect) => one.afterCheck === undefined && !(isTask(one) && one.isPerPackage);
    const hasOneEach = rivals.every(printsOne) && !possible.some(({ verdict }) => verdict === 'empty');
    if (runs.length > 1 && runs.length === rivals.length && hasOneEach) {
      const own = runs[rivals.indexOf(check)] ?? [];
      return { signs: signs.filter((sign) => own.includes(sign) || !shared.includes(sign)), isInDoubt: false };
    }
    const passes = sum(shared, ({ verdict, times }) => (verdict === 'passed' ? times : 0));
    // A check that prints a pass for each package may have printed them all.
    // Two runs of one such runner are safe: it ends on its failures, so `tail` loses none.
    const mayOwnAll = (other: CheckEffect) =>
      other !== check && other.isPerPackage && (isTask(other) || other.runner !== check.runner);
    const hasTooFewPasses =
      passes > 0 && (passes < rivals.length || rivals.some(mayOwnAll)) && !showsAlone(check, 'passed');
    // A task runner tells of a failure after the lines of the task, which may end on another package's pass.
    const followsOwn = ({ line }: Sign) =>
      rivalsFor(this.#output.signs.findLast((sign) => isOfRunner(sign) && sign.line < line)).includes(check);
    const mayHaveFailed = possible.some(
      (sign) => isExplained(sign) && (isOwnVoice(sign, check) || (!isOfRunner(sign) && followsOwn(sign))),
    );
    return { signs, isInDoubt: hasTooFewPasses || mayHaveFailed };
  }
}
