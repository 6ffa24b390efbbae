// The client tells only its status line of the plan's limits, so `line` keeps them for the screen.
import { join } from 'node:path';
import { recentReadings } from '../../analysis/session/plan-limits.ts';
import { MINUTE } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import {
  type LimitReading,
  readKeptLimits,
  readSightings,
  type StatusLineInput,
} from '../../client/records/status-line.ts';
import { cacheFolder, replaceCacheFile } from './cache-files.ts';
import type { ClientHome } from './client-home.ts';
import { jsonOf, realPath, statOf } from './files.ts';

/** For each session and window, enough to tell whether a figure comes from a new request. */
const MOST_SIGHTINGS = 200;

const pathOf = ({ home, config }: ClientHome, kind = '') =>
  join(cacheFolder(home, 'limits'), `${fingerprint(realPath(config)).toString(16)}${kind}.json`);

export const keptLimitsOf = (home: ClientHome): LimitReading[] => readKeptLimits(jsonOf(pathOf(home)));

/** Of a session that `line` has not met before, only the transcript tells when it last made a request. */
const lastRequestOf = ({ apiMs, transcriptPath = '' }: StatusLineInput, now: number) =>
  apiMs === 0 ? undefined : Math.min(now, Math.round(statOf(transcriptPath)?.mtimeMs ?? now));

function replaces({ used, resetsAt = 0, seenAt }: LimitReading, kept: LimitReading | undefined): boolean {
  if (!kept) return true;
  if (seenAt === undefined) return resetsAt > (kept.resetsAt ?? 0);
  const isSame = used === kept.used && resetsAt === (kept.resetsAt ?? 0);
  return seenAt - (kept.seenAt ?? 0) >= (isSame ? MINUTE : 0);
}

/** Keeps the figures of the newest request, even if lower. An idle session goes on repeating those of its last. */
export function keepLimits(home: ClientHome, input: StatusLineInput, now: number): void {
  const { sessionId, apiMs, transcriptPath = '' } = input;
  const request = apiMs ?? statOf(transcriptPath)?.size ?? 0;
  const sightings = new Map(readSightings(jsonOf(pathOf(home, '-sessions'))));
  const fresh = input.planLimits.flatMap(({ used = 0, ...reading }) => {
    const key = `${sessionId} ${reading.window}`;
    const before = sightings.get(key);
    // A request that is refused takes no time, and still raises the figure.
    if (before?.request === request && used <= before.used) return [];
    sightings.delete(key);
    sightings.set(key, { request, used });
    return { ...reading, used, seenAt: before ? now : lastRequestOf(input, now) };
  });
  if (fresh.length === 0) return;
  replaceCacheFile(pathOf(home, '-sessions'), JSON.stringify([...sightings].slice(-MOST_SIGHTINGS)));

  // A reading from the future was taken before the clock stepped back.
  const kept = keptLimitsOf(home).filter(({ seenAt = 0 }) => seenAt <= now + MINUTE);
  const news = fresh.filter((reading) =>
    replaces(
      reading,
      kept.findLast(({ window }) => window === reading.window),
    ),
  );
  if (news.length === 0) return;
  const byWindow = groupBy([...kept, ...news], ({ window }) => window);
  replaceCacheFile(pathOf(home), JSON.stringify([...byWindow.values()].flatMap(recentReadings)));
}
