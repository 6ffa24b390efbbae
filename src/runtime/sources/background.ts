// A session that is sent to the background goes on as a job, under a new id that its transcript names.
import type { Homes } from './client-home.ts';
import { fullestTranscriptOf, transcriptsOfProject } from './projects.ts';
import { type Client, liveClientOf } from './registry.ts';
import { cachedEndsOf, readTranscriptEnds } from './transcript-ends.ts';

export interface SessionInput {
  readonly kind: 'session';
  readonly id: string;
  /** The ids that it had before it was sent to the background, from the one that was asked for. */
  readonly earlierIds?: readonly string[];
}

/** The session itself, or its job if it was sent to the background and not resumed since. */
export function followToJob(sessionId: string, homes: Homes, clients: readonly Client[]): SessionInput {
  const fileOf = (id: string) => fullestTranscriptOf(homes, id);
  const earlierIds: string[] = [];
  for (let id = sessionId; ; ) {
    const file = liveClientOf(id, clients) ? undefined : fileOf(id);
    const job = file && cachedEndsOf(file).continuedIn;
    const goesOn = job && ![id, ...earlierIds].includes(job) && (liveClientOf(job, clients) || fileOf(job));
    if (!goesOn) return { kind: 'session', id, earlierIds };
    earlierIds.push(id);
    id = job;
  }
}

/** The ids that a job in this folder had before it was sent to the background, from the first. */
export function idsBefore(jobId: string, folder: string, homes: Homes): string[] {
  const file = fullestTranscriptOf(homes, jobId);
  // A job opens with copies of the earlier rows, so their transcripts were all written after its first.
  const since = file ? readTranscriptEnds(file.path).startedAt : 0;
  const transcripts = transcriptsOfProject(homes, folder, { since, most: Infinity });
  const senders = new Map(transcripts.map(({ id, continuedIn }) => [continuedIn, id]));
  const ids = [jobId];
  for (let id = senders.get(jobId); id && !ids.includes(id); id = senders.get(id)) ids.unshift(id);
  return ids.slice(0, -1);
}
