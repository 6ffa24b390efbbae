import { ROLES } from '../analysis/money/books.ts';
import type { Report } from '../analysis/report/report.ts';
import { agentTree } from '../analysis/report/tree.ts';
import * as words from '../analysis/report/words.ts';
import { currentLimits } from '../analysis/session/plan-limits.ts';
import { counted, dollars, markedDollars, percent } from '../basics/figures.ts';
import { SOURCE_IN_WORDS } from '../client/settings/model-choice.ts';
import { code, section, table } from './markup.ts';

/** A CI summary has a limit of size, and a longer list is in the JSON. */
const MOST_LISTED = 30;

function listed(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const more = rows.length > MOST_LISTED ? ['', `And ${rows.length - MOST_LISTED} more.`] : [];
  return [...table(header, rows.slice(0, MOST_LISTED)), ...more];
}

function workSections(report: Report): string[] {
  const { tasks, files, shells, pullRequests, failures } = report.work;
  const failed = failures
    .toReversed()
    .map(({ agentId, times, error, ...call }) => [
      code(words.whoIs(report, agentId)),
      code(words.callInWords(call)),
      String(times),
      code(error),
    ]);
  return [
    ...section('Failed calls', listed(['Who', 'Call', 'Times', 'Last error'], failed)),
    ...section(
      'Tasks',
      listed(
        ['Task', 'Status'],
        tasks.map(({ subject, status }) => [code(subject), status.replace('_', ' ')]),
      ),
    ),
    ...section(
      'Files changed',
      listed(
        ['File', 'Lines'],
        files.map((file) => [code(file.path), words.linesInWords(file)]),
      ),
    ),
    ...section(
      'Background commands',
      listed(
        ['Command', 'Status'],
        shells.map((shell) => [code(shell.command), words.shellInWords(shell)]),
      ),
    ),
    ...section(
      'Pull requests',
      pullRequests.map(({ url }) => `- ${code(url)}`),
    ),
  ];
}

export function reportMarkdown(report: Report): string[] {
  const { session, main, cost, whatIf } = report;
  const who = (agentId: string | null | undefined) => code(words.whoIs(report, agentId));
  const limits = currentLimits(report.planLimits, report.now).map(
    ({ window, used }) => `${code(words.windowName(window))} ${percent(used, 1)}`,
  );
  const summary = [
    `- **Main model:** ${code(words.modelName(main.model))} ${code(words.requestInWords(report))}`.trimEnd(),
    `- **Cost:** ${words.totalInWords(report)} ${words.pricesInWords(report)}, ${cost.basis === 'floor' ? code(words.basisInWords(report)) : words.basisInWords(report)}`,
    cost.runUsd < cost.totalUsd && `- **This run:** ${markedDollars(cost.runUsd, cost.basis)}`,
    `- **Advisor:** ${words.consultationsInWords(report)}`,
    cost.cacheMissUsd >= 0.01 && `- **Cache misses:** ${dollars(cost.cacheMissUsd)}`,
    whatIf !== undefined &&
      `- **What if** ${code(whatIf.flag)}: ${code(words.whatIfInWords(report))}. ${code(whatIf.note)}`,
    `- **Work:** ${words.workInWords(report)}${session.branch ? `, on ${code(session.branch)}` : ''}`,
    session.status === 'waiting' &&
      `- **Waits on:** ${code(session.waitingOn ? session.waitingOn.tool : session.waitingFor)}`,
    session.lastWords !== undefined && `- **Last words:** ${code(session.lastWords)}`,
    limits.length > 0 && `- **Plan limits:** ${limits.join(', ')}`,
    session.damagedLines > 0 && `- **Input:** ${counted(session.damagedLines, 'damaged line')}`,
  ].filter((line) => line !== false);
  const roles = ROLES.map((role) => [
    role,
    words.partInWords(report, cost.byRole[role]).replace('<', '&lt;'),
    percent(cost.byRole[role], cost.totalUsd),
  ]);
  const agents = agentTree(report.subagents).map(({ agent, depth }) => [
    '↳ '.repeat(Math.min(depth, words.DEEPEST_INDENT)) + code(agent.type),
    code(agent.description),
    code(words.modelName(agent.model)),
    SOURCE_IN_WORDS[agent.choice.source],
    agent.status,
    words.agentCost(agent).replace('<', '&lt;'),
  ]);
  const denials = report.denials.map((denial) => [who(denial.agentId), code(words.callInWords(denial)), denial.why]);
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
    ...workSections(report),
    ...section('Worktrees', table(['Name', 'Owner', 'State'], worktrees)),
    ...section('Denied calls', [
      ...table(['Who', 'Call', 'Why'], denials),
      ...words.unlistedDenialsInWords(report).flatMap((line) => ['', line]),
    ]),
    ...section('Findings', findings),
  ];
}
