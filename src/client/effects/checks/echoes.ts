// A call's own `echo` commands. What they print is no output of a check, and marks where one begins and ends.
import { fingerprint } from '../../../basics/plain.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { stepsAfter, stepsBefore } from '../../shell/flow.ts';
import type { EchoesAround } from '../effect.ts';

const MOST_ECHOES = 200;

/** The same for `exit $?` as written and for the `exit 0` that it prints. */
export const echoPrintOf = (text: string): number =>
  fingerprint(text.replace(/\$\?|\$\{PIPESTATUS\[0\]\}|\d+/g, '0').trim());

export const echoesIn = (commands: readonly SimpleCommand[]): SimpleCommand[] =>
  commands
    .filter(({ program, joint, redirections }) => program === 'echo' && !isPipe(joint) && redirections.length === 0)
    .slice(0, MOST_ECHOES);

export function echoesAround(check: SimpleCommand, echoes: readonly Step[]): EchoesAround {
  if (echoes.length === 0 || groupsAround(check).some(({ kind }) => kind === 'loop')) return {};
  const nearest = (steps: Step[]) => steps.map((step) => echoes.indexOf(step)).find((number) => number >= 0);
  return { echoBefore: nearest(stepsBefore(check)), echoAfter: nearest(stepsAfter(check)) };
}
