// The client's `sessions/` folder: one entry for each running client. Its other files hold keys, and are never opened.
import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Presence } from '../../analysis/session/status.ts';
import { attempt } from '../../basics/errors.ts';
import { DAY } from '../../basics/figures.ts';
import { type RegistryEntry, readRegistryEntry, urgencyOf } from '../../client/records/registry.ts';
import { clearedSessions } from './cleared.ts';
import { type ClientHome, everyHome, type Homes } from './client-home.ts';
import { jsonOf, namesIn, textOf } from './files.ts';
import { isAlive } from './processes.ts';
import { hasRecordAfter } from './projects.ts';

export interface Client extends RegistryEntry {
  readonly home: ClientHome;
  /** Its entry's file, which stands for its process: ids repeat between containers. */
  readonly entryPath: string;
  readonly alive: boolean;
  /** It runs in another container or machine, so its `pid` means nothing here. */
  readonly isForeign?: boolean;
  /** For a background job: the process that sent it there, and now shows it in a terminal. */
  readonly terminalPid?: number;
}

let ownDomain: string | undefined;

function isOurDomain(domain: string | undefined): boolean {
  if (!domain) return true;
  if (process.platform !== 'linux') return domain.startsWith(process.platform);
  ownDomain ??= `linux:${textOf('/etc/machine-id')?.trim() ?? ''}:${attempt(() => readlinkSync('/proc/self/ns/pid'))}`;
  return domain === ownDomain;
}

const statusSinceOf = ({ statusUpdatedAt, updatedAt }: RegistryEntry): number => statusUpdatedAt ?? updatedAt;

/** Nobody here can ask whether such a process lives. Only its wait is believed, since no record would show one. */
function waitsElsewhere(entry: RegistryEntry, home: ClientHome): boolean {
  const since = statusSinceOf(entry);
  return entry.status === 'waiting' && Date.now() - since < DAY && !hasRecordAfter(home, entry.sessionId, since);
}

function clientAt(entryPath: string, home: ClientHome, previous: readonly Client[]): Client | [] {
  // An entry can be caught half rewritten.
  const entry = readRegistryEntry(jsonOf(entryPath)) ?? previous.find((client) => client.entryPath === entryPath);
  if (!entry || entry.isSpare) return [];
  if (isOurDomain(entry.pidDomain)) return { ...entry, home, entryPath, alive: isAlive(entry.pid, entry.procStart) };
  return waitsElsewhere(entry, home)
    ? { ...entry, home, entryPath, tmux: undefined, isForeign: true, alive: true }
    : [];
}

/** A process that sent its session to the background keeps a frozen entry. All that it gives its job is a terminal. */
function withoutParked(clients: readonly Client[]): Client[] {
  return clients
    .filter(({ parkedJobId }) => !parkedJobId)
    .map((client) => {
      const parked = clients.find(({ alive, parkedJobId }) => alive && parkedJobId && parkedJobId === client.jobId);
      return parked ? { ...client, tmux: parked.tmux, terminalPid: parked.pid } : client;
    });
}

/** Of several clients on one session, the first in this order speaks for it: one that waits must not be hidden. */
const byPrecedence = (a: Client, b: Client): number =>
  Number(b.alive) - Number(a.alive) || urgencyOf(b.status) - urgencyOf(a.status) || b.updatedAt - a.updatedAt;

/** One home's clients in order of precedence, each with the session that it is really in. */
export function readRegistry(home: ClientHome, previous: readonly Client[] = []): Client[] {
  const names = namesIn(home.registry).filter((name) => /^\d+\.json$/.test(name));
  const clients = withoutParked(names.flatMap((name) => clientAt(join(home.registry, name), home, previous)));
  const cleared = clearedSessions(
    home,
    clients.filter(({ alive }) => alive),
  );
  return clients
    .map((client) => ({ ...client, sessionId: cleared.get(client.pid) ?? client.sessionId }))
    .sort(byPrecedence);
}

/** The same, over all homes. */
export const clientsIn = (homes: Homes, previous?: readonly Client[]): Client[] =>
  everyHome(homes)
    .flatMap((home) => readRegistry(home, previous))
    .sort(byPrecedence);

/** The client that speaks for each live session. */
export const liveSessionsOf = (clients: readonly Client[]): Client[] =>
  clients.filter((client) => client.alive && client === liveClientOf(client.sessionId, clients));

export const liveClientOf = (sessionId: string, clients: readonly Client[]): Client | undefined =>
  clients.find((client) => client.alive && client.sessionId === sessionId);

export function presenceOf(sessionId: string, clients: readonly Client[]): Presence {
  const client = clients.find((one) => one.sessionId === sessionId);
  if (!client?.alive) return { kind: client ? 'gone' : 'unknown' };
  return { kind: 'live', status: client.status, waitingFor: client.waitingFor, since: client.statusUpdatedAt };
}

/** A client for each other session that waits for you. They go by the length of their wait, from this session on. */
export function waitingBeside(sessionId: string | undefined, clients: readonly Client[]): Client[] {
  const queue = liveSessionsOf(clients)
    .filter(({ status }) => status === 'waiting')
    .sort((a, b) => statusSinceOf(a) - statusSinceOf(b) || a.pid - b.pid);
  const place = queue.findIndex((client) => client.sessionId === sessionId);
  return [...queue.slice(place + 1), ...queue.slice(0, Math.max(place, 0))];
}
