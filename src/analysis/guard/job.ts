// The one value that `guard`, `run` and the summary judge: a job's sessions, and what is known to be missing from them.
import type { Report } from '../report/report.ts';

export interface Job {
  /** The sessions that the job's own command ran. */
  readonly sessions: readonly Report[];
  /** The sessions of agents that were started from another agent's shell. */
  readonly startedSessions: readonly Report[];
  /** How many clients ran and left no record that could be found: the job's own, and started ones. */
  readonly missing: { readonly clients: number; readonly startedAgents: number };
  /** Its sessions are the parts of one that was sent to the background, so only the last has an outcome. */
  readonly wasHandedOver?: boolean;
  /** The rule for which `run` stopped it. */
  readonly stoppedFor?: string;
  /** Absent unless crewtop started the job. */
  readonly timing?: Timing;
}

/** In milliseconds. */
export type Timing = { readonly elapsed: number; readonly longestSilence: number };

/** What `run` learns from a job's processes, and no log can tell. */
type Sightings = Pick<Job, 'startedSessions' | 'missing'>;

const NO_SIGHTINGS: Sightings = { startedSessions: [], missing: { clients: 0, startedAgents: 0 } };

/** How many of the commands that started an agent have no session of their own among those that were found. */
function unfoundAgentsIn(callers: readonly Report[], found: readonly Report[]): number {
  const commands = callers.flatMap(({ trust }) => trust.startedAgents);
  const unclaimed = found.map(({ session }) => session.startedAt).sort((a, b) => a - b);
  // The command that ended first picks first, since the fewest sessions can be its own.
  const byEnd = commands.toSorted((a, b) => (a.endedAt ?? Infinity) - (b.endedAt ?? Infinity) || 0);
  return byEnd.filter(({ program, at, endedAt = Infinity }) => {
    const index = program === 'claude' ? unclaimed.findIndex((start) => start >= at && start <= endedAt) : -1;
    if (index !== -1) unclaimed.splice(index, 1);
    return index === -1;
  }).length;
}

export function jobOf(reports: readonly Report[], { startedSessions, missing } = NO_SIGHTINGS): Job {
  const stoppedFor = reports.find(({ session }) => session.stoppedFor)?.session.stoppedFor;
  // Where the clients printed no log, the record of the stop is alone in it, and is no session.
  const sessions = reports.filter(({ session }) => session.id !== undefined || !session.stoppedFor);
  const startedAgents = Math.max(
    missing.startedAgents,
    unfoundAgentsIn([...sessions, ...startedSessions], startedSessions),
  );
  return { sessions, startedSessions, missing: { ...missing, startedAgents }, stoppedFor };
}

export const allSessionsOf = ({ sessions, startedSessions }: Job): Report[] => [...sessions, ...startedSessions];
