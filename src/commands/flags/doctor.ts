import { type Command, Option } from 'commander';
import { SEVERITIES } from '../../analysis/findings/finding.ts';
import { addCommand, flagsOf, list } from './common.ts';

export function defineDoctor(program: Command): void {
  addCommand(program, 'doctor', 'say what will go wrong in a project, before anything runs', 'json')
    .argument('[dir]', 'the folder that Claude Code would start in', '.')
    .addOption(
      new Option('--fail-on <level>', 'the lowest severity that exits 1').choices(SEVERITIES).default('warning'),
    )
    .option('--ignore <code>', 'leave out a finding; may be repeated', list)
    .action(async (folder, _, called) => (await import('../doctor.ts')).doctor(folder, flagsOf(called)));
}
