// Starts a job, shows it, stops it once a rule is broken, and exits with the verdict.
import { closeSync } from 'node:fs';
import type { Report } from '../analysis/report/report.ts';
import { causeOf, isInputError } from '../basics/errors.ts';
import { PriceList } from '../client/models/prices.ts';
import { type Destination, destinationOf } from '../outputs/export/destination.ts';
import * as words from '../outputs/job.ts';
import { reportText } from '../outputs/text.ts';
import { judgedRunText } from '../outputs/verdicts.ts';
import { readFinishedLog } from '../runtime/job/finished-log.ts';
import { Job } from '../runtime/job/job.ts';
import { JobChannel } from '../runtime/job/job-channel.ts';
import { type JobVerdict, judgeJob } from '../runtime/job/job-verdict.ts';
import { createLog, lastLinesOf } from '../runtime/job/log-file.ts';
import { QueuedTerminal } from '../runtime/job/queued-terminal.ts';
import { Supervisor } from '../runtime/job/supervisor.ts';
import { Watchdog } from '../runtime/job/watchdog.ts';
import { Alerts, alertOf } from '../runtime/monitor/alerts.ts';
import type { MonitorOptions } from '../runtime/monitor/attachment.ts';
import { alertHandler } from './alert-handler.ts';
import { sendRun } from './export.ts';
import { ModelNames, modelsIn, type RuleFlags, ruleNames, rulesOf } from './guard-rules.ts';
import { narrate } from './narrate.ts';
import { monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printed, printLines } from './output.ts';
import { Remarks } from './remarks.ts';
import { hasScreen } from './show.ts';
import type { ShowFlags } from './show-flags.ts';

export type RunFlags = ShowFlags & RuleFlags & { readonly log?: string; readonly send?: string | true };

/** The alerts are raised by `run` itself, since they must outlast the screen. */
const withoutAlerts = (flags: RunFlags) => ({ ...flags, notify: false, onAlert: undefined });

/** Settles once the screen has closed: by a key, for a broken rule, or at the job's end. */
async function showOnScreen(channel: JobChannel, supervisor: Supervisor, flags: RunFlags, remarks: Remarks) {
  let isDecided = false;
  const ended = supervisor.breach.then(() => {
    isDecided = true;
  });
  const { runScreen } = await import('./screen.ts');
  await printed();
  await runScreen(channel, withoutAlerts(flags), {
    ended,
    interrupt: () => supervisor.interrupt('SIGINT'),
    stdout: new QueuedTerminal(),
  });
  if (!isDecided) remarks.say('waiting for the job to end. Its rules still apply, and Ctrl-C interrupts it.');
}

/** Says which flags to add where the output could not be followed. */
async function reportsIn(path: string, options: MonitorOptions, remarks: Remarks): Promise<readonly Report[]> {
  try {
    const { reports, isResultOnly } = await readFinishedLog(path, options);
    if (reports.length === 0) {
      for (const line of options.redact ? [] : lastLinesOf(path)) remarks.say(`the job said: ${line}`);
      remarks.say(words.NO_LOG);
    } else if (isResultOnly) remarks.say(words.RESULT_ONLY);
    return reports;
  } catch (error) {
    if (!isInputError(error)) throw error;
    remarks.say(error.message);
    return [];
  }
}

/** A failure to send is told, and never changes the verdict. */
async function send(reports: readonly Report[], { runs }: JobVerdict, destination: Destination, remarks: Remarks) {
  if (reports.length === 0) remarks.say('there is no run to send');
  for (const [index, report] of reports.entries())
    await sendRun(report, runs[index], destination).catch((error) => remarks.say(causeOf(error)));
}

function exitCodeOf({ verdict, hasFailed }: JobVerdict): number {
  if (verdict === 'broken') return 1;
  if (hasFailed) return 4;
  return verdict === 'unknown' ? 3 : 0;
}

export async function run(command: string[], flags: RunFlags): Promise<void> {
  const rules = rulesOf(flags);
  const options = monitorOptions({ ...flags, session: undefined, budget: flags.budget ?? rules.maxCost });
  new ModelNames(rules, new PriceList(options.prices)).check();
  const destination = flags.send === undefined ? undefined : destinationOf(flags.send);
  const [remarks, alerts, alert] = [new Remarks(), new Alerts(0), alertHandler(flags)];

  const log = createLog(flags.log);
  const startJob = () => Job.start(command, log.descriptor).finally(() => closeSync(log.descriptor));
  const supervisor = await Supervisor.start(startJob, new Watchdog(log.path, rules, options), remarks.say);
  if (flags.log === undefined) remarks.say(words.logInWords(log.path, flags.redact));
  supervisor.breach.then((breach) => {
    if (!breach) return;
    const why = `stopping the job, because ${words.breachInWords(breach.rulings)}`;
    remarks.say(why);
    alert?.(alertOf(breach.report, 'rule-broken', why));
  });

  const channel = new JobChannel(log.path, options, (scene) => {
    if (alert) for (const one of alerts.alertsIn(scene)) alert(one);
  });
  if (hasScreen()) await remarks.holdDuring(showOnScreen(channel, supervisor, flags, remarks));
  else narrate(channel, withoutAlerts(flags)).catch((error) => remarks.say(causeOf(error)));

  const ending = await supervisor.ending;
  channel.stopFollowing();
  const reports = await reportsIn(log.path, options, remarks);
  const last = reports.at(-1);
  if (last) channel.finish(last);

  const judged = judgeJob(ending, reports, ruleNames(rules).length > 0 ? rules : undefined);
  if (judged.verdict === 'broken' && !ending.breach) {
    if (last) alert?.(alertOf(last, 'rule-broken', words.breachInWords(judged.broken)));
    await supervisor.job.stop();
  }
  if (supervisor.job.isRunning) remarks.say(`the job left processes running, in process group ${supervisor.job.pid}`);

  tellUnmatchedPrices(flags, reports.flatMap(modelsIn));
  process.exitCode = exitCodeOf(judged);
  printLines([
    ...(hasScreen() ? reports.flatMap((report) => [...reportText(report), '']) : []),
    ...judged.runs.flatMap((one) => judgedRunText(one)),
    words.endingInWords(ending.exit, ending.breach?.rulings, reports),
  ]);
  if (destination) await send(reports, judged, destination, remarks);
}
