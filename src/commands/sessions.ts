import { noSessionIn } from '../outputs/notices.ts';
import { listingsJson, listingsText } from '../outputs/sessions.ts';
import { SessionList } from '../runtime/monitor/session-list.ts';
import { monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';
import { hasScreen, showBoard } from './show.ts';
import type { ShowFlags } from './show-flags.ts';

export async function sessions(flags: ShowFlags & { limit: number }): Promise<void> {
  const list = new SessionList(monitorOptions(flags));
  if (!flags.json && hasScreen()) return showBoard(list, flags);
  const listings = list.readOnce(flags.limit);
  tellUnmatchedPrices(
    flags,
    listings.flatMap(({ models = [] }) => models),
  );
  if (flags.json) printJson(listingsJson(listings));
  else printLines(listings.length > 0 ? listingsText(listings, Date.now()) : [noSessionIn(list.scope)]);
}
