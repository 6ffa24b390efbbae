// What is worth a bell: each thing once, and nothing that was already so when crewtop came.

import type { Report } from '../../analysis/report/report.ts';
import { currentLimits, type PlanLimit } from '../../analysis/session/plan-limits.ts';
import { isBusy } from '../../analysis/session/status.ts';
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { MAIN } from '../../client/records/events.ts';
import type { Board } from './board.ts';
import type { Scene } from './channel.ts';

const LONG_TURN = MINUTE;
const NEARLY_USED = 0.9;
/** The client changes its status a moment before it writes the records that explain the change. */
const RECORDS_LAG = 0.4 * SECOND;

export type Alert =
  | { readonly kind: 'waiting' | 'ended' | 'lost'; readonly report: Report }
  | { readonly kind: 'turn-finished'; readonly report: Report; readonly worked: number }
  | { readonly kind: 'limit'; readonly report: Report; readonly limit: PlanLimit & { readonly used: number } }
  /** Of a finding, which has its code, or of a whole job, which may have no session. */
  | {
      readonly kind: 'error' | 'loop' | 'rule-broken';
      readonly report?: Report;
      readonly text: string;
      readonly code?: string;
    };

const LOOP_CODES: readonly string[] = ['agent-looping', 'hook-looping'];

const wasInterrupted = ({ marks, session }: Report) =>
  marks.some(({ type, thread, at }) => type === 'interrupt' && thread === MAIN && at >= (session.turnStartedAt ?? 0));

/** Follows the status of one session. */
class StatusWatch {
  /** The session as it was when its status was last dealt with. */
  #told: Report['session'] | undefined;
  #busySince: number | undefined;
  #changeSeenAt: number | undefined;

  /** With `isKnown`, the present status is taken in without an alert. */
  alertIn(report: Report, now: number, isKnown: boolean): Alert | undefined {
    const { session } = report;
    if (isBusy(session.status)) this.#noteWork(session);
    if (!this.#hasChanged(session)) {
      this.#changeSeenAt = undefined;
      return undefined;
    }
    this.#changeSeenAt ??= now;
    if (!isKnown && awaitsRecords(report) && now - this.#changeSeenAt < RECORDS_LAG) return undefined;

    const alert = isKnown ? undefined : this.#alertFor(report);
    [this.#told, this.#changeSeenAt] = [session, undefined];
    if (session.status === 'idle') this.#busySince = undefined;
    return alert;
  }

  /** A finished turn's start says nothing of new work, such as a command that the person typed. */
  #noteWork({ outcome, statusSince, turnStartedAt = Infinity }: Report['session']): void {
    if (outcome) this.#busySince ??= statusSince;
    else this.#busySince = Math.min(statusSince ?? Infinity, turnStartedAt);
  }

  /** One prompt may follow another with no other status seen between them. */
  #hasChanged({ status, statusSince, waitingOn }: Report['session']): boolean {
    const told = this.#told;
    if (status !== told?.status) return true;
    return waitingOn !== undefined && waitingOn.id !== told.waitingOn?.id && statusSince !== told.statusSince;
  }

  #alertFor(report: Report): Alert | undefined {
    const { status, outcome, statusSince = report.now } = report.session;
    if (status === 'waiting' || status === 'lost') return { kind: status, report };
    // A failed turn rings as its error.
    if (status === 'working' || outcome === 'error') return undefined;
    if (status === 'ended') return { kind: 'ended', report };
    const worked = statusSince - (this.#busySince ?? Infinity);
    return worked > LONG_TURN && !wasInterrupted(report) ? { kind: 'turn-finished', report, worked } : undefined;
  }
}

/** Whether the records that would say what is asked, or how the turn ended, may still be on their way. */
function awaitsRecords({ session, subagents }: Report): boolean {
  if (session.status === 'idle') return session.outcome === undefined;
  if (session.status !== 'waiting') return false;
  return session.waitingCandidates.length === 0 || subagents.some(({ status }) => status === 'running');
}

/** The alerts that hold of a report, each under a key that stays the same for as long as it is the same trouble. */
function troubleIn(report: Report): [key: string, alert: Alert][] {
  const findings = report.findings.filter(({ severity, code }) => severity === 'error' || LOOP_CODES.includes(code));
  const limits = currentLimits(report.planLimits, report.now).filter(({ used }) => used > NEARLY_USED);
  return [
    ...findings.map(({ key, code, at, message }): [string, Alert] => [
      // Each turn that fails is news of its own.
      [report.session.id, key, code === 'run-failed' && (at ?? message)].join(),
      { kind: LOOP_CODES.includes(code) ? 'loop' : 'error', report, text: message, code },
    ]),
    // A limit is the account's, so it rings once however many sessions show it.
    ...limits.map((limit): [string, Alert] => [
      [limit.window, limit.resetsAt].join(),
      { kind: 'limit', report, limit },
    ]),
  ];
}

/** One serves any number of sessions. */
export class Alerts {
  readonly #since: number;
  readonly #raised = new Set<string>();
  readonly #watches = new Map<string | undefined, StatusWatch>();
  #hasWaited = false;

  constructor(since: number) {
    this.#since = since;
  }

  alertsIn(scene: Scene, now?: number): Alert[] {
    this.#hasWaited ||= scene.state === 'waiting';
    return scene.state === 'ready' ? this.alertsOf(scene.report, now) : [];
  }

  /** Call it again now and then, also with the same report: an alert may be held back until its records have come. */
  alertsOf(report: Report, now = performance.now()): Alert[] {
    const { id, startedAt, statusSince = 0 } = report.session;
    const beganEarlier = !this.#watches.has(id) && (startedAt ? startedAt < this.#since : !this.#hasWaited);
    const watch = this.#watches.get(id) ?? new StatusWatch();
    this.#watches.set(id, watch);

    const isOldStatus = beganEarlier && statusSince <= this.#since;
    const status = watch.alertIn(report, now, isOldStatus);
    const trouble = troubleIn(report).filter(([key]) => !this.#raised.has(key));
    for (const [key] of trouble) this.#raised.add(key);
    // A failure is a status too, and is as new as that.
    const isNews = (alert: Alert) => ('code' in alert && alert.code === 'run-failed' ? !isOldStatus : !beganEarlier);
    return [...(status ? [status] : []), ...trouble.map(([, alert]) => alert).filter(isNews)];
  }
}

/** Raises the alerts of all of a board's rows, until the function that it returns is called. */
export function alertsOfBoard(board: Board, onAlert: (alert: Alert) => void): () => void {
  const alerts = new Alerts(Date.now());
  const check = (report: Report) => alerts.alertsOf(report).forEach(onAlert);
  return board.observe({
    onReport: check,
    onRound() {
      for (const { report } of board.listings) if (report) check(report);
    },
  });
}
