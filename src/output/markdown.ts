import { counted, markedDollars, percent } from '../basics/figures.ts';
import { SOURCE_IN_WORDS } from '../config/model-choice.ts';
import type { Report } from '../report/report.ts';
import { agentTree } from '../report/tree.ts';
import * as words from '../report/words.ts';
import { ROLES } from '../session/charges.ts';
import { code, section, table } from './markup.ts';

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
    words.partInWords(report, cost.byRole[role]).replace('<', '&lt;'),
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
