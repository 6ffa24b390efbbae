// An alert in words, and as the JSON that `--on-alert` hands to its command.
import { waitInWords } from '../analysis/report/current-step.ts';
import type { Report } from '../analysis/report/report.ts';
import { resultPhrases } from '../analysis/report/result-words.ts';
import { projectName, totalInWords, windowName } from '../analysis/report/words.ts';
import { duration, isoTime, percent } from '../basics/figures.ts';
import { maskSecrets } from '../basics/secrets.ts';
import type { Alert } from '../runtime/monitor/alerts.ts';
import { SCHEMA_VERSION, waitingOnJson } from './json.ts';

/** It goes before the agent's own words: a notification may be cut off, and those words may be untrue. */
const resultOf = (report: Report) =>
  resultPhrases(report)
    .map(({ text }) => `, ${text}`)
    .join('');

function newsIn(alert: Alert): string {
  switch (alert.kind) {
    case 'waiting':
      return `waiting for you: ${waitInWords(alert.report)}`;
    case 'lost':
      return 'stopped without finishing';
    case 'ended':
      return `ended, ${totalInWords(alert.report)}${resultOf(alert.report)}`;
    case 'turn-finished': {
      const { lastWords } = alert.report.session;
      return `finished after ${duration(alert.worked)}${resultOf(alert.report)}${lastWords ? `: ${lastWords}` : ''}`;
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
  maskSecrets(`${projectName(alert.report?.session.cwd) || 'Claude Code'}: ${newsIn(alert)}`);

export function alertJson(alert: Alert) {
  const { now = Date.now(), session, cost, trust } = alert.report ?? {};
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
    checked: trust?.checked ?? null,
    totalUsd: cost?.totalUsd ?? null,
    costBasis: cost?.basis ?? null,
  };
}
