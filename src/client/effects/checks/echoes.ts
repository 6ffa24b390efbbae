// A call's own `echo` commands. What they print is no output of a check, and may tell how a check ended.
import { groupBy } from '../../../basics/lists.ts';
import { fingerprint } from '../../../basics/plain.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { isChained, mayBeSkipped, stepsAfter, stepsBefore } from '../../shell/flow.ts';
import type { EchoedLine, EchoesAround, EchoPrint } from '../effect.ts';

const EXIT_CODE = /\$\?|\$\{PIPESTATUS\[0\]\}/;
/** Stands for the exit code in a line. */
const NUMBER = '\0';

export type Echoes = ReadonlyMap<Step, EchoPrint>;

export function echoesOf(commands: readonly SimpleCommand[]): Echoes {
  const shown = commands.filter(
    ({ program, joint, redirections }) => program === 'echo' && !isPipe(joint) && redirections.length === 0,
  );
  const alike = groupBy(shown, ({ args }) => fingerprint(args.join(' ').trim().replace(EXIT_CODE, NUMBER)));
  return new Map(
    [...alike].flatMap(([print, same]) => same.map((command, nth) => [command, { print, nth, of: same.length }])),
  );
}

export function echoIn(line: string, prints: ReadonlySet<number>): EchoedLine | undefined {
  if (prints.size === 0) return undefined;
  if (prints.has(fingerprint(line))) return { print: fingerprint(line) };
  const code = /\d+(?=\D*$)/.exec(line);
  const print = code && fingerprint(line.slice(0, code.index) + NUMBER + line.slice(code.index + code[0].length));
  return print && prints.has(print) ? { print, exitCode: Number(code[0]) } : undefined;
}

export function echoesAround(check: SimpleCommand, echoes: Echoes, isInOrder: boolean): EchoesAround {
  if (check.negated || mayBeSkipped(check) || groupsAround(check).some(({ kind }) => kind === 'loop')) return {};
  const echoOf = (step: Step | undefined) => step && echoes.get(step);
  const nearest = (steps: Step[]) => (isInOrder ? steps.map(echoOf).find(Boolean) : undefined);
  // Where two print the same and one may not run, a line could be either's.
  const unique = (step: Step | undefined) => (echoOf(step)?.of === 1 ? echoOf(step) : undefined);

  const { next, joint } = stepsAfter(check, isPipe).at(-1) ?? check;
  const isPiped = isPipe(check.joint);
  const code = isPiped ? /PIPESTATUS\[0\]/ : EXIT_CODE;
  const tellsCode = joint === ';' && next?.kind === 'simple' && code.test(next.text) && !isPipe(check.previous?.joint);
  const success = !isPiped && joint === '&&' ? unique(next) : undefined;
  const otherwise = success ? next : check;
  return {
    exitCode: tellsCode ? echoOf(next) : undefined,
    success,
    failure: otherwise?.joint === '||' && !isChained(check.previous?.joint) ? unique(otherwise.next) : undefined,
    before: nearest(stepsBefore(check, () => true)),
    after: nearest(stepsAfter(check, () => true)),
  };
}
