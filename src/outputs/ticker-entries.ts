// A report as a list of moments, each with a lasting key, so that two reports can be told apart by what is new.

import { nameOf } from '../analysis/findings/finding.ts';
import type { AgentReport, Report } from '../analysis/report/report.ts';
import { RISK_WORDS, resultPhrases } from '../analysis/report/result-words.ts';
import * as words from '../analysis/report/words.ts';
import { isOver } from '../analysis/session/status.ts';
import { markedDollars } from '../basics/figures.ts';
import { shortName } from '../client/models/identity.ts';
import { SOURCE_IN_WORDS } from '../client/settings/model-choice.ts';

export interface TickerEntry {
  readonly key: string;
  readonly at: number;
  readonly kind: string;
  readonly text: string;
  /** A figure or a name that belongs in it is still to be written. */
  readonly unsettled?: boolean;
}

function ofAgent(agent: AgentReport): TickerEntry[] {
  // The id changes once a launch is tied to its agent; the call's does not.
  const key = agent.callId ?? agent.id;
  const who = `${nameOf(agent)}${agent.description ? ` "${agent.description}"` : ''}`;
  const on = agent.model ? ` on ${shortName(agent.model)} (${SOURCE_IN_WORDS[agent.choice.source]})` : '';
  return agent.stints.flatMap(({ from, to }, index) => {
    const kind = index === 0 ? 'launch' : 'wake';
    const start = { key: `start:${key}:${index}`, at: from, kind, text: who + on, unsettled: !agent.model && !to };
    if (to === undefined) return start;
    const isLast = index === agent.stints.length - 1;
    const cost = isLast && agent.costUsd ? `, ${words.agentCost(agent)}` : '';
    return [
      start,
      {
        key: `end:${key}:${index}`,
        at: to,
        kind: 'finish',
        unsettled: isLast && !agent.hasSignedOff,
        text: `${who} ${isLast ? agent.status : 'paused'}${on}${cost}`,
      },
    ];
  });
}

function ofTrust(report: Report): TickerEntry[] {
  const { checks, risks, commits } = report.trust;
  const told = [
    // A check that is still running is unknown too.
    ...checks
      .filter(({ result }) => result !== 'unknown')
      .map((check) => ({
        ...check,
        kind: 'check',
        text: `${check.command}: ${check.result}${check.tally ? ` (${check.tally})` : ''}`,
      })),
    ...risks.map((risk) => ({ ...risk, kind: 'risk', text: `${RISK_WORDS[risk.kind]}: ${risk.input}` })),
    ...commits.map((commit) => ({ ...commit, kind: 'commit', text: commit.subject ?? commit.sha ?? 'a commit' })),
  ];
  return told.map(({ callId, agentId, at, kind, text }) => ({
    key: `${kind}:${callId}:${text}`,
    at,
    kind,
    text: agentId ? `${text}, by ${words.whoIs(report, agentId)}` : text,
  }));
}

/** At the end of each turn. */
function ofResult(report: Report): TickerEntry[] {
  const { outcome, status, updatedAt } = report.session;
  const text = resultPhrases(report)
    .map((phrase) => phrase.text)
    .join(' · ');
  const hasEnded = outcome !== undefined || status === 'idle' || isOver(status);
  return text && hasEnded
    ? [{ key: `result:${report.turns.length}:${text}`, at: updatedAt, kind: 'result', text }]
    : [];
}

export function tickerEntriesOf(report: Report): TickerEntry[] {
  const { session, main, now } = report;
  const first = main.work[0]?.first;
  const all: TickerEntry[] = [
    // The first reply may turn out to be housekeeping, and then the model that does the work is told too.
    ...(first
      ? [{ key: `main:${first.model}`, at: first.at, kind: 'main', text: `${shortName(first.model)} is working` }]
      : []),
    ...main.changes.map(({ at, from, to, cause }, index) => ({
      key: `model:${index}`,
      at,
      kind: 'main',
      text: `${shortName(from)} gave way to ${shortName(to)} (${cause ?? 'no cause recorded'})`,
    })),
    ...report.subagents.flatMap(ofAgent),
    ...report.consultations
      .filter(({ outcome }) => outcome !== 'pending')
      .map((asked) => ({
        key: `advice:${asked.id}`,
        at: asked.at,
        kind: 'advisor',
        unsettled: asked.usd === undefined,
        text: [
          `${words.whoIs(report, asked.agentId)} consulted ${asked.model ? shortName(asked.model) : 'the advisor'}`,
          words.outcomeInWords(asked),
          ...(asked.usd ? [markedDollars(asked.usd, 'reported')] : []),
        ].join(', '),
      })),
    ...report.denials.map((denial) => ({
      key: `denial:${denial.id}`,
      at: denial.at,
      kind: 'denied',
      text: words.denialInWords(report, denial),
    })),
    ...ofTrust(report),
    ...report.findings
      // A share of the bill means little until the bill is complete.
      .filter(({ severity }) => severity !== 'info' || session.complete)
      .map(({ key, at, severity, code, message, fix }) => ({
        key,
        at: at ?? (severity === 'warning' ? session.startedAt : Math.min(now, session.updatedAt)),
        kind: severity,
        text: `${message} Fix: ${fix} [${code}]`,
      })),
  ];
  return [...all.sort((a, b) => a.at - b.at), ...ofResult(report)];
}
