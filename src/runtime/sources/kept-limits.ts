// The client tells only its status line of the plan's limits, so `line` keeps them for the screen.
import { join } from 'node:path';
import { recentReadings } from '../../analysis/session/plan-limits.ts';
import { MINUTE } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { type LimitReading, readKeptLimits } from '../../client/records/status-line.ts';
import { cacheFolder, replaceCacheFile } from './cache-files.ts';
import type { ClientHome } from './client-home.ts';
import { jsonOf } from './files.ts';

const pathOf = ({ home, config }: ClientHome) =>
  join(cacheFolder(home, 'limits'), `${fingerprint(config).toString(16)}.json`);

export const keptLimitsOf = (home: ClientHome): LimitReading[] => readKeptLimits(jsonOf(pathOf(home)));

/** A session that has been idle still gives the figures of its last request, which are behind those of the others. */
function isNews({ used = 0, resetsAt = 0, seenAt = 0 }: LimitReading, latest: LimitReading | undefined): boolean {
  if (!latest || resetsAt !== (latest.resetsAt ?? 0)) return resetsAt >= (latest?.resetsAt ?? 0);
  return used === latest.used ? seenAt - (latest.seenAt ?? 0) > MINUTE : used > (latest.used ?? 0);
}

export function keepLimits(home: ClientHome, given: readonly LimitReading[], now: number): void {
  const kept = keptLimitsOf(home);
  const news = given
    .map((reading) => ({ ...reading, seenAt: now }))
    .filter((reading) =>
      isNews(
        reading,
        kept.findLast(({ window }) => window === reading.window),
      ),
    );
  if (news.length === 0) return;
  const byWindow = groupBy([...kept, ...news], ({ window }) => window);
  replaceCacheFile(pathOf(home), JSON.stringify([...byWindow.values()].flatMap(recentReadings)));
}
