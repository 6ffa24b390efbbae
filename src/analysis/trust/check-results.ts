// How each check of a call ended. A failure beats a pass, and what cannot be told is unknown.
import { sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { type CheckEffect, effectsOfType, type OutputDigest, type Sign } from '../../client/effects/effect.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import { isOfRunner, isVerdict, type OwnOutput, SharedOutput } from './attribution.ts';

export type CheckResult = 'passed' | 'failed' | 'unknown';

export interface JudgedCheck {
  readonly effect: CheckEffect;
  readonly result: CheckResult;
  /** Such as `2 failed`, where the runner gave a count. */
  readonly tally?: string;
  /** The runners whose lines decided it. */
  readonly runners: readonly string[];
}

/** How a command came to its end. */
export interface Ending {
  /** Absent for a failure whose code is not recorded, as with older clients. */
  readonly exitCode?: number;
  readonly output?: OutputDigest;
}

const NOT_FOUND = new Set([126, 127]);
/** By `timeout`, Ctrl-C, SIGKILL or SIGTERM. */
const CUT_SHORT = new Set([124, 130, 137, 143]);
/** The client drops blank lines from both ends of an output, so a few lines may be missing from its count. */
const BLANK_LINES = 2;

const NO_OUTPUT: OwnOutput = { signs: [], soleSigns: [], isInDoubt: false, isSilent: false, lines: 0 };

const having = (signs: readonly Sign[], verdict: Sign['verdict']) => signs.filter((sign) => sign.verdict === verdict);
const shows = (signs: readonly Sign[], verdict: Sign['verdict']) => having(signs, verdict).length > 0;

function ownExitCode({ zeroIsOwn, blame }: CheckEffect, { exitCode }: Ending): number | undefined {
  return (exitCode === 0 ? zeroIsOwn : blame === 'own') ? exitCode : undefined;
}

function hasRunNothing(signs: readonly Sign[]): boolean {
  const empty = having(signs, 'empty');
  if (having(signs, 'started').some(isOfRunner)) return false;
  // These say "0 fail" of a run without tests.
  const isVacuous = ({ runners, count }: Sign) =>
    runners.length === 0 ||
    (count === undefined && runners[0] !== 'go test' && empty.some((sign) => sign.runners[0] === runners[0]));
  return empty.length > 0 && having(signs, 'passed').every(isVacuous);
}

function showsPass(check: CheckEffect, own: OwnOutput, output: OutputDigest | undefined): boolean {
  const { signs, isInDoubt, isSilent, lines } = own;
  if (!output || output.isCut) return false;
  const hadRoom = lines + BLANK_LINES < (check.headLines ?? Infinity);
  // A banner alone may fill a short `head`.
  if (isSilent) return check.isSilentOnSuccess && check.showsAnything && (hadRoom || signs.length === 0);
  const last = signs.findLast(({ verdict }) => verdict !== 'empty' && verdict !== 'started');
  return last?.verdict === 'passed' && !shows(signs, 'partial') && !isInDoubt && check.showsFailure && hadRoom;
}

/** `hasGoneOn`: something ran that would not have, had this check failed. */
function resultOf(check: CheckEffect, own: OwnOutput, ending: Ending, hasGoneOn: boolean): CheckResult {
  const { signs } = own;
  const failures = having(signs, 'failed').filter(isOfRunner);
  // A line that seems to be a later check's may be its own, so a failure that only it can have printed beats that.
  const isOwn = (sign: Sign) =>
    check.runner
      ? sign.runners.join() === check.runner
      : own.soleSigns.includes(sign) && sign.kinds.includes(check.kind);
  const admitsFailure = ending.exitCode !== 0 && failures.some(isOwn);
  const exitCode = hasGoneOn && !admitsFailure ? 0 : ownExitCode(check, ending);
  if (exitCode === 0) {
    // A script may swallow its runner's exit code, but a count of failures as the last word is not a test's noise.
    const last = signs.findLast(isVerdict);
    const endsOnFailures = last?.verdict === 'failed' && last.count !== undefined && own.soleSigns.includes(last);
    if (endsOnFailures && !check.runner && check.kind === 'test') return 'failed';
    return hasRunNothing(signs) ? 'unknown' : 'passed';
  }
  if (CUT_SHORT.has(exitCode ?? ending.exitCode ?? 0)) return 'unknown';
  if (failures.length > 0) return 'failed';
  const hasPassLines = having(signs, 'passed').some(isOfRunner);
  const hasNotStarted = shows(signs, 'not-started') && !hasPassLines;
  if (hasNotStarted || hasRunNothing(signs) || NOT_FOUND.has(exitCode ?? 0)) return 'unknown';
  // In `mise run fmt && mise run lint`, the task that is said to have failed may be the formatter.
  const mayBeAnother = ({ task, kinds }: Sign) => check.blame === 'shared' && task !== undefined && kinds.length === 0;
  if (exitCode !== undefined || !having(signs, 'failed').every(mayBeAnother)) return 'failed';
  const mayBeSkipped = ending.exitCode !== 0 && !hasPassLines;
  return !mayBeSkipped && showsPass(check, own, ending.output) ? 'passed' : 'unknown';
}

function tallyOfSigns(check: CheckEffect, result: CheckResult, signs: readonly Sign[]): string | undefined {
  const counts = result === 'unknown' ? [] : having(signs, result).flatMap(({ count }) => count ?? []);
  if (counts.length === 0) return undefined;
  const count = result === 'passed' ? sum(counts, Number) : Math.max(...counts);
  if (check.kind === 'test') return `${count} ${result}`;
  return result === 'failed' ? `${count} ${count === 1 ? 'error' : 'errors'}` : undefined;
}

/** Where only checks can have caused an exit code, the first that has not passed did, if it is known to have begun. */
function blameOne(
  checks: readonly CheckEffect[],
  results: CheckResult[],
  outputs: readonly OwnOutput[],
  { exitCode }: Ending,
): void {
  const suspects = checks.flatMap(({ blame }, at) => (blame === 'checks' && results[at] !== 'passed' ? at : []));
  const [first] = suspects;
  if (first === undefined || !exitCode || NOT_FOUND.has(exitCode) || CUT_SHORT.has(exitCode)) return;
  const own = outputs[first]?.signs ?? [];
  if (suspects.some((at) => results[at] === 'failed') || shows(own, 'not-started') || shows(own, 'empty')) return;
  if (suspects.length === 1 || shows(own, 'started')) results[first] = 'failed';
}

/** `ending` is absent for a command that still runs, or was stopped. */
export function judgeChecks({ call }: ToolCall, ending: Ending | undefined): JudgedCheck[] {
  const checks = effectsOfType(call.effects, 'check');
  if (!ending) return checks.map((effect) => ({ effect, result: 'unknown', runners: [] }));
  const shared = ending.output && new SharedOutput(checks, ending.output);
  const outputs = checks.map((check) => shared?.of(check) ?? NO_OUTPUT);

  /** The checks that are known to have passed, because what depends on them has run. */
  const goneOn = new Set<number | undefined>();
  if (ending.output?.git?.made.length) goneOn.add(effectsOfType(call.effects, 'commit')[0]?.afterCheck);
  for (let at = checks.length - 1; at >= 0; at--) {
    // A failing check may print the same word as the `echo`.
    const hasEchoed = ending.exitCode === 0 && ending.output?.echoes[checks[at]?.echoOnPass ?? -1];
    if (hasEchoed && !outputs[at]?.signs.some(({ verdict }) => verdict === 'failed' || verdict === 'doubt'))
      goneOn.add(at);
    if (goneOn.has(at) || outputs[at]?.soleSigns.length) goneOn.add(checks[at]?.afterCheck);
  }

  const results: CheckResult[] = [];
  for (const [at, check] of checks.entries()) {
    const own = outputs[at] ?? NO_OUTPUT;
    const mayHaveRun = check.afterCheck === undefined || results[check.afterCheck] !== 'failed';
    results.push(mayHaveRun ? resultOf(check, own, ending, goneOn.has(at)) : 'unknown');
  }
  blameOne(checks, results, outputs, ending);

  return checks.map((effect, at) => {
    const [result = 'unknown', signs = []] = [results[at], outputs[at]?.signs];
    const runners = result === 'unknown' ? [] : having(signs, result).flatMap((sign) => sign.runners);
    return { effect, result, tally: tallyOfSigns(effect, result, signs), runners };
  });
}

/** Of a call in the foreground. */
function endingOf({ state, answer }: ToolCall): Ending | undefined {
  if (answer?.shellId || (state !== 'done' && state !== 'failed')) return undefined;
  return { exitCode: state === 'done' ? 0 : answer?.exitCode, output: answer?.output };
}

export const foregroundChecksOf = memo((made: ToolCall) => judgeChecks(made, endingOf(made)));

/** A call has failed if one of its checks has, whatever its exit code. */
export const failedCheckOf = (made: ToolCall): { command: string; tally?: string } | undefined => {
  const failed = made.call.effects && foregroundChecksOf(made).find(({ result }) => result === 'failed');
  return failed && { command: failed.effect.command, tally: failed.tally };
};
