// A finished run as something to play: a length, and for each position the report as it stood then.

import { buildReport, type ReportOptions } from '../../analysis/report/build-report.ts';
import type { Report } from '../../analysis/report/report.ts';
import { Playback } from '../../analysis/session/playback.ts';
import type { Surroundings } from '../../analysis/session/run.ts';
import type { Evidence } from '../../analysis/session/session-facts.ts';
import type { Presence } from '../../analysis/session/status.ts';
import { SECOND } from '../../basics/figures.ts';
import { foldTime } from '../../basics/folded-time.ts';
import { countWhile, unique } from '../../basics/lists.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { eventTimesOf } from './replay-events.ts';

export interface RecordedMoment {
  /** The time on the run's own clock. */
  readonly now: number;
  /** The same object for as long as nothing new is known. */
  readonly report: Report;
  readonly caption?: string;
}

export interface Recording {
  /** In milliseconds of playing time. */
  readonly length: number;
  readonly longestCaption?: string;
  frameAt(position: number): RecordedMoment;
  /** Where each event first shows, ascending. */
  eventPositions(): readonly number[];
}

/** The project as it was from one moment on. */
export interface Snapshot {
  readonly at: number;
  readonly workspace: Workspace;
  /** Recorded for a session in the client's interface, since no transcript says when it waits. */
  readonly presence?: Presence;
}

interface RecordedRun {
  readonly evidence: Evidence;
  /** As they are once the run is over. */
  readonly surroundings: Surroundings;
  /** In order. Without any, the project is as `surroundings` has it throughout, and its worktrees are not known. */
  readonly snapshots?: readonly Snapshot[];
}

const IDLE_AFTER = 10 * SECOND;
const FOLDED_GAP = 3 * SECOND;
/** Keeps a position from rounding to just before its moment. */
const ROUNDING_MS = 0.01;

/** The last of the ascending moments that has come by `time`. */
const latestBy = (moments: readonly number[], time: number): number =>
  moments[Math.max(0, countWhile(moments, (moment) => moment <= time) - 1)] ?? 0;

export function recordingOf({ evidence, surroundings, snapshots }: RecordedRun, options: ReportOptions): Recording {
  const playback = new Playback(evidence);
  const start = playback.moments[0] ?? 0;
  const end = Math.max(playback.moments.at(-1) ?? 0, snapshots?.findLast(({ presence }) => presence)?.at ?? 0);
  const changes = (snapshots ?? []).map(({ at }) => at).filter((at) => at > start && at <= end);
  const moments = [...playback.moments, ...changes].sort((a, b) => a - b);
  const time = foldTime(moments, IDLE_AFTER, () => FOLDED_GAP);
  const clockAt = (moment: number) => (playback.isTimed ? moment : (surroundings.writtenAt ?? surroundings.now));

  function reportAt(moment: number): Report {
    const now = clockAt(Math.min(moment, end));
    const { workspace, presence } = snapshots?.findLast(({ at }, index) => at <= moment || index === 0) ?? {};
    const around = { ...surroundings, workspace: workspace ?? surroundings.workspace };
    // Only today's clock and today's processes can tell whether a run that stops short was lost.
    const report =
      moment === Infinity && !presence
        ? buildReport(evidence, around, options)
        : buildReport(
            playback.evidenceAt(moment),
            { ...around, now, presence: presence ?? { kind: 'live' }, client: undefined },
            options,
          );
    return { ...report, now, worktreesUnknown: snapshots ? report.worktreesUnknown : 'a replay does not consult git' };
  }

  /** Records without times cannot be matched to their moments, so there every moment counts. */
  function findEvents(): number[] {
    const waits = (snapshots ?? []).filter(({ presence }) => presence).map(({ at }) => at);
    const times = playback.isTimed ? [...eventTimesOf(reportAt(Infinity)), ...waits] : moments;
    const shownFrom = (at: number) => moments[countWhile(moments, (moment) => moment < at)] ?? end;
    const positions = unique(times.map(shownFrom)).map((moment) => time.positionOf(moment) + ROUNDING_MS);
    return positions.filter((position) => position > ROUNDING_MS && position < time.length).sort((a, b) => a - b);
  }

  let events: number[] | undefined;
  let built: { moment: number; report: Report } | undefined;
  return {
    length: time.length,
    eventPositions() {
      events ??= findEvents();
      return events;
    },
    frameAt(position) {
      const at = time.timeAt(position);
      const moment = position >= time.length ? Infinity : latestBy(moments, at);
      if (built?.moment !== moment) built = { moment, report: reportAt(moment) };
      return { now: clockAt(at), report: built.report };
    },
  };
}
