import { clock, counted, markedDollars, percent, tokenCount } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { SOURCE_IN_WORDS } from '../config/model-choice.ts';
import type { Finding } from '../findings/finding.ts';
import type { Report } from '../report/report.ts';
import { agentTree } from '../report/tree.ts';
import * as words from '../report/words.ts';
import { ROLES } from '../session/charges.ts';

export const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines] : [];

export const findingLines = (findings: readonly Finding[]): string[] =>
  findings.flatMap(({ severity, code, message, evidence, fix }) => [
    `  ${severity} ${code}: ${message}`,
    `    evidence: ${evidence}`,
    `    fix: ${fix}`,
  ]);

export function costLines(report: Report): string[] {
  const { cost } = report;
  const roles = ROLES.filter((role) => cost.byRole[role] > 0).map((role) => [
    role,
    words.partInWords(report, cost.byRole[role]),
    percent(cost.byRole[role], cost.totalUsd),
  ]);
  const thisRun = cost.runUsd < cost.totalUsd ? [`  this run: ${markedDollars(cost.runUsd, cost.basis)}`] : [];
  return [
    `Cost  ${words.totalInWords(report)} ${words.pricesInWords(report)} (${words.basisInWords(report)})`,
    ...table(roles, '  '),
    ...thisRun,
  ];
}

export function reportText(report: Report): string[] {
  const { session, main, consultations } = report;
  const context =
    main.contextTokens &&
    `context ${tokenCount(main.contextTokens)}${main.contextWindow ? ` of ${tokenCount(main.contextWindow)}` : ''}`;
  const joined = (...parts: (string | false | 0 | undefined)[]) => parts.filter(Boolean).join(' · ');
  const agents = agentTree(report.subagents).map(({ agent, depth }) => [
    '  '.repeat(depth) + (agent.type ?? 'subagent'),
    agent.status,
    words.modelName(agent.model),
    SOURCE_IN_WORDS[agent.choice.source],
    words.agentCost(agent),
    agent.description ?? '',
  ]);
  const asked = consultations.map((one) => [
    clock(one.at),
    words.whoIs(report, one.agentId),
    words.modelName(one.model),
    markedDollars(one.usd ?? null, 'reported'),
    words.outcomeInWords(one),
  ]);
  const worktrees = report.worktrees.map((tree) => [
    tree.name,
    tree.agentId ? words.whoIs(report, tree.agentId) : '',
    words.blindSpotInWords(tree),
  ]);

  return [
    joined(words.projectName(session.cwd), session.title, words.statusInWords(session)),
    joined(
      `session ${session.id ?? 'unknown'}`,
      session.clientVersion && `Claude Code ${session.clientVersion}`,
      session.damagedLines > 0 && counted(session.damagedLines, 'damaged line'),
    ),
    '',
    `Main  ${joined(words.modelName(main.model), words.requestInWords(report), context, session.permissionMode)}`,
    ...costLines(report),
    ...section('Subagents', table(agents, '  ')),
    ...section(`Advisor: ${words.consultationsInWords(report)}`, table(asked, '  ')),
    ...section('Worktrees', table(worktrees, '  ')),
    ...section(
      'Denied calls',
      report.denials.map((denial) => `  ${words.denialInWords(report, denial)}`),
    ),
    ...section('Findings', findingLines(report.findings)),
  ];
}
