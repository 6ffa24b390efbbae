// The checks of one shell call, and how each depends on those before it.
import { label } from '../../../basics/excerpt.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { bearersOfExitCode, prerequisitesOf, stepsAfter, stepsBefore, withItsPipes } from '../../shell/flow.ts';
import type { LocatedCommand } from '../../shell/folders.ts';
import type { CheckEffect, EchoesAround, ExitMeaning } from '../effect.ts';
import { locationOf } from '../location.ts';
import { exitMeaningOf, optionsAfter, type ShellOptions } from './exit-meaning.ts';
import { type Invocation, invocationsOf } from './invocation.ts';
import { echoPrintOf } from './signs.ts';
import { visibilityOf } from './visibility.ts';

const MOST_CHECKS = 50;
const MOST_ECHOES = 200;

const isShownEcho = ({ program, joint, redirections }: SimpleCommand) =>
  program === 'echo' && !isPipe(joint) && redirections.length === 0;

export class CallChecks {
  readonly #invocations = new Map<Step, readonly Invocation[]>();
  /** What these print is no output of a check, and marks where one begins and ends. */
  readonly #echoes: SimpleCommand[] = [];
  /** Each step that ends with the exit code of a check, and that check's number. */
  readonly #numbers = new Map<Step, number>();
  #count = 0;
  #options: ShellOptions = { pipefail: false, errexit: false };

  constructor(commands: readonly LocatedCommand[]) {
    for (const command of commands) {
      const invocations = invocationsOf(command);
      if (invocations.length > 0) this.#invocations.set(command.step, invocations);
      if (isShownEcho(command.step) && this.#echoes.length < MOST_ECHOES) this.#echoes.push(command.step);
    }
  }

  get echoPrints(): number[] {
    return this.#echoes.map(({ args }) => echoPrintOf(args.join(' ')));
  }

  has(step: Step): boolean {
    return this.#invocations.has(step);
  }

  /** The number of the check that must pass for a step to run. */
  gateOf(step: Step): number | undefined {
    return prerequisitesOf(step).flatMap((earlier) => this.#numbers.get(earlier) ?? [])[0];
  }

  exitMeaningOf(step: SimpleCommand): ExitMeaning {
    return exitMeaningOf(step, this.#options, (other) => this.has(other));
  }

  /** Is given each command in order, and gives the checks that it runs. */
  next({ step, folder }: LocatedCommand): CheckEffect[] {
    this.#options = optionsAfter(step, this.#options);
    const invocations = this.#invocations.get(step);
    if (!invocations || this.#count >= MOST_CHECKS) return [];
    const { zeroIsOwn, blame } = this.exitMeaningOf(step);
    const visibility = visibilityOf(step);
    const checks = invocations.map(
      (invocation, at): CheckEffect => ({
        type: 'check',
        command: label(withItsPipes(step)),
        zeroIsOwn,
        blame: invocations.length > 1 && blame === 'own' ? 'checks' : blame,
        // `make lint test` stops at the first task that fails.
        afterCheck: at === 0 ? this.gateOf(step) : this.#count + at - 1,
        ...invocation,
        ...locationOf(folder),
        ...visibility,
        ...(visibility.isInOrder && this.#echoesAround(step)),
      }),
    );
    this.#count += checks.length;
    for (const bearer of bearersOfExitCode(step)) this.#numbers.set(bearer, this.#count - 1);
    return checks;
  }

  #echoesAround(check: SimpleCommand): EchoesAround {
    const echoes: readonly Step[] = this.#echoes;
    if (groupsAround(check).some(({ kind }) => kind === 'loop')) return {};
    const nearest = (steps: Step[]) => steps.map((step) => echoes.indexOf(step)).find((number) => number >= 0);
    return { echoBefore: nearest(stepsBefore(check)), echoAfter: nearest(stepsAfter(check)) };
  }
}
