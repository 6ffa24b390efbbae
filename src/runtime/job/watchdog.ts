// Judges a job's log as it grows. It reads the log for itself, because a screen follows only the latest session in a
// log, and may be closed or turned to another session.

import { lastingBreaches } from '../../analysis/guard/breaches.ts';
import type { Rules, Ruling } from '../../analysis/guard/judge.ts';
import type { Report } from '../../analysis/report/report.ts';
import { causeOf } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import { clamp } from '../../basics/lists.ts';
import { Attachment, type MonitorOptions } from '../monitor/attachment.ts';
import { reportOfSession } from '../monitor/log-sessions.ts';
import { checkLogExists } from './log-file.ts';

export interface Breach {
  /** The session as it stood when the rules were found broken. */
  readonly report: Report;
  readonly rulings: readonly Ruling[];
}

/** Between two checks of the log. A check that took long is followed by a longer pause. */
const PAUSE = { least: 100, most: SECOND, timesTheCheck: 20 };

export class Watchdog {
  readonly #attachment: Attachment;
  readonly #path: string;
  readonly #rules: Rules;
  /** Sessions that had finished when another began to write. */
  readonly #finished = new Set<string>();
  #judgedRevision = -1;
  #timer: NodeJS.Timeout | undefined;

  constructor(path: string, rules: Rules, options: MonitorOptions) {
    this.#attachment = new Attachment({ kind: 'file', path }, options);
    this.#path = path;
    this.#rules = rules;
  }

  /** Settles with the first breach. A check that fails is told to `onFault`, and tried again. */
  watch(onFault: (message: string) => void): Promise<Breach> {
    return new Promise((resolve) => {
      const tick = () => {
        const began = performance.now();
        try {
          const breach = this.#check();
          if (breach) return resolve(breach);
        } catch (error) {
          onFault(`no rule can stop the job, because its log cannot be judged: ${causeOf(error)}`);
        }
        const pause = (performance.now() - began) * PAUSE.timesTheCheck;
        this.#timer = setTimeout(tick, clamp(pause, PAUSE.least, PAUSE.most));
      };
      tick();
    });
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  /** Reads what is new, and judges every session that it may belong to. */
  #check(): Breach | undefined {
    const { feed } = this.#attachment;
    checkLogExists(this.#path);
    feed.pick(undefined);
    feed.pull();
    if (feed.lack || feed.fold.revision === this.#judgedRevision) return undefined;

    const latest = feed.sessionId;
    this.#finished.delete(latest);
    const earlier = feed.sessionsInLog.filter((id) => id !== latest && !this.#finished.has(id));
    for (const id of [...earlier, latest]) {
      const report = reportOfSession(this.#attachment, id);
      const rulings = lastingBreaches(report, this.#rules);
      if (rulings.length > 0) return { report, rulings };
      if (id !== latest && report.session.complete) this.#finished.add(id);
    }
    this.#judgedRevision = feed.fold.revision;
    return undefined;
  }
}
