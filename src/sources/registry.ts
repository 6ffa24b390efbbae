import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../basics/errors.ts';
import { type RegistryEntry, readRegistryEntry } from '../formats/registry.ts';
import type { Presence } from '../session/status.ts';
import type { ClientHome } from './client-home.ts';
import { jsonOf, namesIn, textOf } from './files.ts';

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

/** `startTicks` tells the process from a later one that was given the same id. */
export function isAlive(pid: number, startTicks?: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') return false;
  }
  const stat = process.platform === 'linux' ? textOf(`/proc/${pid}/stat`) : undefined;
  if (!stat) return true;
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields[0] !== 'Z' && (!startTicks || fields[19] === startTicks);
}

/** The clients of this machine and container. The folder's other files, which hold keys, are never opened. */
export function readRegistry({ registry }: ClientHome, previous: readonly Client[] = []): Client[] {
  return namesIn(registry)
    .filter((name) => /^\d+\.json$/.test(name))
    .flatMap((name) => {
      // An entry can be caught half rewritten.
      const entry =
        readRegistryEntry(jsonOf(join(registry, name))) ?? previous.find(({ pid }) => name === `${pid}.json`);
      return entry && isOurDomain(entry.pidDomain) ? { ...entry, alive: isAlive(entry.pid, entry.procStart) } : [];
    });
}

export function presenceOf(sessionId: string, clients: readonly Client[]): Presence {
  const own = clients.filter((client) => client.sessionId === sessionId).sort((a, b) => b.updatedAt - a.updatedAt);
  const live = own.find(({ alive }) => alive);
  if (live) return { kind: 'live', status: live.status, waitingFor: live.waitingFor };
  return { kind: own.length > 0 ? 'gone' : 'unknown' };
}
