import { maxBy } from '../../basics/lists.ts';
import { type ClientHome, everyHome, type Homes, homeHolding } from './client-home.ts';
import { transcriptOf } from './projects.ts';
import { clientsIn, liveClientOf } from './registry.ts';

/** Of several homes, the one that holds the named file, or else the session's live client, or its fullest transcript. */
export function homeOfSession(homes: Homes, sessionId: string, path?: string): ClientHome {
  const all = everyHome(homes);
  if (all.length === 1) return homes.home;
  return (
    homeHolding(path, all) ??
    liveClientOf(sessionId, clientsIn(homes))?.home ??
    maxBy(all, (home) => transcriptOf(home, sessionId)?.size ?? 0) ??
    homes.home
  );
}
