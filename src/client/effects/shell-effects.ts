// All that one shell command does, in order.
import { label } from '../../basics/excerpt.ts';
import { isReadOnly } from '../rules/bash/read-only.ts';
import { groupsAround, isPipe, type SimpleCommand } from '../shell/command.ts';
import { stepsAfter, withItsPipes } from '../shell/flow.ts';
import { type LocatedCommand, locateCommands } from '../shell/folders.ts';
import { commandsRunBy } from '../shell/scripts.ts';
import { CallChecks } from './checks/call-checks.ts';
import { commitMadeBy, stashActionOf } from './commits.ts';
import type { Effect } from './effect.ts';
import { editOf } from './file-effects.ts';
import { shellWithOutputIn } from './paths.ts';
import { isPlainLook } from './plain-looks.ts';
import { risksOfCommand } from './risks.ts';
import { filesEditedBy } from './shell-edits.ts';
import { agentStartedBy } from './started-agents.ts';

export interface ShellEffects {
  readonly effects: readonly Effect[];
  readonly echoPrints: readonly number[];
  /** Whether it is progress, a wait or neither, for telling a loop. */
  readonly conduct: 'sleeps' | 'acts' | undefined;
}

/** A call keeps no more, whatever its length. */
const MOST_EFFECTS = 1000;

function conductOf(commands: readonly SimpleCommand[]): ShellEffects['conduct'] {
  // The sleep in `make && sleep 1` follows only a success, so it is no wait between tries.
  const waits = ({ program, previous, next }: SimpleCommand) =>
    program === 'sleep' && (next !== undefined || previous?.joint !== '&&');
  if (commands.some(waits)) return 'sleeps';
  return commands.length > 0 && commands.every(isReadOnly) ? undefined : 'acts';
}

const isDetached = (command: SimpleCommand): boolean =>
  [command, ...groupsAround(command)].some(
    (step) => (stepsAfter(step, (joint) => joint !== ';' && joint !== '&').at(-1) ?? step).joint === '&',
  );

function effectsBesideChecks(command: LocatedCommand, checks: CallChecks, project: string): Effect[] {
  const { step, program, args } = command;
  const effects: Effect[] = [];
  for (const risk of risksOfCommand(command, project))
    effects.push({ type: 'risk', input: label(withItsPipes(step)), ...risk });
  // What a check writes is a report.
  for (const path of checks.has(step) ? [] : filesEditedBy(command, project)) effects.push(editOf(path));

  const commit = commitMadeBy(step);
  if (commit) effects.push({ type: 'commit', ...commit, zeroIsOwn: checks.exitMeaningOf(step).zeroIsOwn });
  if (stashActionOf(step) === 'put') effects.push({ type: 'stash' });
  const agent = agentStartedBy(step);
  if (agent) effects.push({ type: 'agent', program: agent, isDetached: isDetached(step) });
  const shellId = /^(cat|tail)$/.test(program) && !isPipe(step.joint) && shellWithOutputIn(args.at(-1) ?? '');
  if (shellId) effects.push({ type: 'poll', shellId });
  return effects;
}

function readShellEffects(source: string, cwd: string, project: string): ShellEffects {
  if (isPlainLook(source, cwd)) return { effects: [], echoPrints: [], conduct: undefined };
  const steps = commandsRunBy(source);
  const commands = locateCommands(steps, cwd);
  const checks = new CallChecks(commands);
  const effects: Effect[] = [];
  let stash: 'put' | 'take' | undefined;
  for (const command of commands) {
    if (effects.length >= MOST_EFFECTS) break;
    stash = stashActionOf(command.step) ?? stash;
    for (const effect of effectsBesideChecks(command, checks, project).slice(0, MOST_EFFECTS))
      effects.push({ ...effect, afterCheck: checks.gateOf(command.step) });
    effects.push(...checks.next(command).map((check) => (stash === 'put' ? { ...check, isStashed: true } : check)));
  }
  return { effects, echoPrints: checks.echoPrints, conduct: conductOf(steps) };
}

/** An agent runs the same few commands again and again. */
const recent = new Map<string, ShellEffects>();
const MOST_RECENT = 200;
const LONGEST_KEPT = 2000;

/** `cwd` is where the command starts, and `project` the folder that its thread works in. */
export function shellEffectsOf(source: string, cwd: string, project: string): ShellEffects {
  const key = `${cwd}\0${project}\0${source}`;
  const found = recent.get(key) ?? readShellEffects(source, cwd, project);
  if (recent.size === MOST_RECENT) recent.clear();
  if (key.length <= LONGEST_KEPT) recent.set(key, found);
  return found;
}
