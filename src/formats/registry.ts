import * as z from 'zod/mini';
import { label } from '../basics/plain.ts';
import { amount, maybe, parser, text } from './schema.ts';

export type LiveStatus = 'working' | 'waiting' | 'idle';

/** A running client's `sessions/<pid>.json`. */
export interface RegistryEntry {
  readonly pid: number;
  readonly sessionId: string;
  readonly cwd?: string;
  readonly status?: LiveStatus;
  readonly waitingFor?: string;
  readonly name?: string;
  readonly version?: string;
  /** `session:@window.%pane` */
  readonly tmux?: string;
  readonly procStart?: string;
  readonly pidDomain?: string;
  readonly startedAt: number;
  readonly updatedAt: number;
}

const STATUSES = new Map<unknown, LiveStatus>([
  ['busy', 'working'],
  ['waiting', 'waiting'],
  ['idle', 'idle'],
  ['shell', 'idle'],
]);

const parseEntry = parser(() =>
  z.object({
    pid: z.int().check(z.positive()),
    sessionId: z.string(),
    cwd: text,
    status: text,
    waitingFor: text,
    name: text,
    version: text,
    tmux: text,
    procStart: maybe(z.union([z.string(), z.number()])),
    pidDomain: text,
    startedAt: amount,
    updatedAt: amount,
  }),
);

export function readRegistryEntry(raw: unknown): RegistryEntry | undefined {
  const entry = parseEntry(raw);
  if (!entry) return undefined;
  return {
    pid: entry.pid,
    sessionId: entry.sessionId,
    cwd: entry.cwd ?? undefined,
    status: STATUSES.get(entry.status),
    waitingFor: entry.waitingFor ? label(entry.waitingFor) : undefined,
    name: entry.name ? label(entry.name) : undefined,
    version: entry.version ?? undefined,
    tmux: entry.tmux ?? undefined,
    procStart: entry.procStart?.toString(),
    pidDomain: entry.pidDomain ?? undefined,
    startedAt: entry.startedAt ?? 0,
    updatedAt: entry.updatedAt ?? entry.startedAt ?? 0,
  };
}
