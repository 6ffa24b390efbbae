import { counted, dollars, markedDollars, percent } from '../basics/figures.ts';
import { plain } from '../basics/plain.ts';
import { SOURCE_IN_WORDS } from '../config/model-choice.ts';
import type { Report } from '../report/report.ts';
import { agentTree } from '../report/tree.ts';
import * as words from '../report/words.ts';
import { ROLES } from '../session/charges.ts';

/**
 * Someone else's text as a code span. Escaping would stop markup, but GitHub would still link its addresses and notify
 * its @mentions.
 */
function code(text: string | undefined): string {
  const content = plain(text ?? '').trim();
  if (!content) return '';
  const fence = '`'.repeat(Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${content} ${fence}` : fence + content + fence;
}

/** A table is cut into cells before its code spans are read, and there is no safe way to escape `\|`. */
const cell = (content: string) => content.replaceAll('|', '¦');

const table = (header: readonly string[], rows: readonly (readonly string[])[]): string[] =>
  rows.length > 0 ? [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`) : [];

const section = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];

/** `showInput` includes what denied calls were given, which may hold a secret. */
export function reportMarkdown(report: Report, showInput: boolean): string[] {
  const { session, main, cost } = report;
  const who = (agentId: string | null | undefined) => code(words.whoIs(report, agentId));
  const summary = [
    `- **Main model:** ${code(words.modelName(main.model))} ${code(words.requestInWords(report))}`.trimEnd(),
    `- **Cost:** ${words.totalInWords(report)} ${words.pricesInWords(report)}, ${cost.basis === 'floor' ? code(words.basisInWords(report)) : words.basisInWords(report)}`,
    cost.runUsd < cost.totalUsd && `- **This run:** ${markedDollars(cost.runUsd, cost.basis)}`,
    `- **Advisor:** ${words.consultationsInWords(report)}`,
    session.damagedLines > 0 && `- **Input:** ${counted(session.damagedLines, 'damaged line')}`,
  ].filter((line) => line !== false);
  const roles = ROLES.map((role) => [
    role,
    dollars(cost.byRole[role]).replace('<', '&lt;'),
    percent(cost.byRole[role], cost.totalUsd),
  ]);
  const agents = agentTree(report.subagents).map(({ agent, depth }) => [
    '↳ '.repeat(depth) + code(agent.type),
    code(agent.description),
    code(words.modelName(agent.model)),
    SOURCE_IN_WORDS[agent.choice.source],
    agent.status,
    words.agentCost(agent).replace('<', '&lt;'),
  ]);
  const denials = report.denials.map((denial) => [
    who(denial.agentId),
    code(showInput ? words.callInWords(denial) : denial.tool),
    denial.why,
  ]);
  const worktrees = report.worktrees.map((tree) => [
    code(tree.name),
    tree.agentId ? who(tree.agentId) : '',
    code(words.blindSpotInWords(tree)),
  ]);
  const findings = report.findings.flatMap((finding) => [
    `- **${finding.severity}** ${finding.code}: ${code(finding.message)}`,
    `  - Fix: ${code(finding.fix)}`,
  ]);

  return [
    `## Claude Code run: ${words.statusInWords({ ...session, waitingFor: undefined })} ${code(session.title)}`.trimEnd(),
    '',
    ...summary,
    '',
    ...table(['Role', 'Cost', 'Share'], roles),
    ...section('Subagents', table(['Type', 'Task', 'Model', 'Why that model', 'Status', 'Cost'], agents)),
    ...section('Worktrees', table(['Name', 'Owner', 'State'], worktrees)),
    ...section('Denied calls', table(['Who', 'Call', 'Why'], denials)),
    ...section('Findings', findings),
  ];
}
