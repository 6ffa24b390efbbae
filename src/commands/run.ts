// Starts a job, shows it, stops it once a rule is broken, and exits with the verdict.
import { allSessionsOf } from '../analysis/guard/job.ts';
import type { GuardRules } from '../analysis/guard/rules.ts';
import { unreadableRun } from '../analysis/guard/runs.ts';
import { causeOf } from '../basics/errors.ts';
import { type Destination, destinationOf } from '../outputs/export/destination.ts';
import * as words from '../outputs/job.ts';
import { reportText } from '../outputs/text.ts';
import { judgedRunText } from '../outputs/verdicts.ts';
import { type Conclusion, conclusionOf, JOB_NAME } from '../runtime/job/conclusion.ts';
import { launchJob } from '../runtime/job/launch.ts';
import { LogFile } from '../runtime/job/log-file.ts';
import { holdSignals } from '../runtime/job/signals.ts';
import { type JobEnding, Supervisor } from '../runtime/job/supervisor.ts';
import { errorText } from './error-text.ts';
import { guardPolicyOf, type RuleFlags, ruleNames } from './guard-policy.ts';
import { JobNews } from './job-news.ts';
import { ModelNames, modelsIn } from './model-names.ts';
import { monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printLines } from './output.ts';
import type { Remarks } from './remarks.ts';
import { sendRun } from './send-run.ts';
import type { ShowFlags } from './show-flags.ts';
import { SummaryFile } from './summary-file.ts';

interface RunFlags extends ShowFlags, RuleFlags {
  readonly log?: string;
  readonly summary?: string;
  readonly showInput?: boolean;
  readonly send?: string | true;
}

async function followToEnd(supervisor: Supervisor, rules: GuardRules, news: JobNews): Promise<JobEnding> {
  let hasEnded = false;
  const ending = supervisor.supervise(rules).finally(() => {
    hasEnded = true;
  });
  if (!news.hasScreen) return ending;
  await news.showOnScreen(ending, () => supervisor.interrupt('SIGINT'));
  if (!hasEnded) news.remarks.say('waiting for the job to end. Its rules still apply, and Ctrl-C interrupts it.');
  return ending;
}

/** Says which flags to add where the job could not be followed, and writes a deleted log out again. */
function lookAfterLog(log: LogFile, { job }: Conclusion, { redact }: RunFlags, { say }: Remarks): void {
  if (job.sessions.length === 0) {
    for (const line of redact ? [] : log.lastLines()) say(`the job said: ${line}`);
    say(words.NO_LOG);
  }
  if (job.sessions.some(({ inputKind }) => inputKind === 'result')) say(words.RESULT_ONLY);
  try {
    const path = log.restoreIfDeleted();
    if (path === log.path) say('the job deleted its log, which has been written again');
    else if (path) say(`another file has replaced the log, so ${words.logInWords(path, redact)}`);
  } catch (error) {
    say(`the job deleted its log, which cannot be written again: ${causeOf(error)}`);
  }
}

function printEnd(conclusion: Conclusion, hadScreen: boolean): void {
  const { job, judged } = conclusion;
  printLines([
    ...(hadScreen ? allSessionsOf(job).flatMap((report) => [...reportText(report), '']) : []),
    ...(judged.rulings.length > 0 ? judgedRunText(judged) : []),
    words.endingInWords(conclusion),
  ]);
}

/** A failure to send is told, and never changes the verdict. */
async function send({ job, judged }: Conclusion, destination: Destination, { say }: Remarks): Promise<void> {
  if (job.sessions.length === 0) say('there is no run to send');
  const judgement = judged.rulings.length > 0 ? judged : undefined;
  for (const report of allSessionsOf(job))
    await sendRun(report, judgement, destination).catch((error) => say(causeOf(error)));
}

function exitCodeOf({ judged: { verdict }, hasFailed }: Conclusion): number {
  if (verdict === 'broken') return 1;
  if (hasFailed) return 4;
  return verdict === 'unknown' ? 3 : 0;
}

export async function run(command: string[], flags: RunFlags): Promise<void> {
  const rules = guardPolicyOf(flags);
  const options = monitorOptions({ ...flags, session: undefined, budget: flags.budget ?? rules.maxCost });
  new ModelNames(rules, options.prices).check();
  const destination = flags.send === undefined ? undefined : destinationOf(flags.send);
  const summary = flags.summary === undefined ? undefined : new SummaryFile(flags.summary, flags.log);
  const log = new LogFile(flags.log);
  const news = new JobNews(flags);

  let supervisor: Supervisor | undefined;
  // Before the job starts, so that no signal can come between.
  const releaseSignals = holdSignals((signal) => supervisor?.interrupt(signal), news.onFault);
  let conclusion: Conclusion;
  try {
    const launched = await launchJob(command, log.writer).catch((error) => {
      const cause = errorText(causeOf(error));
      summary?.write(unreadableRun(JOB_NAME, ruleNames(rules), cause));
      news.tellNoStart(cause);
      throw error;
    });
    supervisor = new Supervisor(launched, log, options, news);
    if (flags.log === undefined) news.remarks.say(words.logInWords(log.path, flags.redact));
    const ending = await followToEnd(supervisor, rules, news);
    conclusion = conclusionOf(await supervisor.readEnded(), ending, rules);

    // A rule that turns out broken only at the end also stops what the job left running.
    if (conclusion.judged.verdict === 'broken' && ending.breaches.length === 0) await supervisor.stop();
    const left = supervisor.livingPids;
    if (left.length > 0) news.remarks.say(`the job left processes running: ${words.pidsInWords(left)}`);
    news.tellEnd(conclusion);
    lookAfterLog(log, conclusion, flags, news.remarks);
    tellUnmatchedPrices(flags, allSessionsOf(conclusion.job).flatMap(modelsIn));
    process.exitCode = exitCodeOf(conclusion);
    printEnd(conclusion, news.hasScreen);

    if (summary) {
      const hideConversation = !summary.isJson && !flags.showInput;
      const job = hideConversation ? await supervisor.readEnded({ hideConversation }) : conclusion.job;
      const posted = conclusionOf(job, ending, rules);
      summary.write(posted.judged, posted);
    }
  } finally {
    releaseSignals();
  }
  if (destination) await send(conclusion, destination, news.remarks);
}
