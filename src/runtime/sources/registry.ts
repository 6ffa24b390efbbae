import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Presence } from '../../analysis/session/status.ts';
import { attempt } from '../../basics/errors.ts';
import { type RegistryEntry, readRegistryEntry, urgencyOf } from '../../client/records/registry.ts';
import { clearedSessions } from './cleared.ts';
import type { ClientHome } from './client-home.ts';
import { jsonOf, namesIn, textOf } from './files.ts';
import { isAlive } from './processes.ts';

export interface Client extends RegistryEntry {
  readonly alive: boolean;
}

let ownDomain: string | undefined;

function isOurDomain(domain: string | undefined): boolean {
  if (!domain) return true;
  if (process.platform !== 'linux') return domain.startsWith(process.platform);
  ownDomain ??= `linux:${textOf('/etc/machine-id')?.trim() ?? ''}:${attempt(() => readlinkSync('/proc/self/ns/pid'))}`;
  return domain === ownDomain;
}

/** Of several clients on one session, the first in this order speaks for it: one that waits must not be hidden. */
const byPrecedence = (a: Client, b: Client): number =>
  Number(b.alive) - Number(a.alive) || urgencyOf(b.status) - urgencyOf(a.status) || b.updatedAt - a.updatedAt;

/**
 * The clients of this machine and container in order of precedence, each with the session that it is really in.
 * The folder's other files, which hold keys, are never opened.
 */
export function readRegistry(home: ClientHome, previous: readonly Client[] = []): Client[] {
  const clients = namesIn(home.registry)
    .filter((name) => /^\d+\.json$/.test(name))
    .flatMap((name) => {
      // An entry can be caught half rewritten.
      const entry =
        readRegistryEntry(jsonOf(join(home.registry, name))) ?? previous.find(({ pid }) => name === `${pid}.json`);
      return entry && isOurDomain(entry.pidDomain) ? { ...entry, alive: isAlive(entry.pid, entry.procStart) } : [];
    });
  const cleared = clearedSessions(
    home,
    clients.filter(({ alive }) => alive),
  );
  return clients
    .map((client) => ({ ...client, sessionId: cleared.get(client.pid) ?? client.sessionId }))
    .sort(byPrecedence);
}

export function presenceOf(sessionId: string, clients: readonly Client[]): Presence {
  const client = clients.find((one) => one.sessionId === sessionId);
  if (!client?.alive) return { kind: client ? 'gone' : 'unknown' };
  return { kind: 'live', status: client.status, waitingFor: client.waitingFor, since: client.statusUpdatedAt };
}

/** A client for each other session that waits for you. They go by the length of their wait, from this session on. */
export function waitingBeside(sessionId: string | undefined, clients: readonly Client[]): Client[] {
  const since = ({ statusUpdatedAt, updatedAt }: Client) => statusUpdatedAt ?? updatedAt;
  const waiting = clients.filter(({ alive, status }) => alive && status === 'waiting');
  const queue = waiting
    .filter((client) => client === waiting.find((other) => other.sessionId === client.sessionId))
    .sort((a, b) => since(a) - since(b) || a.pid - b.pid);
  const place = queue.findIndex((client) => client.sessionId === sessionId);
  return [...queue.slice(place + 1), ...queue.slice(0, Math.max(place, 0))];
}
