// Up to 2.1.204, a client's registry entry kept the old session's id after `/clear`. The new transcript opens with
// that command, and names no process, so its owner is worked out from the times.
import { join } from 'node:path';
import { SECOND } from '../../basics/figures.ts';
import { groupBy, maxBy } from '../../basics/lists.ts';
import { isBefore } from '../../basics/version.ts';
import type { RegistryEntry } from '../../client/records/registry.ts';
import type { ClientHome } from './client-home.ts';
import { folderName, transcriptsIn } from './projects.ts';
import { cachedEndsOf, type TranscriptEnds } from './transcript-ends.ts';

const REGISTERS_CLEAR = '2.1.205';
/** The client does not write its entry and its transcripts at the same instant. */
const SLACK = 2 * SECOND;

/** `quietSince` is the time of the last record in the client's session until then. */
function couldHaveBegun(client: RegistryEntry, quietSince: number, next: TranscriptEnds): boolean {
  // A prompt makes a client busy, which moves the time in its entry.
  const sleptThroughPrompt = client.status === 'idle' && client.updatedAt + SLACK < next.promptedAt;
  return (
    isBefore(next.version, REGISTERS_CLEAR) &&
    (client.version ?? next.version) === next.version &&
    Math.max(client.startedAt, quietSince) <= next.startedAt + SLACK &&
    !sleptThroughPrompt
  );
}

/** Gives each transcript that `/clear` began, oldest first, to the client that was active closest to it. */
function successorsIn(folder: string, clients: readonly RegistryEntry[], registered: ReadonlySet<string>) {
  const files = transcriptsIn(folder);
  const earliestStart = Math.min(...clients.map(({ startedAt }) => startedAt));
  const cleared = files
    .filter(({ id, writtenAt }) => !registered.has(id) && writtenAt >= earliestStart)
    .map((file) => ({ id: file.id, ...cachedEndsOf(file) }))
    .filter(({ followsClear }) => followsClear)
    .sort((a, b) => a.startedAt - b.startedAt);

  const successors = new Map<number, (typeof cleared)[number]>();
  const quietSince = ({ pid, sessionId }: RegistryEntry) => {
    const own = files.find(({ id }) => id === sessionId);
    return (successors.get(pid) ?? (own && cachedEndsOf(own)))?.updatedAt ?? 0;
  };
  for (const next of cleared) {
    const candidates = clients.filter((client) => couldHaveBegun(client, quietSince(client), next));
    const distance = (client: RegistryEntry) =>
      Math.min(Math.abs(client.updatedAt - next.updatedAt), next.startedAt - quietSince(client));
    const owner = maxBy(candidates, (client) => -distance(client));
    if (owner) successors.set(owner.pid, next);
  }
  return [...successors].map(([pid, { id }]) => [pid, id] as const);
}

/** By pid, the session that a live client has cleared to while its entry names an earlier one. */
export function clearedSessions(home: ClientHome, live: readonly RegistryEntry[]): Map<number, string> {
  const registered = new Set(live.map(({ sessionId }) => sessionId));
  const older = live.filter(({ cwd, version }) => cwd && (!version || isBefore(version, REGISTERS_CLEAR)));
  const byFolder = groupBy(older, ({ cwd = '' }) => join(home.projects, folderName(cwd)));
  return new Map([...byFolder].flatMap(([folder, clients]) => successorsIn(folder, clients, registered)));
}
