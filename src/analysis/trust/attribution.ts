// The checks of one call share one output. This tells which of them printed each sign.
import { groupBy, sum } from '../../basics/lists.ts';
import { runnerNamed } from '../../client/effects/checks/runners.ts';
import type { CheckEffect, Effect, Sign } from '../../client/effects/effect.ts';

type Check = CheckEffect & Effect;

export interface CheckSigns {
  readonly signs: readonly Sign[];
  /** Its passes are too few for all the checks that may have printed them. */
  readonly isShared: boolean;
  /** It printed a sign that no other can have. */
  readonly hasBegun: boolean;
}

const isOfKind = ({ runners }: Sign, { kind }: Check) => runners.some((name) => runnerNamed(name)?.kind === kind);

const isOwnVoice = (sign: Sign, check: Check) =>
  check.runner ? sign.runners.includes(check.runner) : isOfKind(sign, check);

/** The checks that may have printed the sign: those that fit the first of these tests that any does. */
function authorsOf(sign: Sign, checks: readonly Check[]): Check[] {
  const isOfRunner = sign.runners.length > 0;
  const isTask = ({ runner }: Check) => runner === undefined;
  const tests: ((check: Check) => boolean)[] = [
    ({ runner }) => runner !== undefined && sign.runners.includes(runner),
    (check) => isTask(check) && sign.task === check.scope.tool,
    (check) => isTask(check) && isOfKind(sign, check),
    // A linter's pass says nothing of the tests that follow it in the same task.
    (check) =>
      isTask(check) &&
      sign.verdict !== 'started' &&
      !(isOfRunner && sign.verdict === 'passed' && check.kind === 'test'),
    // A runner may fail in the words of the compiler under it, or of the task runner around it.
    ({ blame }) => sign.verdict === 'failed' && (blame !== 'shared' || !isOfRunner),
  ];
  if (sign.verdict === 'doubt' || sign.verdict === 'not-started') return [...checks];
  const test = tests.find((one) => checks.some(one));
  return test ? checks.filter(test) : [];
}

/** Signs that several checks may have printed, in runs of one verdict. */
function runsOf(signs: readonly Sign[]): Sign[][] {
  const runs: Sign[][] = [];
  for (const sign of signs.filter(({ verdict }) => verdict === 'passed' || verdict === 'failed')) {
    if (runs.at(-1)?.[0]?.verdict === sign.verdict) runs.at(-1)?.push(sign);
    else runs.push([sign]);
  }
  return runs;
}

export function signsByCheck(checks: readonly Check[], signs: readonly Sign[]): CheckSigns[] {
  const authors = new Map(signs.map((sign) => [sign, authorsOf(sign, checks)]));
  const sole = groupBy(signs, (sign) => (authors.get(sign)?.length === 1 ? authors.get(sign)?.[0] : undefined));
  const failsAlone = (check: Check) => sole.get(check)?.some(({ verdict }) => verdict === 'failed');

  return checks.map((check) => {
    const all = signs.filter((sign) => authors.get(sign)?.includes(check));
    const hasBegun = sole.get(check)?.some(({ verdict }) => verdict !== 'doubt' && verdict !== 'not-started') ?? false;
    // A failure that several may have printed is explained by one that is known to have failed.
    const isExplained = (sign: Sign) =>
      sign.verdict === 'failed' && authors.get(sign)?.some((other) => other !== check && failsAlone(other));
    // Passing tests print errors, some of which look like another program's verdict.
    const lastPass =
      check.kind === 'test' ? all.findLastIndex((sign) => sign.verdict === 'passed' && isOfKind(sign, check)) : -1;
    const isNoise = (sign: Sign, at: number) => at < lastPass && sign.runners.length > 0 && !isOwnVoice(sign, check);
    const own = all.filter((sign, at) => !isExplained(sign) && !isNoise(sign, at));
    const shared = own.filter((sign) => (authors.get(sign)?.length ?? 0) > 1);
    const runs = runsOf(shared);
    const rivals = (runs[0]?.[0] && authors.get(runs[0][0])) ?? [];
    const areIndependent = rivals.every(({ afterCheck }) => afterCheck === undefined);
    if (runs.length > 1 && runs.length === rivals.length && areIndependent) {
      const turn = runs[rivals.indexOf(check)] ?? [];
      return { signs: own.filter((sign) => !shared.includes(sign) || turn.includes(sign)), isShared: false, hasBegun };
    }
    const passes = sum(shared, ({ verdict, times }) => (verdict === 'passed' ? times : 0));
    const passesAlone = sole.get(check)?.some(({ verdict }) => verdict === 'passed');
    return { signs: own, isShared: passes > 0 && passes < rivals.length && !passesAlone, hasBegun };
  });
}
