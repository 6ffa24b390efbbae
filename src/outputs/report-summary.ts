// The headlines and remarks of a report, which the text and the Markdown both draw.

import type { Finding } from '../analysis/findings/finding.ts';
import { ROLES } from '../analysis/money/books.ts';
import { mainActivity } from '../analysis/report/current-step.ts';
import type { Report } from '../analysis/report/report.ts';
import { resultPhrases } from '../analysis/report/result-words.ts';
import * as words from '../analysis/report/words.ts';
import { currentLimits } from '../analysis/session/plan-limits.ts';
import { isBusy } from '../analysis/session/status.ts';
import { counted, dollars, markedDollars, percent, tokenCount } from '../basics/figures.ts';
import type { Quote } from './report-sections.ts';

export type Headline = readonly [label: string, text: string];

/** A sentence, and the lines that belong under it. */
export type Remark = readonly [text: string, ...details: string[]];

type Optional = string | false | 0 | undefined;

export const joinParts = (...parts: Optional[]): string => parts.filter(Boolean).join(' · ');

const present = (headlines: Record<string, Optional>) =>
  Object.entries(headlines).flatMap(([label, text]): Headline[] => (text ? [[label, text]] : []));

function contextInWords({ main: { contextTokens, contextWindow, compactsAt } }: Report): Optional {
  const window = contextWindow ? ` of ${tokenCount(contextWindow)}` : '';
  const compaction = compactsAt ? `, compacts at ${tokenCount(compactsAt)}` : '';
  return contextTokens && `context ${tokenCount(contextTokens)}${window}${compaction}`;
}

export function stateHeadlines(report: Report, quote: Quote): Headline[] {
  const { session, main } = report;
  const parts = Object.entries(main.contextParts ?? {}).filter(([, tokens]) => tokens > 0);
  const limits = currentLimits(report.planLimits, report.now);
  return present({
    Main: joinParts(
      quote(words.modelName(main.model)),
      quote(words.requestInWords(report)),
      contextInWords(report),
      main.effort && `${quote(main.effort)} effort`,
      quote(session.permissionMode),
    ),
    Now: isBusy(session.status) && quote(mainActivity(report)),
    Holds: parts.length > 1 && joinParts(...parts.map(([part, tokens]) => `${part} ${tokenCount(tokens)}`)),
    Work: words.workInWords(report),
    Said: quote(session.lastWords),
    Result: joinParts(...resultPhrases(report).map(({ text }) => text)),
    Plan: joinParts(...limits.map(({ window, used }) => `${quote(words.windowName(window))} ${percent(used, 1)}`)),
  });
}

export function costHeadlines(report: Report, quote: Quote): Headline[] {
  const { cost, whatIf } = report;
  const started = report.trust.startedAgents.length;
  // Only a floor's reasons can name a model or a subagent.
  const basis = cost.basis === 'floor' ? quote(words.basisInWords(report)) : words.basisInWords(report);
  return present({
    Cost: `${words.totalInWords(report)} ${words.pricesInWords(report)} (${basis})`,
    'This run': cost.runUsd < cost.totalUsd && markedDollars(cost.runUsd, cost.basis),
    'Leaves out': started > 0 && `${counted(started, 'agent')} started from the shell, and billed apart`,
    'Cache misses': cost.cacheMissUsd >= 0.01 && `${dollars(cost.cacheMissUsd)} of it`,
    'What if': whatIf && `${quote(whatIf.flag)}: ${words.whatIfInWords(report)}. ${quote(whatIf.note)}`,
  });
}

export const roleRows = (report: Report): string[][] =>
  ROLES.filter((role) => report.cost.byRole[role] > 0).map((role) => [
    role,
    dollars(report.cost.byRole[role]),
    percent(report.cost.byRole[role], report.cost.totalUsd),
  ]);

export const denialRemarks = (report: Report, quote: Quote): Remark[] => [
  ...report.denials.map((denial): Remark => {
    const text = quote(words.denialInWords(report, denial));
    return denial.cause === 'person' ? [text] : [text, `fix: ${quote(denial.fix)}`];
  }),
  ...words.unlistedDenialsInWords(report).map((text): Remark => [text]),
];

export const findingRemarks = (findings: readonly Finding[], quote: Quote): Remark[] =>
  findings.map(({ severity, code, message, evidence, fix }) => [
    `${severity} ${code}: ${quote(message)}`,
    `evidence: ${quote(evidence)}`,
    `fix: ${quote(fix)}`,
  ]);
