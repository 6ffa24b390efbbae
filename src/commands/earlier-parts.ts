import { markedDollars } from '../basics/figures.ts';
import type { Attachment } from '../runtime/monitor/attachment.ts';
import { earlierPartsOf, type OnceOptions } from '../runtime/monitor/once.ts';
import { printRemark } from './output.ts';

/** For a command that shows one session: a background job's figures leave out what was spent before the hand-over. */
export async function tellEarlierParts(attachment: Attachment, options: OnceOptions): Promise<void> {
  for (const { session, cost } of await earlierPartsOf(attachment, options)) {
    const spent = markedDollars(cost.runUsd, cost.basis);
    printRemark(`session ${session.id} spent ${spent}, and then went to the background. This is the run of its job.`);
  }
}
