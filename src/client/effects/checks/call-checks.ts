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
import { RUNS_SIDE_BY_SIDE } from './tasks.ts';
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
  next({ step, folder, args, program }: LocatedCommand): CheckEffect[] {
    this.#options = optionsAfter(step, this.#options);
    const invocations = this.#invocations.get(step);
    if (!invocations || this.#count >= MOST_CHECKS) return [];
    const { zeroIsOwn, blame } = this.exitMeaningOf(step);
    const visibility = visibilityOf(step);
    const isRepeated = groupsAround(step).some(({ kind }) => kind === 'loop');
    const echoes = isRepeated ? {} : this.#echoesAround(step, visibility.isInOrder);
    const isInTurn = ![program, ...args].some((word) => RUNS_SIDE_BY_SIDE.test(word));
    const checks = invocations.map(
      (invocation, at): CheckEffect => ({
        type: 'check',
        command: label(withItsPipes(step)),
        zeroIsOwn,
        blame: invocations.length > 1 && blame === 'own' ? 'checks' : blame,
        // `make lint test` stops at the first task that fails.
        afterCheck: at > 0 && isInTurn ? this.#count + at - 1 : this.gateOf(step),
        ...invocation,
        ...locationOf(folder),
        ...visibility,
        ...echoes,
      }),
    );
    this.#count += checks.length;
    for (const bearer of bearersOfExitCode(step)) this.#numbers.set(bearer, this.#count - 1);
    return checks;
  }

  #echoesAround(check: SimpleCommand, isInOrder: boolean): EchoesAround {
    const echoes: readonly Step[] = this.#echoes;
    const nearest = (steps: Step[]) => steps.map((step) => echoes.indexOf(step)).find((number) => number >= 0);
    const echoAfter = nearest(stepsAfter(check));
    const next = echoes[echoAfter ?? -1];
    const echoOnPass = next && prerequisitesOf(next).includes(check) ? echoAfter : undefined;
    return isInOrder ? { echoBefore: nearest(stepsBefore(check)), echoAfter, echoOnPass } : { echoOnPass };
  }
}
