// Tells what a job does while it runs and as it ends: on the screen or in plain lines, in remarks and in alerts.

import { allSessionsOf, type Job } from '../analysis/guard/job.ts';
import type { GuardRuling } from '../analysis/guard/rules.ts';
import type { Report } from '../analysis/report/report.ts';
import { causeOf } from '../basics/errors.ts';
import { shortId } from '../basics/figures.ts';
import * as words from '../outputs/job.ts';
import { Ticker } from '../outputs/ticker.ts';
import type { Conclusion } from '../runtime/job/conclusion.ts';
import { JobChannel } from '../runtime/job/job-channel.ts';
import { isInBackground } from '../runtime/job/signals.ts';
import type { JobListener } from '../runtime/job/supervisor.ts';
import { type Alert, Alerts } from '../runtime/monitor/alerts.ts';
import { alertHandler } from './alert-handler.ts';
import { hasScreen } from './has-screen.ts';
import { printLines } from './output.ts';
import { Remarks } from './remarks.ts';
import type { ShowFlags } from './show-flags.ts';

export class JobNews implements JobListener {
  readonly remarks = new Remarks();
  readonly hasScreen = hasScreen() && !isInBackground();
  readonly #flags: ShowFlags;
  readonly #raise: (alert: Alert) => void;
  readonly #alerts = new Alerts(0);
  readonly #ticker = new Ticker();
  readonly #channel = new JobChannel();
  #latest: Report | undefined;

  constructor(flags: ShowFlags) {
    this.#flags = flags;
    this.#raise = alertHandler(flags) ?? (() => {});
    // Once it has seen a wait, it takes a session whose records have no times for a new one.
    this.#alerts.alertsIn(this.#channel.scene);
  }

  readonly onJob = (job: Job): void => {
    this.#show(job, false);
    this.#raiseAlertsOf(job);
  };

  readonly onBreach = (breaches: readonly GuardRuling[]): void => {
    const text = `stopping the job, because ${words.breachInWords(breaches)}`;
    this.remarks.say(text);
    this.#raise({ kind: 'rule-broken', text, report: this.#latest });
  };

  readonly onFault = (error: unknown): void => this.remarks.say(`while watching the job: ${causeOf(error)}`);

  readonly onOutlasted = (): void => this.remarks.say('the command has exited. Waiting for the clients that it left.');

  readonly onSurvivors = (pids: readonly number[]): void =>
    this.remarks.say(`cannot stop the job: even SIGKILL has not ended ${words.pidsInWords(pids)}`);

  /** Settles once the screen has closed: by a key, or when the job has ended. */
  showOnScreen(ended: Promise<unknown>, interrupt: () => void): Promise<void> {
    // The alerts are raised here, since they must outlast the screen.
    const flags = { ...this.#flags, notify: false, onAlert: undefined };
    const shown = import('./screen.ts').then(({ runScreen }) => runScreen(this.#channel, flags, { ended, interrupt }));
    return this.remarks.holdDuring(shown);
  }

  tellNoStart(text: string): void {
    this.#raise({ kind: 'error', code: 'job-failed', text });
  }

  tellEnd(conclusion: Conclusion): void {
    const { job, ending, judged, hasFailed } = conclusion;
    this.#show(job, true);
    // Its alert was raised when the stop began.
    if (ending.breaches.length > 0) return;

    const broken = judged.rulings.filter(({ verdict }) => verdict === 'broken');
    // A session that ends well is no news in a job that did not.
    this.#raiseAlertsOf(job, broken.length > 0 || hasFailed ? 'ended' : undefined);
    const report = this.#latest;
    if (broken.length > 0) this.#raise({ kind: 'rule-broken', text: words.breachInWords(broken), report });
    else if (hasFailed && report?.session.outcome !== 'error')
      this.#raise({ kind: 'error', code: 'job-failed', text: words.endingInWords(conclusion), report });
  }

  #show(job: Job, isOver: boolean): void {
    this.#latest = job.sessions.at(-1);
    this.#channel.show(job);
    if (this.hasScreen) return;
    const all = allSessionsOf(job);
    const lines = all.flatMap((report) => {
      const hasGivenWay = report.session.complete && report !== this.#latest;
      const name = all.length > 1 ? `${shortId(report.session.id ?? '')}  ` : '';
      return this.#ticker.linesFor(report, Date.now(), isOver || hasGivenWay).map((line) => name + line);
    });
    if (lines.length > 0) printLines(lines);
  }

  #raiseAlertsOf({ sessions }: Job, except?: Alert['kind']): void {
    // Of a session that was resumed, only the latest run has news.
    const latest = new Map(sessions.map((report) => [report.session.id, report]));
    const alerts = [...latest.values()].flatMap((report) => this.#alerts.alertsOf(report));
    for (const alert of alerts) if (alert.kind !== except) this.#raise(alert);
  }
}
