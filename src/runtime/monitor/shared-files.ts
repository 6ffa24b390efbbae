// Reads the edits of the live sessions that share a project, for the finding `files-shared`.
import { setImmediate as giveWay } from 'node:timers/promises';
import { type EditingSession, type SharedFiles, sharedBetween } from '../../analysis/work/shared-edits.ts';
import { EditReader } from '../sources/edit-reader.ts';
import { statOf } from '../sources/files.ts';
import { transcriptOf } from '../sources/projects.ts';
import { type Client, liveClientOf, liveSessionsOf } from '../sources/registry.ts';
import { projectOf, repositoryOf } from '../sources/repository.ts';
import { SLICE_MS } from './paces.ts';

/** By session id. Every row of a board asks about the others, so each session is read once for them all. */
const readers = new Map<string, EditReader>();

async function readEdits(sessionId: string, locate: () => string | undefined): Promise<EditReader | undefined> {
  const known = readers.get(sessionId);
  // A transcript moves when its session enters a worktree.
  const path = known && statOf(known.path) ? known.path : locate();
  if (!path) return undefined;
  const reader = known?.path === path ? known : new EditReader(path);
  readers.set(sessionId, reader);
  while (!reader.read(performance.now() + SLICE_MS)) await giveWay();
  return reader;
}

/** A session runs from the start of its process, or from the `/clear` that began it. */
const editingSessionOf = (reader: EditReader | undefined, startedAt: number, until = Infinity): EditingSession => ({
  from: Math.max(startedAt, reader?.clearedAt ?? 0),
  until,
  edits: reader?.edits ?? [],
});

const isWithin = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);

interface OwnSession {
  readonly id: string;
  readonly transcript: string;
  readonly cwd: string;
  readonly startedAt: number;
  readonly updatedAt: number;
}

export async function filesSharedBy(own: OwnSession, clients: readonly Client[]): Promise<SharedFiles[]> {
  for (const id of readers.keys()) if (id !== own.id && !liveClientOf(id, clients)) readers.delete(id);
  const others = liveSessionsOf(clients).filter(
    ({ sessionId, isForeign, startedAt }) => sessionId !== own.id && !isForeign && startedAt <= own.updatedAt,
  );
  if (others.length === 0) return [];
  const project = projectOf(own.cwd);
  const checkouts = [project, repositoryOf(own.cwd)?.checkout ?? own.cwd];
  const isNear = (other: string) => isWithin(other, project) || isWithin(project, other);
  const neighbours = others.filter(({ cwd }) => cwd && isNear(projectOf(cwd)));
  if (neighbours.length === 0) return [];

  const client = liveClientOf(own.id, clients);
  const reader = await readEdits(own.id, () => own.transcript);
  const all = client
    ? editingSessionOf(reader, client.startedAt)
    : editingSessionOf(reader, own.startedAt, own.updatedAt);
  const ours = { ...all, edits: all.edits.filter(({ path }) => checkouts.some((root) => isWithin(path, root))) };
  const shared: SharedFiles[] = [];
  for (const { sessionId, name, home, startedAt } of neighbours) {
    const theirs = await readEdits(sessionId, () => transcriptOf(home, sessionId)?.path);
    const both = sharedBetween(ours, editingSessionOf(theirs, startedAt));
    if (both) shared.push({ ...both, sessionId, name, project });
  }
  return shared;
}
