import { type Command, Option } from 'commander';
import { addCommand, flagsOf, TARGET } from './common.ts';
import { sendOption } from './export.ts';
import { everySessionOption, timeRuleOptions, withRules } from './guard-rules.ts';
import { withScreenFlags } from './watching.ts';

const markdownOption = () => new Option('--markdown', 'print a Markdown table, for a CI summary').conflicts('json');

const showInputOption = (where: string) =>
  new Option('--show-input', `${where}, include prompts, replies and commands`);

export function definePipelines(program: Command): void {
  const guard =
    'judge jobs, each with all its sessions: exit 0 if every rule holds, 1 if one is broken, 3 if it cannot tell';
  withRules(addCommand(program, 'guard', guard, 'json', 'session'))
    .argument('<target...>', TARGET)
    .addOption(everySessionOption())
    .addOption(markdownOption())
    .addOption(showInputOption('with --markdown'))
    .action(async (targets, _, called) => (await import('../guard.ts')).guard(targets, flagsOf(called)));

  const run = 'start a job, show it, and stop it once a rule is broken; exit as guard does, or 4 if the job failed';
  withScreenFlags(withRules(addCommand(program, 'run', run, 'budget'), ...timeRuleOptions()))
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the job, such as: claude -p "…" --output-format stream-json --verbose')
    .option('--log <file>', "where the job's stdout and stderr go (default: a temporary file)")
    .option('--summary <file>', "write the verdict however the job ends: guard's JSON to a .json file, else Markdown")
    .addOption(showInputOption('in a Markdown summary'))
    .addOption(sendOption())
    // Flags after the command's name are the job's, even without the `--`.
    .passThroughOptions()
    .action(async (command, _, called) => (await import('../run.ts')).run(command, flagsOf(called)));

  addCommand(program, 'compare', 'put runs side by side, with the differences marked', 'json', 'session')
    .argument('<target...>', TARGET)
    .addOption(markdownOption())
    .addOption(showInputOption('with --markdown'))
    .option('--what-if <who=model,…>', "add each run's tokens at other rates, as in advisor=off,Explore=haiku")
    .action(async (targets, _, called) => (await import('../compare.ts')).compare(targets, flagsOf(called)));
}
