// How often crewtop reads a session that it follows.
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { clamp } from '../../basics/lists.ts';

/** The client writes a reply as several lines in a row. */
export const GATHER_MS = 5;
/** Long reads give way this often, so that keys and the progress bar keep working. */
export const SLICE_MS = 25;

/** The gap grows quickly with the first few subagents, and slowly in a crowd: 450 ms with 20, and 670 ms with 64. */
const UPDATE_GAP = { alone: 50, perSubagent: 50, inCrowd: 350, perSubagentInCrowd: 5, longest: 700 };

/** The least time from one update to the next. Many threads write all the time, and each update costs a frame. */
export function updateGap(runningSubagents: number): number {
  const { alone, perSubagent, inCrowd, perSubagentInCrowd, longest } = UPDATE_GAP;
  return Math.min(alone + perSubagent * runningSubagents, inCrowd + perSubagentInCrowd * runningSubagents, longest);
}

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
