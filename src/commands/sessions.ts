import { HIDDEN } from '../analysis/report/redact.ts';
import { InputError } from '../basics/errors.ts';
import { noSessionIn } from '../outputs/notices.ts';
import { listingsJson, listingsText } from '../outputs/sessions.ts';
import { parsePeriod } from '../runtime/history/period.ts';
import { SessionList } from '../runtime/monitor/session-list.ts';
import { hasScreen } from './has-screen.ts';
import { monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';
import { showBoard } from './show.ts';
import type { ShowFlags } from './show-flags.ts';

interface SessionsFlags extends ShowFlags {
  readonly limit?: number;
  readonly file?: string;
  readonly since?: string;
}

const LATEST_LISTED = 50;

export async function sessions(words: readonly string[], flags: SessionsFlags): Promise<void> {
  const { file, since, redact } = flags;
  if (file === '') throw new InputError('--file is empty');
  const query = { text: words.join(' '), file, since: parsePeriod(flags, Date.now()).since };
  const list = new SessionList(monitorOptions(flags), query);
  if (!flags.json && hasScreen()) return showBoard(list, flags);

  const isSearch = query.text || file || since;
  const listings = list.readOnce(flags.limit ?? (isSearch ? Infinity : LATEST_LISTED));
  tellUnmatchedPrices(
    flags,
    listings.flatMap(({ models = [] }) => models),
  );
  if (flags.json) printJson(listingsJson(listings, (id) => (redact ? HIDDEN : list.resumeCommand(id))));
  else printLines(listings.length > 0 ? listingsText(listings, Date.now()) : [noSessionIn(list.scope)]);
}
