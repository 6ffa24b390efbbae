// What the user named, and which session that means.
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { InputError } from '../../basics/errors.ts';
import { some } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import { followToJob, type SessionInput } from './background.ts';
import { type Homes, projectsOf } from './client-home.ts';
import { statOf } from './files.ts';
import { howToNameLogs } from './log-folder.ts';
import { everyTranscript, fullestTranscriptOf, transcriptOf, transcriptsOfProject } from './projects.ts';
import type { Client } from './registry.ts';
import { isSamePath, projectOf } from './repository.ts';
import { openStdin, openStream } from './streams.ts';
import { inOurWindow } from './tmux.ts';
import { readTranscriptEnds } from './transcript-ends.ts';

export type Input = (
  | SessionInput
  | { readonly kind: 'file'; readonly path: string }
  | { readonly kind: 'pipe'; readonly stream: Readable }
) & {
  /** The folder that was named, if it was found through one. */
  readonly foundIn?: string;
};

export interface FolderTarget {
  readonly kind: 'folder';
  readonly path: string;
  /** No target was given, so the tmux window counts too. */
  readonly implicit: boolean;
}

export type Target = Input | FolderTarget;

function sessionByPrefix(prefix: string, homes: Homes, clients: readonly Client[]): string | undefined {
  if (fullestTranscriptOf(homes, prefix)) return prefix;
  const recorded = everyTranscript(homes, prefix).map(({ id }) => id);
  const live = clients
    .filter(({ alive, sessionId }) => alive && sessionId.startsWith(prefix))
    .map(({ sessionId }) => sessionId);
  const ids = unique([...recorded, ...live]).sort();
  if (ids.length > 1)
    throw new InputError(
      `${prefix} is ambiguous: it matches ${ids.length} sessions (${some(ids)}). Give more of the id.`,
    );
  return ids[0];
}

export function parseTarget(name: string | undefined, homes: Homes, clients: readonly Client[]): Target {
  if (name === undefined) return { kind: 'folder', path: process.cwd(), implicit: true };
  if (name === '-') return { kind: 'pipe', stream: openStdin() };
  if (name === '') throw new InputError('the target is empty');
  const stats = statOf(name);
  if (stats?.isDirectory()) return { kind: 'folder', path: resolve(name), implicit: false };
  if (stats && !stats.isFile()) return { kind: 'pipe', stream: openStream(name, stats) };
  // What is not there yet is a log to come if it is spelt like a path, and otherwise an id.
  if (stats || /[./]/.test(name)) return { kind: 'file', path: resolve(name) };
  const id = sessionByPrefix(name, homes, clients);
  if (!id)
    throw new InputError(
      `${name} is no file, and no session in ${some(projectsOf(homes))} has an id that starts with it`,
    );
  return followToJob(id, homes, clients);
}

/** The live clients that a folder target could mean, the likeliest first. */
export function clientsFor({ path, implicit }: FolderTarget, clients: readonly Client[]): Client[] {
  const live = clients.filter(({ alive }) => alive);
  const beside = implicit ? inOurWindow(live) : [];
  const project = projectOf(path);
  const found = beside.length > 0 ? beside : live.filter(({ cwd }) => cwd && isSamePath(projectOf(cwd), project));
  if (found.length < 2) return found;
  const activeAt = (client: Client) => {
    const file = transcriptOf(client.home, client.sessionId);
    return Math.max(client.updatedAt, file ? readTranscriptEnds(file.path, file.size).updatedAt : 0);
  };
  return found
    .map((client) => ({ client, at: activeAt(client) }))
    .sort((a, b) => b.at - a.at)
    .map(({ client }) => client);
}

/** A folder in which no session has run. */
export class NoSession extends InputError {
  constructor(folder: FolderTarget, homes: Homes) {
    const logs = howToNameLogs(folder.path);
    super(`no Claude Code session found for ${folder.path} in ${some(projectsOf(homes))}${logs ? `. ${logs}` : ''}`);
  }
}

/** What a target means at this moment. With `unambiguous`, it refuses to choose between several live sessions. */
export function inputOf(
  named: string | undefined | Target,
  homes: Homes,
  clients: readonly Client[],
  unambiguous = false,
): Input {
  const target = typeof named === 'object' ? named : parseTarget(named, homes, clients);
  if (target.kind !== 'folder') return target;
  const live = unique(clientsFor(target, clients).map(({ sessionId }) => sessionId));
  if (unambiguous && live.length > 1) {
    throw new InputError(`${target.path} has several live sessions (${some(live)}). Name one by its id.`);
  }
  if (live[0]) return { kind: 'session', id: live[0], foundIn: target.path };
  const [newest] = transcriptsOfProject(homes, target.path, { thorough: true });
  if (!newest) throw new NoSession(target, homes);
  const input: Input = newest.continuedIn
    ? followToJob(newest.id, homes, clients)
    : { kind: 'file', path: newest.path };
  return { ...input, foundIn: target.path };
}
