// The command line. Each command's code is loaded only when it runs.
import type { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addCommand } from './flags/common.ts';
import { defineDoctor } from './flags/doctor.ts';
import { defineExport } from './flags/export.ts';
import { defineHistory } from './flags/history.ts';
import { defineLine } from './flags/line.ts';
import { definePipelines } from './flags/pipelines.ts';
import { defineReporting } from './flags/reporting.ts';
import { defineRules } from './flags/rules.ts';
import { defineSetup } from './flags/setup.ts';
import { defineWatching } from './flags/watching.ts';
import { printLines } from './output.ts';
import { packageFolder } from './package-files.ts';

export function defineCommands(program: Command): void {
  program.version(manifest.version).helpCommand('help [command]', 'show the help, or that of a command');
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
}
