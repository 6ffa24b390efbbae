// What the exit code of a whole call says of one command in it.
import { isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { isChained, isPlainGroup, mayBeSkipped, programOf, stepsAfter, stepsBefore } from '../../shell/flow.ts';
import type { ExitMeaning } from '../effect.ts';

export interface ShellOptions {
  readonly pipefail: boolean;
  readonly errexit: boolean;
}

/** These do not fail, or say so in a line that is recognised. */
const HARMLESS = /^(cd|pushd|popd|echo|printf|export|unset|set|pwd|true|sleep|mkdir|tail|head|tee|source|\.|)$/;
/** Where one of these comes last, the client records the exit code 1 as a success. */
const EXITS_ONE_FREELY = /^([ef]?grep|rg|diff|find|test|\[)$/;

const NOT_ITS_OWN: ExitMeaning = { zeroIsOwn: false, blame: 'others' };

/** The options after a `set`, or inside `bash -eo pipefail -c`. */
export function optionsAfter({ program, args }: SimpleCommand, options: ShellOptions): ShellOptions {
  if (!/^(set|bash|sh|zsh)$/.test(program)) return options;
  const state = (at: number, before: boolean) => (at < 0 ? before : !!args[at]?.startsWith('-'));
  const errexitAt = args.findIndex((arg) => /^[-+][a-z]+$/.test(arg) && arg.includes('e'));
  return {
    pipefail: state(args.indexOf('pipefail') - 1, options.pipefail),
    errexit: state(errexitAt, options.errexit),
  };
}

const isFailingExit = (step: Step | undefined) =>
  step?.kind === 'simple' && step.program === 'exit' && step.args[0] !== '0';

export function exitMeaningOf(
  command: SimpleCommand,
  options: ShellOptions,
  isCheck: (step: Step) => boolean,
): ExitMeaning {
  const suspects: Step[] = [];
  let zeroIsOwn = true;
  let endsCall = true;
  for (let step: Step | undefined = command; step; step = step.parent) {
    if (step.kind !== 'simple' && !isPlainGroup(step)) return NOT_ITS_OWN;
    if (step.negated || (isPipe(step.joint) && !options.pipefail)) return NOT_ITS_OWN;
    const later = stepsAfter(step, isChained);
    const last = later.at(-1) ?? step;
    if (last.joint !== undefined) {
      const stopsOnFailure = last.joint === ';' && options.errexit && stepsAfter(step, isPipe).length === later.length;
      if (!stopsOnFailure && !(last.joint === '||' && isFailingExit(last.next))) return NOT_ITS_OWN;
      endsCall = false;
    }
    if (mayBeSkipped(step) || EXITS_ONE_FREELY.test(programOf(last))) zeroIsOwn = false;
    suspects.push(...stepsBefore(step, isChained), ...later);
  }
  const rivals = suspects.filter(
    (step) => (options.pipefail || !isPipe(step.joint)) && !(step.kind === 'simple' && HARMLESS.test(step.program)),
  );
  // Under `pipefail`, `head` makes a passing command fail by closing its pipe.
  const mayBeCutOff = stepsAfter(command, isPipe).some((step) => programOf(step) === 'head');
  if (!endsCall || options.errexit || mayBeCutOff || !rivals.every(isCheck)) return { zeroIsOwn, blame: 'shared' };
  return { zeroIsOwn, blame: rivals.length > 0 ? 'checks' : 'own' };
}
