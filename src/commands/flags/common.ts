// What the definitions of several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';

const numberThat = (isValid: (value: number) => boolean, expected: string) => (text: string) => {
  const value = text.trim() === '' ? Number.NaN : Number(text.replace(/^\$/, ''));
  if (!Number.isFinite(value) || !isValid(value)) throw new InvalidArgumentError(`It must be ${expected}.`);
  return value;
};
export const sumInDollars = numberThat((value) => value >= 0, 'a sum in dollars, such as 2.50');
export const count = numberThat((value) => Number.isInteger(value) && value >= 0, 'a whole number');
const pace = numberThat((value) => value > 0, 'a number above 0');
export const list = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
];

/** Commander reads `--no-x` as turning off `--x`. Here it is a rule's own name. */
export function rule(flags: string, description: string): Option {
  const option = new Option(flags, description);
  option.negate = false;
  return option;
}

const FLAGS = {
  session: () => new Option('--session <id>', "pick one of a log's sessions, by its id or as last"),
  budget: () =>
    new Option('--budget <usd>', 'measure the cost against this, and warn when it is passed').argParser(sumInDollars),
  speed: () => new Option('--speed <n>', 'play n times as fast').argParser(pace),
  json: () => new Option('--json', 'print JSON'),
  notify: () => new Option('--notify', 'ring and notify when the session waits for you, ends, or raises an error'),
};

export function withFlags(command: Command, ...names: (keyof typeof FLAGS)[]): Command {
  for (const name of names) command.addOption(FLAGS[name]());
  return command
    .option('--prices <file>', "rates that beat the built-in ones, in the shape of the client's modelPricing")
    .option('--redact', 'hide titles, paths, commands, descriptions, error texts and MCP servers');
}

export const TARGET = "a session id or its prefix, a transcript, a job's log, a project folder, or - for stdin";

export const addCommand = (program: Command, name: string, description: string, ...flags: (keyof typeof FLAGS)[]) =>
  withFlags(program.command(name).description(description), ...flags);

/** A flag may stand before its command as well as after. */
export const flagsOf = <Flags extends object>(called: Command) => called.optsWithGlobals() as Flags;
