// An alert, and the JSON that `--on-alert` hands to its command.

import type { Report } from '../analysis/report/report.ts';
import { isoTime } from '../basics/figures.ts';
import { SCHEMA_VERSION, waitingOnJson } from './json.ts';

export type AlertKind = 'waiting' | 'turn-finished' | 'ended' | 'lost' | 'error' | 'loop' | 'limit' | 'rule-broken';

export interface Alert {
  readonly kind: AlertKind;
  /** One line, which opens with the project's name. */
  readonly message: string;
  /** Of the finding behind it. */
  readonly code?: string;
  readonly report: Report;
}

export const alertJson = ({ kind, message, code, report: { now, session, cost } }: Alert) => ({
  schemaVersion: SCHEMA_VERSION,
  kind,
  message,
  code: code ?? null,
  at: isoTime(now),
  sessionId: session.id ?? null,
  title: session.title ?? session.opening ?? null,
  cwd: session.cwd ?? null,
  branch: session.branch ?? null,
  status: session.status,
  waitingFor: session.waitingFor ?? null,
  waitingOn: waitingOnJson(session.waitingOn),
  totalUsd: cost.totalUsd,
  costBasis: cost.basis,
});
