// Shell completions, made from the definitions of the commands, so that they cannot fall behind.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's own expansions
import type { Command, Option } from 'commander';
import { shellQuoted } from '../../basics/shell-quote.ts';

const optionsOf = (command: Command): Option[] => command.createHelp().visibleOptions(command);
const flagsIn = (command: Command): string[] => optionsOf(command).flatMap(({ long }) => long ?? []);
const namesIn = (program: Command): string[] => program.commands.map((command) => command.name());

/** Where nothing is offered, `-o default` offers files. */
function bash(program: Command): string[] {
  const words = (list: readonly string[]) => `words=${shellQuoted(list.join(' '))} ;;`;
  const cases = (command: Command, name: string) => [
    ...optionsOf(command).flatMap(({ long, argChoices }) =>
      argChoices ? `    '${name} ${long} '*) ${words(argChoices)}` : [],
    ),
    `    '${name} '*' -'*) ${words(flagsIn(command))}`,
  ];
  return [
    '_crewtop() {',
    '  local command=crewtop words= typed=${COMP_WORDS[COMP_CWORD]}',
    `  case \${COMP_WORDS[1]} in ${namesIn(program).join('|')}) [ "$COMP_CWORD" -gt 1 ] && command=\${COMP_WORDS[1]} ;; esac`,
    '  case "$command ${COMP_WORDS[COMP_CWORD-1]} $typed" in',
    ...program.commands.flatMap((command) => cases(command, command.name())),
    ...cases(program, 'crewtop'),
    `    *) [ "$COMP_CWORD" = 1 ] && ${words(namesIn(program))}`,
    '  esac',
    '  COMPREPLY=($(compgen -W "$words" -- "$typed"))',
    '}',
    'complete -o default -F _crewtop crewtop',
  ];
}

const zsh = (program: Command): string[] => [
  'type compdef >/dev/null || { autoload -Uz compinit && compinit; }',
  'autoload -Uz bashcompinit && bashcompinit',
  ...bash(program),
];

function fish(program: Command): string[] {
  const flags = (command: Command, condition: string) =>
    optionsOf(command).map(({ long = '', required, argChoices, description }) => {
      const value = argChoices ? ` -x -a ${shellQuoted(argChoices.join(' '))}` : required ? ' -r' : '';
      return `complete -c crewtop -n ${shellQuoted(condition)} -l ${long.slice(2)}${value} -d ${shellQuoted(description)}`;
    });
  return [
    ...flags(program, '__fish_use_subcommand'),
    ...program.commands.flatMap((command) => [
      `complete -c crewtop -n __fish_use_subcommand -a ${command.name()} -d ${shellQuoted(command.description())}`,
      ...flags(command, `__fish_seen_subcommand_from ${command.name()}`),
    ]),
  ];
}

export const COMPLETIONS = { bash, zsh, fish };
export type CompletedShell = keyof typeof COMPLETIONS;
