// The flags that the config file can set: their `--no-` forms, and which of the two wins.
import { type Command, Option } from 'commander';
import { readConfigFile, SETTINGS } from '../config-file.ts';
import { hidePathsInErrors } from '../error-text.ts';

/**
 * A verdict must never depend on whose machine it is, and a demo reads nothing of the user's. The last two run inside
 * other commands, such as a shell's start-up file, which a mistake in the config file must not break.
 */
const WITHOUT_CONFIG = ['guard', 'run', 'demo', 'setup', 'mod'];
const WITH_HOMES = ['crewtop', 'sessions', 'history', 'report', 'line', 'replay', 'compare'];

const optionOf = ({ options }: Command, flag: string) => options.find(({ long }) => long === `--${flag}`);

function addFlags(command: Command): void {
  if (WITH_HOMES.includes(command.name())) {
    const description = "read this client home in place of Claude Code's own; may be repeated";
    command.option('--home <dir>', description, (folder, earlier: string[] | false) => [...(earlier || []), folder]);
  }
  for (const flag of Object.keys(SETTINGS)) {
    if (optionOf(command, flag) && !optionOf(command, `no-${flag}`))
      command.addOption(new Option(`--no-${flag}`).hideHelp());
  }
  if (WITHOUT_CONFIG.includes(command.name())) return;
  const flags = Object.keys(SETTINGS).filter((flag) => optionOf(command, flag));
  if (flags.length === 0) return;
  command.addHelpText(
    'after',
    `\n~/.config/crewtop/config.json can set ${flags.join(', ')}.\n--no-NAME turns one off.`,
  );
}

/** A flag may stand before its command as well as after, and beats the file in either place. */
function applyDefaults(program: Command, called: Command): void {
  const defaults = WITHOUT_CONFIG.includes(called.name()) ? new Map() : readConfigFile();
  for (const flag of Object.keys(SETTINGS)) {
    const own = optionOf(called, flag);
    const option = own ?? optionOf(program, flag);
    if (!option) continue;
    const name = option.attributeName();
    const typed = [called, program].find((command) => command.getOptionValueSource(name) === 'cli');
    const value = typed ? typed.getOptionValue(name) : own && defaults.get(flag);
    // `--no-budget` leaves `false`, where a sum or nothing is expected.
    const settled = value === false && option.required ? undefined : value;
    for (const command of [called, program]) command.setOptionValue(name, settled);
  }
  hidePathsInErrors(called.getOptionValue('redact') === true);
}

/** Call it once every command is defined. */
export function withDefaults(program: Command): Command {
  for (const command of [program, ...program.commands]) addFlags(command);
  return program.hook('preAction', applyDefaults);
}
