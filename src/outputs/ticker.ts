// A run as plain lines, for output that is no terminal.

import { waitInWords } from '../analysis/report/current-step.ts';
import type { Report } from '../analysis/report/report.ts';
import * as words from '../analysis/report/words.ts';
import { clock, SECOND } from '../basics/figures.ts';
import { costLines } from './text.ts';
import { type TickerEntry, tickerEntriesOf } from './ticker-entries.ts';

/** A line cannot be corrected once printed, so one that lacks a figure waits this long for it. */
const PATIENCE = 3 * SECOND;
const KIND_WIDTH = 7;

const lineOf = ({ at, kind, text }: Omit<TickerEntry, 'key'>) => `${clock(at)} ${kind.padEnd(KIND_WIDTH)} ${text}`;

function opening({ session }: Report): TickerEntry {
  const project = words.projectName(session.cwd);
  const text = `${session.id ?? 'unknown'}${project ? ` in ${project}` : ''}`;
  return { key: 'session', at: session.startedAt, kind: 'session', text };
}

function closing(report: Report): string[] {
  const { session, main, subagents, denials, findings } = report;
  const totals = [
    `main ${words.modelName(main.model)}`,
    `subagents ${subagents.length}`,
    words.consultationsInWords(report),
    words.workInWords(report),
    `denied ${denials.length + session.unlistedDenials}`,
    `findings ${findings.length}`,
  ];
  return [
    lineOf({ at: session.updatedAt, kind: words.statusInWords(session), text: totals.join(' · ') }),
    ...costLines(report),
  ];
}

export class Ticker {
  readonly #told = new Set<string>();
  readonly #firstSeen = new Map<string, number>();
  /** What each session waited on when it was last looked at. */
  readonly #waits = new Map<string | undefined, string | undefined>();

  /** What has not been told yet, and the totals once the run is `over`. */
  linesFor(report: Report, now: number, over: boolean): string[] {
    const { session } = report;
    const lines: string[] = [];
    for (const entry of [opening(report), ...tickerEntriesOf(report)]) {
      const key = `${session.id}:${entry.key}`;
      if (this.#told.has(key) || (entry.unsettled && !over && this.#mayWait(key))) continue;
      this.#told.add(key);
      lines.push(lineOf(entry));
    }
    const wait = session.status === 'waiting' ? waitInWords(report) : undefined;
    if (wait && wait !== this.#waits.get(session.id))
      lines.push(lineOf({ at: now, kind: 'status', text: `waiting for you: ${wait}` }));
    if (!over) this.#waits.set(session.id, wait);
    // A session that is resumed closes again.
    const closingKey = `${session.id}:closing:${report.main.work[0]?.first.id}:${report.main.workReplies}`;
    if (!over || this.#told.has(closingKey)) return lines;
    this.#told.add(closingKey);
    return [...lines, ...closing(report)];
  }

  #mayWait(key: string): boolean {
    const now = performance.now();
    if (!this.#firstSeen.has(key)) this.#firstSeen.set(key, now);
    return now - (this.#firstSeen.get(key) ?? now) < PATIENCE;
  }
}
