// A clock on which long idle gaps take little room.
import { clamp, countWhile, sum } from './lists.ts';

export interface IdleGap {
  readonly from: number;
  readonly to: number;
}

export interface FoldedTime {
  readonly start: number;
  readonly end: number;
  readonly length: number;
  readonly gaps: readonly IdleGap[];
  /** From 0 to `length`. */
  positionOf(at: number): number;
  timeAt(position: number): number;
}

/** Reads a value off the straight lines between pairs of points. Both lists ascend. */
function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  const high = clamp(
    countWhile(from, (x) => x <= value),
    1,
    from.length - 1,
  );
  const x0 = from[high - 1] ?? 0;
  const x1 = from[high] ?? 0;
  const y0 = to[high - 1] ?? 0;
  const y1 = to[high] ?? 0;
  return value >= x1 ? y1 : y0 + (y1 - y0) * clamp((value - x0) / (x1 - x0), 0, 1);
}

/** The length that each gap keeps, from the time outside the gaps and their number. */
type RoomFor = (busy: number, gaps: number) => number;

/** Folds every stretch longer than `idleAfter` in which there is no moment. */
export function foldTime(moments: readonly number[], idleAfter: number, roomFor: RoomFor): FoldedTime {
  const sorted = Float64Array.from(moments).sort();
  const [start = 0, end = 0] = [sorted[0], sorted.at(-1)];
  const gaps: IdleGap[] = [];
  let previous = start;
  for (const at of sorted) {
    if (at - previous > idleAfter) gaps.push({ from: previous, to: at });
    previous = at;
  }
  return foldGaps(start, end, gaps, roomFor);
}

/** `gaps` are in the order of time. */
export function foldGaps(start: number, end: number, gaps: readonly IdleGap[], roomFor: RoomFor): FoldedTime {
  const room = roomFor(end - start - sum(gaps, ({ from, to }) => to - from), gaps.length);
  const times = [start, ...gaps.flatMap(({ from, to }) => [from, to]), end];
  const positions = [0];
  for (let index = 1; index < times.length; index++) {
    const span = (times[index] ?? 0) - (times[index - 1] ?? 0);
    positions.push((positions.at(-1) ?? 0) + (index % 2 === 0 ? Math.min(span, room) : span));
  }
  return {
    start,
    end,
    length: positions.at(-1) ?? 0,
    gaps,
    positionOf: (at) => interpolate(times, positions, at),
    timeAt: (position) => interpolate(positions, times, position),
  };
}
