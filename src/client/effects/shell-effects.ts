// All that one shell command does, in order.

import { label } from '../../basics/excerpt.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../shell/command.ts';
import { bearersOfExitCode, prerequisitesOf, stepsAfter } from '../shell/flow.ts';
import { type LocatedCommand, locateCommands } from '../shell/folders.ts';
import { echoesAround, echoesIn, echoPrintOf } from './checks/echoes.ts';
import { exitMeaningOf, optionsAfter, type ShellOptions } from './checks/exit-meaning.ts';
import { type Invocation, invocationsOf } from './checks/invocation.ts';
import { visibilityOf } from './checks/visibility.ts';
import { commitMadeBy, stashesWork } from './commits.ts';
import type { Effect } from './effect.ts';
import { locationOf } from './location.ts';
import { isProse } from './paths.ts';
import { risksOfCommand } from './risks.ts';
import { filesEditedBy } from './shell-edits.ts';
import { agentStartedBy } from './started-agents.ts';

/** A call keeps no more, whatever its length. */
const MOST_EFFECTS = 1000;
const MOST_CHECKS = 50;

/** The file in which the client collects what a background shell prints. */
export const shellWithOutputIn = (path: string): string | undefined => /\/tasks\/([\w-]+)\.output$/.exec(path)?.[1];

const withItsPipes = (command: SimpleCommand): ConversationText =>
  label(
    [command, ...stepsAfter(command, isPipe)].map((step) => (step.kind === 'simple' ? step.text : '…')).join(' | '),
  );

/** What the commands so far have set up for the next. */
class EffectCollector {
  readonly effects: Effect[] = [];
  readonly echoes: readonly SimpleCommand[];
  readonly #project: string;
  readonly #invocations = new Map<Step, readonly Invocation[]>();
  /** Each step that ends with the exit code of a check, and that check's number. */
  readonly #checkNumbers = new Map<Step, number>();
  #checks = 0;
  #options: ShellOptions = { pipefail: false, errexit: false };

  constructor(commands: readonly LocatedCommand[], project: string) {
    this.#project = project;
    this.echoes = echoesIn(commands.map(({ step }) => step));
    for (const command of commands) {
      const invocations = invocationsOf(command);
      if (invocations.length > 0) this.#invocations.set(command.step, invocations);
    }
  }

  add(command: LocatedCommand): void {
    this.#options = optionsAfter(command.step, this.#options);
    const invocations = this.#invocations.get(command.step) ?? [];
    const others = this.#otherEffectsOf(command, invocations.length > 0);
    if (invocations.length + others.length === 0) return;
    const [afterCheck] = prerequisitesOf(command.step).flatMap((step) => this.#checkNumbers.get(step) ?? []);
    for (const effect of others.slice(0, MOST_EFFECTS)) this.effects.push({ ...effect, afterCheck });
    if (invocations.length > 0 && this.#checks < MOST_CHECKS) this.#addChecks(command, invocations, afterCheck);
  }

  #exitMeaningOf(step: SimpleCommand) {
    return exitMeaningOf(step, this.#options, (other) => this.#invocations.has(other));
  }

  #addChecks(
    { step, folder }: LocatedCommand,
    invocations: readonly Invocation[],
    afterCheck: number | undefined,
  ): void {
    const exit = this.#exitMeaningOf(step);
    const visibility = visibilityOf(step);
    const blame = invocations.length > 1 && exit.blame === 'own' ? 'checks' : exit.blame;
    for (const [at, invocation] of invocations.entries()) {
      this.effects.push({
        type: 'check',
        command: withItsPipes(step),
        ...invocation,
        ...locationOf(folder),
        ...visibility,
        ...(visibility.isInOrder && echoesAround(step, this.echoes)),
        zeroIsOwn: exit.zeroIsOwn,
        blame,
        // `make lint test` stops at the first task that fails.
        afterCheck: at === 0 ? afterCheck : this.#checks - 1,
      });
      this.#checks++;
    }
    for (const bearer of bearersOfExitCode(step)) this.#checkNumbers.set(bearer, this.#checks - 1);
  }

  #otherEffectsOf(command: LocatedCommand, isCheck: boolean): Effect[] {
    const { step, program, args } = command;
    const effects: Effect[] = [];
    for (const risk of risksOfCommand(command, this.#project))
      effects.push({ type: 'risk', input: withItsPipes(step), ...risk });
    // What a check writes is a report.
    for (const path of isCheck ? [] : filesEditedBy(command, this.#project)) {
      effects.push({ type: 'edit', ...locationOf(path), isProse: isProse(path) || undefined });
    }

    const commit = commitMadeBy(step);
    if (commit) effects.push({ type: 'commit', ...commit, zeroIsOwn: this.#exitMeaningOf(step).zeroIsOwn });
    if (stashesWork(step)) effects.push({ type: 'stash' });

    const agent = agentStartedBy(step);
    if (agent) effects.push({ type: 'agent', program: agent, isDetached: isDetached(step) });
    const shellId =
      /^(cat|tail)$/.test(program) && !isPipe(step.joint) ? shellWithOutputIn(args.at(-1) ?? '') : undefined;
    if (shellId) effects.push({ type: 'poll', shellId });
    return effects;
  }
}

const isDetached = (command: SimpleCommand): boolean =>
  [command, ...groupsAround(command)].some(
    (step) => (stepsAfter(step, (joint) => joint !== ';' && joint !== '&').at(-1) ?? step).joint === '&',
  );

/** `cwd` is where the command starts, and `project` the folder that its thread works in. */
export function shellEffectsOf(commands: readonly SimpleCommand[], cwd: string, project: string) {
  const located = locateCommands(commands, cwd);
  const collector = new EffectCollector(located, project);
  for (const command of located) if (collector.effects.length < MOST_EFFECTS) collector.add(command);
  return { effects: collector.effects, echoPrints: collector.echoes.map(({ args }) => echoPrintOf(args.join(' '))) };
}
