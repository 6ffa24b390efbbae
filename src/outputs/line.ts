import { nameOf } from '../analysis/findings/finding.ts';
import { type Report, warningsOf } from '../analysis/report/report.ts';
import { resultPhrases } from '../analysis/report/result-words.ts';
import { modelName, totalInWords, windowName } from '../analysis/report/words.ts';
import { currentLimits } from '../analysis/session/plan-limits.ts';
import { isBusy, LOST_AFTER, SETTLED_AFTER, type Status } from '../analysis/session/status.ts';
import type { Checked } from '../analysis/trust/checked.ts';
import { counted, markedDollars, percent } from '../basics/figures.ts';
import { maxBy } from '../basics/lists.ts';
import { plain } from '../basics/plain.ts';
import { cut, widthOf } from '../basics/width.ts';
import type { Today } from '../runtime/history/today.ts';

export interface LinePart {
  readonly name: 'main' | 'advisor' | 'running' | 'cost' | 'warnings' | 'result' | 'limit' | 'waiting' | 'note';
  readonly text: string;
  readonly severity?: 'error' | 'warning';
}

export const SEPARATOR = ' · ';
const NAMED_AGENTS = 2;

/** What goes, one step after another, until the line fits. */
const SACRIFICES = [
  'files',
  'commits',
  'who runs',
  'who asked',
  'running',
  'advisor',
  'other checks',
  'risks',
  'the word main',
  'for you',
  'limit',
  'warnings',
  'checks',
  'cost',
] as const;

/** A plan's limit is shown once more than this is used. */
const NEARLY_USED = 0.8;

const RESULT_SEVERITIES: Partial<Record<Checked, LinePart['severity']>> = { failed: 'error', stale: 'warning' };

type Keep = (name: (typeof SACRIFICES)[number], text: string) => string;

/** The whole result once the turn has ended. Until then, only checks that failed or are stale. */
function resultParts(report: Report, keep: Keep): LinePart[] {
  const hasEnded = !isBusy(report.session.status);
  return resultPhrases(report).flatMap(({ topic, text }) => {
    const severity = topic === 'checks' ? RESULT_SEVERITIES[report.trust.checked] : undefined;
    const name = topic === 'checks' && !severity ? 'other checks' : topic;
    return hasEnded || severity ? { name: 'result', text: keep(name, text), severity } : [];
  });
}

function partsOf(report: Report, dropped: readonly string[]): LinePart[] {
  const keep: Keep = (name, text) => (dropped.includes(name) ? '' : text);
  const { consultations, advisor } = report;
  const fromSubagents = consultations.filter(({ agentId }) => agentId).length;
  const askers = fromSubagents > 0 ? keep('who asked', ` (${fromSubagents} from subagents)`) : '';
  const running = report.subagents.filter(({ status }) => status === 'running');
  const named = running
    .slice(0, NAMED_AGENTS)
    .map((agent) => (agent.model ? `${nameOf(agent)} ${modelName(agent.model)}` : nameOf(agent)));
  if (running.length > NAMED_AGENTS) named.push(`+${running.length - NAMED_AGENTS}`);
  const warnings = warningsOf(report.findings);
  const limit = maxBy(currentLimits(report.planLimits, report.now), ({ used }) => used);
  const model = report.main.model ?? report.main.requestedModel;

  const parts: (LinePart | false)[] = [
    { name: 'main', text: keep('the word main', 'main ') + modelName(model) },
    consultations.length > 0 && {
      name: 'advisor',
      text: keep('advisor', `advisor ${advisor.exact ? '' : '≥'}${consultations.length}${askers}`),
    },
    running.length > 0 && {
      name: 'running',
      text: keep('running', `${running.length} running${keep('who runs', ` (${named.join(', ')})`)}`),
    },
    { name: 'cost', text: keep('cost', totalInWords(report)) },
    warnings.length > 0 && {
      name: 'warnings',
      text: keep('warnings', counted(warnings.length, 'warning')),
      severity: warnings[0]?.severity === 'error' ? 'error' : 'warning',
    },
    ...resultParts(report, keep),
    limit !== undefined &&
      limit.used > NEARLY_USED && {
        name: 'limit',
        text: keep('limit', `${windowName(limit.window)} ${percent(limit.used, 1)}`),
        severity: 'warning',
      },
    report.session.status === 'waiting' && {
      name: 'waiting',
      text: `waiting${keep('for you', ' for you')}`,
      severity: 'warning',
    },
  ];
  return parts.flatMap((part) => (part !== false && part.text ? { ...part, text: plain(part.text) } : []));
}

export function lineParts(report: Report, width = Infinity): LinePart[] {
  for (let count = 0; ; count++) {
    const parts = partsOf(report, SACRIFICES.slice(0, count));
    if (widthOf(plainLine(parts)) <= width) return parts;
    if (count === SACRIFICES.length) return parts.slice(-1).map((part) => ({ ...part, text: cut(part.text, width) }));
  }
}

/** When time alone may first change the line: a quiet run ends or is lost, or a plan's limit is reset. */
export function lineHoldsUntil({ session: { updatedAt }, planLimits, now }: Report): number | undefined {
  // Without a record's time, the report does not say since when the run is quiet.
  if (!updatedAt) return undefined;
  const moments = [
    updatedAt + SETTLED_AFTER,
    updatedAt + LOST_AFTER,
    ...planLimits.map(({ resetsAt = 0 }) => resetsAt),
  ];
  return Math.min(...moments.filter((at) => at >= now));
}

/** For all live sessions. Parts go from its end where room is short. */
export function allSessionsParts(statuses: readonly (Status | undefined)[], today: Today, width: number): LinePart[] {
  const count = (status: Status) => statuses.filter((one) => one === status).length;
  const all: (LinePart | false)[] = [
    count('waiting') > 0 && { name: 'waiting', text: `${count('waiting')} waiting`, severity: 'warning' },
    count('working') > 0 && { name: 'running', text: `${count('working')} working` },
    { name: 'cost', text: `${markedDollars(today.usd, today.basis)} today` },
  ];
  const parts = all.filter((part) => part !== false);
  while (parts.length > 1 && widthOf(plainLine(parts)) > width) parts.pop();
  return parts.map((part) => ({ ...part, text: cut(part.text, width) }));
}

export const plainLine = (parts: readonly LinePart[]): string => parts.map(({ text }) => text).join(SEPARATOR);

/** tmux reads `#` as the start of a style, a variable or a command to run. */
export const tmuxLine = (parts: readonly LinePart[]): string =>
  parts
    .map(({ name, text, severity }) => {
      const style = severity ? `fg=${severity === 'error' ? 'red' : 'yellow'}` : name === 'main' ? 'bold' : undefined;
      const escaped = text.replaceAll('#', '##');
      return style ? `#[${style}]${escaped}#[default]` : escaped;
    })
    .join(SEPARATOR);
