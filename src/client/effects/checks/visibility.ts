// What is left of a command's output behind its pipes and redirections.
import { hasLetter, operandsOf, valuesOf } from '../../shell/arguments.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { programOf, stepsAfter } from '../../shell/flow.ts';
import type { Visibility } from '../effect.ts';

const KEEPS_THE_END = /^(tail|cat|tee)$/;
const DEFAULT_LINES = 10;
/** A report may begin and end with blank lines, so fewer than these can show nothing of it. */
const FEWEST_LINES = 3;

const redirectionOf = ({ redirections }: Step, descriptor: 1 | 2) =>
  redirections.find(
    (one) => one.kind === 'write' && ((one.descriptor ?? 1) === descriptor || one.operator.includes('&')),
  );

const mergesErrors = ({ joint, redirections }: Step) =>
  joint === '|&' ||
  redirections.some(
    ({ kind, descriptor, operator }) => (kind === 'duplicate' && descriptor === 2) || operator.startsWith('&'),
  );

/** The commands that its output passes through. Undefined if it goes where the call does not show it. */
function filtersOf(step: Step): Step[] | undefined {
  const file = redirectionOf(step, 1)?.target.value;
  if (file === undefined) return stepsAfter(step, isPipe);
  const reader = stepsAfter(step, () => true).find((later) => later.kind === 'simple' && later.args.includes(file));
  return reader && [reader, ...stepsAfter(reader, isPipe)];
}

/** Runners spell a failure `FAIL` or `failed`, so a pattern must let both through, or be made for the runner's. */
function letsFailuresThrough(step: Step, failure: RegExp): boolean {
  if (step.kind !== 'simple') return false;
  if (KEEPS_THE_END.test(step.program) || step.program === 'head') return true;
  if (!/^(e?grep|rg)$/.test(step.program) || ['c', 'q', 'l', 'o', 'm'].some((it) => hasLetter(step.args, it)))
    return false;
  const pattern = operandsOf(step.args, /^-[ABC]$/).join('|');
  if (hasLetter(step.args, 'v')) return !/fail|error/i.test(pattern);
  return (hasLetter(step.args, 'i') ? /fail/i : failure).test(pattern);
}

function linesKeptBy(step: Step): number {
  if (step.kind !== 'simple' || !/^(head|tail)$/.test(step.program)) return Infinity;
  if (step.args.some((arg) => arg.startsWith('-c'))) return step.program === 'head' ? 0 : Infinity;
  const [given] = [
    ...valuesOf(step.args, /^(-n|--lines)$/),
    ...step.args.flatMap((arg) => /^-n?(\d+)$/.exec(arg)?.[1] ?? []),
  ];
  return Number(given ?? DEFAULT_LINES) || 0;
}

export function visibilityOf(command: SimpleCommand, runner: string | undefined): Visibility {
  const levels = [command, ...groupsAround(command)];
  const paths = levels.map(filtersOf);
  const filters = paths.flatMap((path) => path ?? []);
  const isShown = !paths.includes(undefined);
  const headLines = Math.min(...filters.filter((step) => programOf(step) === 'head').map(linesKeptBy));
  const failure = /^(go|cargo) /.test(runner ?? '') ? /(?<!--- )FAIL|test result/ : /fail|FAIL/;
  // Where several runs share one `tail`, nothing at the end tells of an earlier failure.
  const repeatsAt = command.args.some((arg) => /^(--workspaces|-ws)$/.test(arg))
    ? 0
    : levels.findIndex(({ kind }) => kind === 'loop');
  const losesEarlierRuns =
    repeatsAt >= 0 && paths.slice(repeatsAt).some((path) => path?.some((step) => programOf(step) === 'tail'));
  const isDirect = ({ kind, joint }: Step) => !/^(substitution|function|if|case)$/.test(kind) && joint !== '&';
  return {
    isInOrder: levels.some(mergesErrors),
    showsFailure: isShown && !losesEarlierRuns && filters.every((step) => letsFailuresThrough(step, failure)),
    showsAnything:
      isShown &&
      levels.every(isDirect) &&
      filters.every((step) => linesKeptBy(step) >= FEWEST_LINES) &&
      filters.some((step) => /^(head|tail)$/.test(programOf(step))) &&
      filters.every((step) => KEEPS_THE_END.test(programOf(step)) || programOf(step) === 'head') &&
      ![...levels, ...filters].some((step) => redirectionOf(step, 2)?.target.value === '/dev/null') &&
      !filters.some((step) => redirectionOf(step, 1)),
    headLines: headLines === Infinity ? undefined : headLines,
  };
}
