// How often crewtop reads a session that it follows.
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { clamp } from '../../basics/lists.ts';

/** The client writes a reply as several lines in a row. */
export const GATHER_MS = 5;
/** Long reads give way this often, so that keys and the progress bar keep working. */
export const SLICE_MS = 25;

const UPDATE_GAP = { perThread: 50, longest: 400 };

/** The least time from one update to the next. Many threads write all the time, and each update costs a frame. */
export const updateGap = (runningSubagents: number): number =>
  Math.min(UPDATE_GAP.perThread * (1 + runningSubagents), UPDATE_GAP.longest);

/**
 * A poll finds what no watch can, such as a dead process or a new folder. A sweep is a poll that also looks at every
 * subagent's file, in case an event was lost, and so is spaced out to stay within `sweepShare` of one core.
 */
export const PACES = {
  unwatched: { poll: 200, sweepShare: 0.03, longestSweepGap: 5 * SECOND },
  active: { poll: 500, sweepShare: 0.002, longestSweepGap: MINUTE },
  resting: { poll: SECOND, sweepShare: 0.0005, longestSweepGap: MINUTE },
};
export type Pace = (typeof PACES)[keyof typeof PACES];

export const sweepGap = ({ poll, sweepShare, longestSweepGap }: Pace, costMs: number): number =>
  clamp(costMs / sweepShare, poll, longestSweepGap);
