// When the screen next updates the store.
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { statOf } from '../sources/files.ts';
import { midnightOf } from './calendar.ts';

export interface LastUpdate {
  readonly at: number;
  readonly tookMs: number;
  readonly watchedPaths: readonly string[];
}

/** How often `isUpdateDue` should be asked. */
export const LOOK_EVERY = 15 * SECOND;
/** While other sessions are busy, updates are spaced so that they take this share of a core. */
const CPU_SHARE = 0.005;
/** For changes that no watched path shows, such as an old session's resume. */
const LONGEST_PAUSE = 10 * MINUTE;

export function isUpdateDue({ at, tookMs, watchedPaths }: LastUpdate, now: number): boolean {
  if (now - at >= LONGEST_PAUSE || midnightOf(now) !== midnightOf(at)) return true;
  return now - at >= tookMs / CPU_SHARE && watchedPaths.some((path) => (statOf(path)?.mtimeMs ?? 0) >= at);
}
