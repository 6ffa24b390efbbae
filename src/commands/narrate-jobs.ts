// Several jobs where stdout is no terminal: each one's plain lines under its name, and a table once all are over.

import type { Report } from '../analysis/report/report.ts';
import { isOver } from '../analysis/session/status.ts';
import { InputError } from '../basics/errors.ts';
import { counted } from '../basics/figures.ts';
import { jobsText } from '../outputs/sessions.ts';
import { Ticker } from '../outputs/ticker.ts';
import type { Board } from '../runtime/monitor/board.ts';
import type { Listing } from '../runtime/monitor/listing.ts';
import { QUIET_START } from './narrate.ts';
import { onClosedOutput, printLines } from './output.ts';
import { Remarks } from './remarks.ts';

const isUnreadable = ({ fault, isUnwritten }: Listing) => fault !== undefined && !isUnwritten;

export function narrateJobs(board: Board): Promise<void> {
  const tickers = new Map<string, Ticker>();
  /** The latest report of each job that may still have a line to print. */
  const current = new Map<string, Report>();
  const remarks = new Remarks();

  function tell({ id, name, fault, isUnwritten }: Listing): void {
    const text = isUnwritten ? performance.now() > QUIET_START && `Waiting for ${name}` : fault;
    if (text) remarks.say(text);

    const report = current.get(id);
    if (!report) return;
    const ticker = tickers.get(id) ?? new Ticker();
    const over = isOver(report.session.status);
    const lines = ticker.linesFor(report, Date.now(), over);
    if (lines.length > 0) printLines(lines.map((line) => `${name}  ${line}`));
    tickers.set(id, ticker);
    if (over) current.delete(id);
  }

  let stop = () => {};
  return new Promise<void>((resolve, reject) => {
    onClosedOutput(resolve);
    stop = board.observe({
      onReport: (report, id) => current.set(id, report),
      onRound() {
        const { listings } = board;
        listings.forEach(tell);
        if (!listings.every((listing) => isOver(listing.status) || isUnreadable(listing))) return;
        printLines(['', ...jobsText(listings)]);
        const unreadable = listings.filter(isUnreadable).length;
        if (unreadable > 0)
          reject(new InputError(`${unreadable} of ${counted(listings.length, 'target')} could not be read`));
        else resolve();
      },
    });
  }).finally(() => stop());
}
