// How commands depend on each other: along a pipe, and along `&&`.
import { type Group, isPipe, type SimpleCommand, type Step } from './command.ts';

/** How many neighbours are looked at. It keeps the time linear for a command of any length. */
const REACH = 50;

/** These groups run their commands once, and end with the exit code of the last. */
export const isPlainGroup = ({ kind }: Group): boolean => kind === 'subshell' || kind === 'braces' || kind === 'script';

type JointTest = (joint: Step['joint']) => boolean;

/** The steps after this one in its list, for as long as they are joined as asked. */
export function stepsAfter(step: Step, isJoined: JointTest = () => true): Step[] {
  const steps: Step[] = [];
  for (let at = step; at.next && isJoined(at.joint) && steps.length < REACH; at = at.next) steps.push(at.next);
  return steps;
}

/** The same backwards, the nearest first. */
export function stepsBefore(step: Step, isJoined: JointTest = () => true): Step[] {
  const steps: Step[] = [];
  for (let at = step.previous; at && isJoined(at.joint) && steps.length < REACH; at = at.previous) steps.push(at);
  return steps;
}

export const isChained: JointTest = (joint) => joint === '&&' || isPipe(joint);

/** In `a || b`, a success does not show that `b` ran. */
export const mayBeSkipped = (step: Step): boolean =>
  (stepsBefore(step, isPipe).at(-1) ?? step).previous?.joint === '||';

/** The steps that must have succeeded for this one to run, the nearest first. */
export function prerequisitesOf(step: Step): Step[] {
  const own = stepsBefore(step, isChained).filter((one) => one.joint === '&&' && !one.negated && !mayBeSkipped(one));
  return step.parent ? [...own, ...prerequisitesOf(step.parent)].slice(0, REACH) : own;
}

/** The command, then each group around it that ends with its exit code. */
export function bearersOfExitCode(command: SimpleCommand): Step[] {
  const steps: Step[] = [command];
  for (let at: Step = command; !at.next && at.parent && isPlainGroup(at.parent); at = at.parent) steps.push(at.parent);
  return steps;
}

export const programOf = (step: Step | undefined): string => (step?.kind === 'simple' ? step.program : '');

/** As written, with the rest of its pipeline. */
export const withItsPipes = (command: SimpleCommand): string =>
  [command, ...stepsAfter(command, isPipe)].map((step) => (step.kind === 'simple' ? step.text : '…')).join(' | ');
