// An alert in words, and as the JSON that `--on-alert` hands to its command.
import { waitInWords } from '../analysis/report/current-step.ts';
import { projectName, totalInWords, windowName } from '../analysis/report/words.ts';
import { duration, isoTime, percent } from '../basics/figures.ts';
import type { Alert } from '../runtime/monitor/alerts.ts';
import { SCHEMA_VERSION, waitingOnJson } from './json.ts';

function newsIn(alert: Alert): string {
  switch (alert.kind) {
    case 'waiting':
      return `waiting for you: ${waitInWords(alert.report)}`;
    case 'lost':
      return 'stopped without finishing';
    case 'ended':
      return `ended, ${totalInWords(alert.report)}`;
    case 'turn-finished': {
      const { lastWords } = alert.report.session;
      return `finished after ${duration(alert.worked)}${lastWords ? `: ${lastWords}` : ''}`;
    }
    case 'limit': {
      const { window, used, resetsAt } = alert.limit;
      const reset = resetsAt ? `, and it resets in ${duration(resetsAt - alert.report.now)}` : '';
      return `${percent(used, 1)} of the limit for ${windowName(window)} is used${reset}`;
    }
    default:
      return alert.text;
  }
}

/** One line, which opens with the project's name. */
export const alertMessage = (alert: Alert): string =>
  `${projectName(alert.report?.session.cwd) || 'Claude Code'}: ${newsIn(alert)}`;

export function alertJson(alert: Alert) {
  const { now = Date.now(), session, cost } = alert.report ?? {};
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: alert.kind,
    message: alertMessage(alert),
    code: ('code' in alert && alert.code) || null,
    at: isoTime(now),
    sessionId: session?.id ?? null,
    title: session?.title ?? session?.opening ?? null,
    cwd: session?.cwd ?? null,
    branch: session?.branch ?? null,
    status: session?.status ?? null,
    waitingFor: session?.waitingFor ?? null,
    waitingOn: waitingOnJson(session?.waitingOn),
    totalUsd: cost?.totalUsd ?? null,
    costBasis: cost?.basis ?? null,
  };
}
