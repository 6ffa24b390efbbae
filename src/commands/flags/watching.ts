import { type Command, Option } from 'commander';
import { addCommand, count, flagsOf, TARGET, withFlags } from './common.ts';

const CAST = ['--cast <file>', 'write it as an asciicast, in place of playing it'] as const;

export const withScreenFlags = (command: Command): Command =>
  command
    .option('--notify', 'ring and notify when a session needs you, finishes, or runs into trouble')
    .option('--on-alert <command>', 'run this through sh for each alert, with the alert as JSON on stdin')
    .addOption(new Option('--mouse').hideHelp())
    .option('--no-mouse', 'leave the mouse to the terminal, for selecting text');

export function defineWatching(program: Command): void {
  withScreenFlags(withFlags(program, 'session', 'budget'))
    .description(
      'A terminal monitor for Claude Code: who is working, on which model, what it costs and what is going wrong.',
    )
    .argument('[target...]', `${TARGET}. Several make a board. (default: the active session)`)
    .action(async (targets: string[], flags) => {
      const { watch, watchJobs } = await import('../watch.ts');
      await (targets.length > 1 ? watchJobs(targets, flags) : watch(targets[0], flags));
    });

  withScreenFlags(addCommand(program, 'demo', 'play a bundled run', 'speed', 'budget'))
    .option(...CAST)
    .argument('[name]', 'advisor, claim, guard, loop or routes', 'advisor')
    .action(async (name, _, called) => (await import('../play.ts')).demo(name, flagsOf(called)));

  withScreenFlags(addCommand(program, 'replay', 'play a finished run', 'speed', 'session', 'budget'))
    .option(...CAST)
    .option('--show-input', 'with --cast, include prompts, replies and commands')
    .argument('<target>', TARGET)
    .action(async (target, _, called) => (await import('../play.ts')).replay(target, flagsOf(called)));

  withScreenFlags(addCommand(program, 'sessions', 'list or search the sessions of all projects', 'json'))
    .argument('[text...]', 'keep those whose title, branch, prompts or replies hold this, in any letter case')
    .option('--file <path>', "keep those that edited this file: absolute, or from its repository's root")
    .option('--since <when>', 'keep those active since then: 2026-12-01, an ISO time, today, or an age such as 7d')
    .option('--limit <n>', 'how many to print, but always every live one (default: 50, or every match)', count)
    .action(async (words, _, called) => (await import('../sessions.ts')).sessions(words, flagsOf(called)));
}
