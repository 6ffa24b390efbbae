// The command line. Each command's code is loaded only when it runs.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addCommand } from './flags/common.ts';
import { withDefaults } from './flags/defaults.ts';
import { defineDoctor } from './flags/doctor.ts';
import { defineExport } from './flags/export.ts';
import { defineHistory } from './flags/history.ts';
import { defineLine } from './flags/line.ts';
import { definePipelines } from './flags/pipelines.ts';
import { defineReporting } from './flags/reporting.ts';
import { defineRules } from './flags/rules.ts';
import { defineSetup } from './flags/setup.ts';
import { defineWatching } from './flags/watching.ts';
import { printError, printLines } from './output.ts';
import { packageFolder } from './package-files.ts';

export function buildProgram(): Command {
  const program = new Command('crewtop').version(manifest.version).exitOverride().enablePositionalOptions();
  program.helpCommand('help [command]', 'show the help, or that of a command').configureOutput({
    writeOut: (text) => printLines(text.trimEnd().split('\n')),
    writeErr: (text) => printError(text.trimEnd().split('\n')),
  });
  defineWatching(program);
  defineReporting(program);
  defineLine(program);
  defineHistory(program);
  definePipelines(program);
  defineExport(program);
  defineDoctor(program);
  defineRules(program);
  defineSetup(program);
  addCommand(program, 'mod', 'print the folder to give to claude --plugin-dir').action(() =>
    printLines([packageFolder('mod')]),
  );
  return withDefaults(program);
}
