// What is worth a bell: each thing once, and nothing that was already so when crewtop came.
import type { Alert, AlertKind } from '../output/alert.ts';
import type { Report } from '../report/report.ts';
import { projectName, statusInWords, totalInWords } from '../report/words.ts';
import type { Board } from './board.ts';
import type { Scene } from './channel.ts';

export type { Alert };

export const alertOf = (report: Report, kind: AlertKind, text: string, code?: string): Alert => ({
  kind,
  message: `${projectName(report.session.cwd) || 'Claude Code'}: ${text}`,
  code,
  report,
});

function statusAlert(report: Report): Alert | undefined {
  const { session } = report;
  if (session.status === 'waiting') return alertOf(report, 'waiting', statusInWords(session));
  if (session.status === 'lost') return alertOf(report, 'lost', 'stopped without finishing');
  // A failed run rings as its error.
  if (session.status !== 'ended' || session.outcome === 'error') return undefined;
  return alertOf(report, 'ended', `ended, ${totalInWords(report)}`);
}

/** One serves any number of sessions. */
export class Alerts {
  readonly #since: number;
  readonly #raised = new Set<string>();
  readonly #sessions = new Map<string | undefined, Report['session']>();
  #hasWaited = false;

  constructor(since: number) {
    this.#since = since;
  }

  alertsIn(scene: Scene): Alert[] {
    this.#hasWaited ||= scene.state === 'waiting';
    if (scene.state !== 'ready') return [];
    const { report } = scene;
    const { session } = report;
    const before = this.#sessions.get(session.id);
    this.#sessions.set(session.id, session);

    const status = session.status === before?.status ? undefined : statusAlert(report);
    const news = status ? [status] : [];
    for (const { severity, key, code, at, message } of report.findings) {
      // Each turn that fails is news of its own.
      const identity = [session.id, key, code === 'run-failed' && (at ?? message)].join();
      if (severity !== 'error' || this.#raised.has(identity)) continue;
      this.#raised.add(identity);
      news.push(alertOf(report, 'error', message, code));
    }
    const isHistory = !before && (session.startedAt ? session.startedAt < this.#since : !this.#hasWaited);
    return isHistory ? [] : news;
  }
}

/** Raises the alerts of all of a board's rows, until the function that it returns is called. */
export function alertsOfBoard(board: Board, onAlert: (alert: Alert) => void): () => void {
  const alerts = new Alerts(Date.now());
  return board.observe({
    onReport: (report) => alerts.alertsIn({ state: 'ready', report, over: false }).forEach(onAlert),
  });
}
