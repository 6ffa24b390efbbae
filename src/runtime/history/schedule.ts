// When the screen next updates the store.
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { stampAt } from '../sources/files.ts';
import { midnightOf } from './calendar.ts';

export interface LastUpdate {
  /** The midnight that began its day. */
  readonly day: number;
  readonly tookMs: number;
  /** Where most changes to today's spending would show, each with the stamp that it had. */
  readonly watched: ReadonlyMap<string, string | undefined>;
}

/** How often `isUpdateDue` should be asked. */
export const LOOK_EVERY = 15 * SECOND;
/** While other sessions are busy, updates are spaced so that they take this share of a core. */
const CPU_SHARE = 0.005;
/** For changes that no watched path shows, such as an old session's resume. */
const LONGEST_PAUSE = 10 * MINUTE;

export function isUpdateDue({ day, tookMs, watched }: LastUpdate, elapsedMs: number, now: number): boolean {
  if (elapsedMs >= LONGEST_PAUSE || midnightOf(now) !== day) return true;
  return elapsedMs >= tookMs / CPU_SHARE && [...watched].some(([path, stamp]) => stampAt(path) !== stamp);
}
