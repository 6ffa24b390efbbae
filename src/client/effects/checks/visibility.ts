// What is left of a command's output behind its pipes and redirections.
import { valuesOf } from '../../shell/arguments.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { programOf, stepsAfter } from '../../shell/flow.ts';
import type { Visibility } from '../effect.ts';

/** Any other filter, such as `grep`, may have dropped a failure. */
const KEEPS_AN_END = /^(head|tail|cat|tee)$/;
const DEFAULT_LINES = 10;
/** A report may begin and end with blank lines, so fewer than these can show nothing of it. */
const FEWEST_LINES = 3;

const fileOf = ({ redirections }: Step, descriptor: 1 | 2) =>
  redirections.find(
    (one) => one.kind === 'write' && ((one.descriptor ?? 1) === descriptor || one.operator.includes('&')),
  )?.target.value;

const mergesErrors = ({ joint, redirections }: Step) =>
  joint === '|&' ||
  redirections.some(
    ({ kind, descriptor, operator }) => (kind === 'duplicate' && descriptor === 2) || operator.startsWith('&'),
  );

/** The commands that its output passes through. Undefined if it goes where the call does not show it. */
function filtersOf(step: Step): Step[] | undefined {
  const file = fileOf(step, 1);
  if (file === undefined) return stepsAfter(step, isPipe);
  const readers = stepsAfter(step).filter((later) => later.kind === 'simple' && later.args.includes(file));
  const reader = readers.find((later) => KEEPS_AN_END.test(programOf(later))) ?? readers[0];
  return reader && [reader, ...stepsAfter(reader, isPipe)];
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

/** A loop, npm and bun go on to the next package after a failure, and do not mention it at the end. */
function runsSeveralTimes(step: Step): boolean {
  if (step.kind !== 'simple') return step.kind === 'loop';
  if (step.program === 'bun' && valuesOf(step.args, /^(-F|--filter)$/).some((name) => name.includes('*'))) return true;
  return step.args.some((arg) => /^(--workspaces|-ws)$/.test(arg));
}

const printsAtOnce = ({ kind, joint }: Step) => !/^(substitution|function|if|case)$/.test(kind) && joint !== '&';

export function visibilityOf(command: SimpleCommand): Visibility {
  const levels = [command, ...groupsAround(command)];
  const paths = levels.map(filtersOf);
  const filters = paths.flatMap((path) => path ?? []);
  const heads = filters.filter((step) => programOf(step) === 'head');
  // Where several runs share one `tail`, nothing at the end tells of an earlier failure.
  const losesEarlierRuns = paths.some(
    (path, at) => path?.some((step) => programOf(step) === 'tail') && levels.slice(0, at + 1).some(runsSeveralTimes),
  );
  const showsFailure =
    !paths.includes(undefined) &&
    !losesEarlierRuns &&
    !levels.some((step) => fileOf(step, 2) === '/dev/null') &&
    filters.every((step) => KEEPS_AN_END.test(programOf(step)) && fileOf(step, 1) === undefined);
  return {
    isInOrder: levels.some(mergesErrors),
    showsFailure,
    showsAnything:
      showsFailure &&
      levels.every(printsAtOnce) &&
      filters.some((step) => /^(head|tail)$/.test(programOf(step))) &&
      filters.every((step) => linesKeptBy(step) >= FEWEST_LINES),
    headLines: heads.length > 0 ? Math.min(...heads.map(linesKeptBy)) : undefined,
  };
}
