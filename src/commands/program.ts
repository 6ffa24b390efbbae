// The command line. Each command's code is loaded only when it runs.
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { SEVERITIES } from '../findings/finding.ts';
import { printLines } from './output.ts';
import { packageFolder } from './package-files.ts';

const numberThat = (isValid: (value: number) => boolean, expected: string) => (text: string) => {
  const value = text.trim() === '' ? Number.NaN : Number(text.replace(/^\$/, ''));
  if (!Number.isFinite(value) || !isValid(value)) throw new InvalidArgumentError(`It must be ${expected}.`);
  return value;
};
const dollars = numberThat((value) => value >= 0, 'a sum in dollars, such as 2.50');
const count = numberThat((value) => Number.isInteger(value) && value >= 0, 'a whole number');
const pace = numberThat((value) => value > 0, 'a number above 0');
const list = (text: string, earlier: string[] = []) => [...earlier, ...text.split(',').map((item) => item.trim())];

/** Commander reads `--no-x` as turning off `--x`. Here it is a rule's own name. */
function rule(flags: string, description: string): Option {
  const option = new Option(flags, description);
  option.negate = false;
  return option;
}

const FLAGS = {
  session: () => new Option('--session <id>', "pick one of a log's sessions (default: the last)"),
  budget: () =>
    new Option('--budget <usd>', 'measure the cost against this, and warn when it is passed').argParser(dollars),
  speed: () => new Option('--speed <n>', 'play n times as fast').argParser(pace),
  json: () => new Option('--json', 'print JSON'),
  notify: () => new Option('--notify', 'ring and notify when the session waits for you, ends, or raises an error'),
};

function withFlags(command: Command, ...names: (keyof typeof FLAGS)[]): Command {
  for (const name of names) command.addOption(FLAGS[name]());
  return command
    .option('--prices <file>', "rates that beat the built-in ones, in the shape of the client's modelPricing")
    .option('--redact', 'hide titles, paths, commands, descriptions and error texts');
}

const TARGET = "a session id or its prefix, a transcript, a job's log, a project folder, or - for stdin";

export function buildProgram(): Command {
  const program = new Command('crewtop').version(manifest.version).exitOverride().enablePositionalOptions();
  const command = (name: string, description: string, ...flags: (keyof typeof FLAGS)[]) =>
    withFlags(program.command(name).description(description), ...flags);
  // A flag may stand before its command as well as after.
  const flagsOf = <Flags extends object>(called: Command) => called.optsWithGlobals() as Flags;

  withFlags(program, 'session', 'budget', 'notify')
    .description(
      'A terminal monitor for Claude Code: who is working, on which model, what it costs and what is going wrong.',
    )
    .argument('[target]', `${TARGET} (default: the active session)`)
    .action(async (target, flags) => (await import('./watch.ts')).watch(target, flags));

  command('demo', 'play a bundled run', 'speed', 'budget', 'notify')
    .argument('[name]', 'advisor, guard or routes', 'advisor')
    .action(async (name, _, called) => (await import('./play.ts')).demo(name, flagsOf(called)));

  command('replay', 'play a finished run', 'speed', 'session', 'budget', 'notify')
    .argument('<target>', TARGET)
    .action(async (target, _, called) => (await import('./play.ts')).replay(target, flagsOf(called)));

  command('report', 'print the same facts, once', 'json', 'session', 'budget')
    .argument('[target]', TARGET)
    .addOption(new Option('--markdown', 'print Markdown, for a CI summary or a pull request').conflicts('json'))
    .option('--show-input', 'with --markdown, include the input of denied calls')
    .action(async (target, _, called) => (await import('./report.ts')).report(target, flagsOf(called)));

  command(
    'guard',
    'judge a run: exit 0 if every rule holds, 1 if one is broken, 3 if it cannot tell',
    'json',
    'session',
  )
    .argument('<target>', TARGET)
    .option('--model <a,b>', 'every work reply of the main thread is by one of these families or ids', list)
    .addOption(rule('--no-subagent-model <a,b>', 'no subagent replied on one of these').argParser(list))
    .option('--max-cost <usd>', 'this run cost no more', dollars)
    .option('--max-consultations <n>', 'the advisor was consulted at most n times', count)
    .addOption(rule('--no-denials', 'no tool call was denied'))
    .option('--succeeded', 'the last turn succeeded')
    .option('--strict', 'a verdict that rests on usage alone, or on a computed total, is unknown')
    .action(async (target, _, called) => (await import('./guard.ts')).guard(target, flagsOf(called)));

  command('doctor', 'say what will go wrong in a project, before anything runs', 'json')
    .argument('[dir]', 'the folder that Claude Code would start in', '.')
    .addOption(
      new Option('--fail-on <level>', 'the lowest severity that exits 1').choices(SEVERITIES).default('warning'),
    )
    .option('--ignore <code>', 'leave out a finding; may be repeated', list)
    .action(async (folder, _, called) => (await import('./doctor.ts')).doctor(folder, flagsOf(called)));

  command('line', "print one line, for the client's status line or tmux's", 'session', 'budget')
    .argument('[target]', `${TARGET} (default: the status line JSON on stdin, else the active session)`)
    .option('--tmux', "use tmux's style codes")
    .action(async (target, _, called) => (await import('./line.ts')).line(target, flagsOf(called)));

  command('sessions', 'list live and recent sessions over all projects', 'json', 'notify')
    .option('--limit <n>', 'where the list is printed: how many, though every live one is listed', count, 50)
    .action(async (_, called) => (await import('./sessions.ts')).sessions(flagsOf(called)));

  command('mod', 'print the folder to give to claude --plugin-dir').action(() => printLines([packageFolder('mod')]));
  return program;
}
