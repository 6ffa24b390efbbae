import { type Command, Option } from 'commander';
import { GROUPINGS } from '../../runtime/history/groupings.ts';
import { addCommand, count, flagsOf } from './common.ts';

const WHEN = '2026-12-01, 20261201, an ISO time, today, or an age such as 5h or 7d';

export function defineHistory(program: Command): void {
  addCommand(program, 'history', 'show what was spent over all sessions, and what would have saved it', 'json')
    .argument('[targets...]', 'project folders or session ids to narrow it to, or logs and transcripts to read instead')
    .addOption(new Option('--by <key>', 'what the rows are').choices(GROUPINGS).default('day'))
    .option('--since <when>', `the start: ${WHEN}`)
    .option('--until <when>', 'the end, written likewise; a day is included whole')
    .addOption(new Option('--markdown', 'print Markdown').conflicts('json'))
    .addOption(new Option('--csv', 'print CSV').conflicts(['json', 'markdown']))
    .option('--limit <n>', 'in the table and in Markdown: the most rows, unless they are times', count, 30)
    .action(async (targets, _, called) => (await import('../history.ts')).history(targets, flagsOf(called)));
}
