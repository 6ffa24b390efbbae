import { timeZone } from '../../runtime/history/calendar.ts';
import type { History } from '../../runtime/history/history.ts';
import { type Totals, usdPerPrompt } from '../../runtime/history/totals.ts';
import { SCHEMA_VERSION } from '../json.ts';

const timeJson = (at: number | undefined) => (at === undefined ? null : new Date(at).toISOString());

const totalsJson = (totals: Totals) => ({
  totalUsd: totals.totalUsd,
  basis: totals.basis,
  byRole: totals.byRole,
  byModel: Object.fromEntries(totals.byModel),
  tokens: totals.tokens,
  cacheMissUsd: totals.cacheMissUsd,
  sessions: totals.sessions,
  consultations: totals.consultations,
  denials: totals.denials,
  prompts: totals.prompts,
  usdPerPrompt: usdPerPrompt(totals) ?? null,
});

export const historyJson = ({ by, period, total, previous, rows, avoidable, whatIf, gaps, problems }: History) => ({
  schemaVersion: SCHEMA_VERSION,
  by,
  timeZone: timeZone(),
  since: timeJson(period.since),
  until: timeJson(period.until),
  total: totalsJson(total),
  previous: previous ? totalsJson(previous) : null,
  rows: rows.map((row) => ({
    key: row.key,
    ...totalsJson(row),
    ...(row.session && { project: row.session.project, deleted: !row.session.path }),
  })),
  problems: [...gaps, ...problems],
  avoidable,
  whatIf,
});
