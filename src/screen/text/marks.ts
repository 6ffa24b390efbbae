// How each kind of thing looks, everywhere. Colour never carries a meaning alone.

import type { Severity } from '../../analysis/findings/finding.ts';
import type { Problem } from '../../analysis/report/problems.ts';
import type { AgentReport, Report } from '../../analysis/report/report.ts';
import type { Branch } from '../../analysis/report/tree.ts';
import { modelName, statusInWords } from '../../analysis/report/words.ts';
import { counted } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { familyOf } from '../../client/models/identity.ts';
import { BOLD, bold, DIM, dim, type Line, line, type Style, span } from './line.ts';

export const ERROR: Style = { tone: 'error' };
export const WARNING: Style = { tone: 'warning' };

export const badge = (text: string): Line => span(` ${text} `, { inverse: true, bold: true });

export const styleOfModel = (model: string | undefined): Style => (model ? { tone: familyOf(model) } : DIM);

export const modelLabel = (model: string | undefined, style?: Style): Line =>
  span(modelName(model), { ...styleOfModel(model), ...style });

export const SEVERITY_MARKS: Record<Severity, Line> = {
  error: span('■', ERROR),
  warning: span('▲', WARNING),
  info: dim('i'),
};

export const DENIAL_MARK = span('✗', WARNING);

export const markOfProblem = ({ kind }: Pick<Problem, 'kind'>): Line =>
  kind === 'denial' ? DENIAL_MARK : SEVERITY_MARKS[kind];

export const countOfKind = (problems: readonly Problem[], wanted: Problem['kind']): number =>
  sum(problems, ({ kind, times = 1 }) => (kind === wanted ? times : 0));

/** Such as `2 warnings` and `1 denied`, the most serious first. Notes are not counted. */
export function problemCounts(problems: readonly Problem[]): Line[] {
  const count = (kind: Problem['kind']) => countOfKind(problems, kind);
  const [errors, warnings, denials] = [count('error'), count('warning'), count('denial')];
  return [
    errors > 0 && span(counted(errors, 'error'), ERROR),
    warnings > 0 && span(counted(warnings, 'warning'), WARNING),
    denials > 0 && span(`${denials} denied`, WARNING),
  ].filter((words) => words !== false);
}

export const AGENT_MARKS: Record<AgentReport['status'], Line> = {
  running: bold('●'),
  completed: dim('✓'),
  failed: span('✗', ERROR),
  stopped: dim('○'),
  lost: span('?', WARNING),
};

const DEEPEST_INDENT = 4;

export const indentOf = (depth: number): number => 2 * Math.min(depth, DEEPEST_INDENT);

export const agentName = ({ agent, depth }: Branch): Line =>
  line(
    depth > 0 && dim('└ '.padStart(indentOf(depth))),
    AGENT_MARKS[agent.status],
    ' ',
    span(agent.type ?? 'subagent', agent.status === 'running' ? BOLD : undefined),
  );

export function statusLabel(session: Pick<Report['session'], 'status' | 'outcome'>): Line {
  const words = statusInWords({ status: session.status, outcome: session.outcome });
  if (session.status === 'waiting') return badge(words);
  if (session.status === 'working') return bold(`● ${words}`);
  if (session.status === 'lost') return span(`? ${words}`, WARNING);
  if (session.status === 'idle') return span(`○ ${words}`);
  // A tick would say that all went well, which only the checks can.
  return session.outcome === 'error' ? span(`✗ ${words}`, ERROR) : span(words);
}
