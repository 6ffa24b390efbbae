import type { Finding } from '../analysis/findings/finding.ts';
import { ROLES } from '../analysis/money/books.ts';
import { mainActivity } from '../analysis/report/current-step.ts';
import type { Report } from '../analysis/report/report.ts';
import { agentTree } from '../analysis/report/tree.ts';
import * as words from '../analysis/report/words.ts';
import { currentLimits } from '../analysis/session/plan-limits.ts';
import { clock, counted, dollars, markedDollars, percent, tokenCount } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { SOURCE_IN_WORDS } from '../client/settings/model-choice.ts';

export const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines] : [];

export const findingLines = (findings: readonly Finding[]): string[] =>
  findings.flatMap(({ severity, code, message, evidence, fix }) => [
    `  ${severity} ${code}: ${message}`,
    `    evidence: ${evidence}`,
    `    fix: ${fix}`,
  ]);

export function costLines(report: Report): string[] {
  const { cost, whatIf } = report;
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
    ...(cost.cacheMissUsd >= 0.01 ? [`  cache misses: ${dollars(cost.cacheMissUsd)} of it`] : []),
    ...(whatIf ? [`What if ${whatIf.flag}: ${words.whatIfInWords(report)}. ${whatIf.note}`] : []),
  ];
}

/** A longer list is in the JSON. */
const MOST_LISTED = 20;

function listed(rows: readonly (readonly string[])[]): string[] {
  const more = rows.length > MOST_LISTED ? [`  and ${rows.length - MOST_LISTED} more`] : [];
  return [...table(rows.slice(0, MOST_LISTED), '  '), ...more];
}

function workLines(report: Report): string[] {
  const { tasks, files, shells, pullRequests, failures } = report.work;
  const failed = failures
    .toReversed()
    .map(({ agentId, times, error = '', ...call }) => [
      words.whoIs(report, agentId),
      `${times}×`,
      words.callInWords(call),
      error,
    ]);
  return [
    ...section('Tasks', listed(tasks.map(({ status, subject }) => [status.replace('_', ' '), subject]))),
    ...section('Files changed', listed(files.map((file) => [file.path, words.linesInWords(file)]))),
    ...section('Background commands', listed(shells.map((shell) => [words.shellInWords(shell), shell.command]))),
    ...section('Pull requests', listed(pullRequests.map(({ number, url }) => [`#${number}`, url]))),
    ...section('Failed calls', listed(failed)),
  ];
}

function stateLines(report: Report): string[] {
  const { session, main, planLimits, now } = report;
  const parts = Object.entries(main.contextParts ?? {}).filter(([, tokens]) => tokens > 0);
  const isLive = session.status === 'working' || session.status === 'waiting';
  const limits = currentLimits(planLimits, now).map(
    ({ window, used }) => `${words.windowName(window)} ${percent(used, 1)}`,
  );
  return [
    isLive && `Now   ${mainActivity(report)}`,
    parts.length > 1 && `Holds ${parts.map(([part, tokens]) => `${part} ${tokenCount(tokens)}`).join(' · ')}`,
    `Work  ${words.workInWords(report)}`,
    session.lastWords && `Said  ${session.lastWords}`,
    limits.length > 0 && `Plan  ${limits.join(' · ')}`,
  ].flatMap((line) => line || []);
}

export function reportText(report: Report): string[] {
  const { session, main, consultations } = report;
  const context =
    main.contextTokens &&
    `context ${tokenCount(main.contextTokens)}${main.contextWindow ? ` of ${tokenCount(main.contextWindow)}` : ''}${main.compactsAt ? `, compacts at ${tokenCount(main.compactsAt)}` : ''}`;
  const joined = (...parts: (string | false | 0 | undefined)[]) => parts.filter(Boolean).join(' · ');
  const agents = agentTree(report.subagents).map(({ agent, depth }) => [
    '  '.repeat(Math.min(depth, words.DEEPEST_INDENT)) + (agent.type ?? 'subagent'),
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
    joined(words.projectName(session.cwd), session.branch, session.title, words.statusInWords(session)),
    joined(
      `session ${session.id ?? 'unknown'}`,
      session.clientVersion && `Claude Code ${session.clientVersion}`,
      session.damagedLines > 0 && counted(session.damagedLines, 'damaged line'),
    ),
    '',
    `Main  ${joined(words.modelName(main.model), words.requestInWords(report), context, main.effort && `${main.effort} effort`, session.permissionMode)}`,
    ...stateLines(report),
    ...costLines(report),
    ...section('Subagents', table(agents, '  ')),
    ...section(`Advisor: ${words.consultationsInWords(report)}`, table(asked, '  ')),
    ...workLines(report),
    ...section('Worktrees', table(worktrees, '  ')),
    ...section(
      'Denied calls',
      [
        ...report.denials.flatMap((denial) => [
          words.denialInWords(report, denial),
          ...(denial.cause === 'person' ? [] : [`  fix: ${denial.fix}`]),
        ]),
        ...words.unlistedDenialsInWords(report),
      ].map((line) => `  ${line}`),
    ),
    ...section('Findings', findingLines(report.findings)),
  ];
}
