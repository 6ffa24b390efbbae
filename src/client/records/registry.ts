import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { amount, flag, maybe, parser, text } from '../parsing/schema.ts';

export type LiveStatus = 'working' | 'waiting' | 'idle';

const BY_URGENCY = ['idle', 'working', 'waiting'];

/** Highest for a session that waits for you, and lowest for one that is not live. */
export const urgencyOf = (status: string | undefined): number => BY_URGENCY.indexOf(status ?? '');

/** A running client's `sessions/<pid>.json`. */
export interface RegistryEntry {
  readonly pid: number;
  readonly sessionId: string;
  readonly cwd?: string;
  readonly status?: LiveStatus;
  readonly waitingFor?: string;
  readonly name?: ConversationText;
  readonly version?: string;
  /** `session:@window.%pane` */
  readonly tmux?: string;
  readonly procStart?: string;
  readonly pidDomain?: string;
  readonly startedAt: number;
  readonly updatedAt: number;
  /** It also moves with each new permission prompt. */
  readonly statusUpdatedAt?: number;
  /** When the person last sent a prompt. */
  readonly promptedAt?: number;
  /** Of a background job: the start of its session's id. */
  readonly jobId?: string;
  /** The job that this process has sent its session to. The rest of the entry is frozen as it was then. */
  readonly parkedJobId?: string;
  /** A process that is kept ready for the next job, and has no session yet. */
  readonly isSpare?: boolean;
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
    statusUpdatedAt: amount,
    promptedAt: amount,
    jobId: text,
    parkedJobId: text,
    spare: flag,
  }),
);

/** Undefined for a number that is no date. */
const timeOf = (at: number | null | undefined) => (at && new Date(at).getTime() > 0 ? at : undefined);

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
    startedAt: timeOf(entry.startedAt) ?? 0,
    updatedAt: timeOf(entry.updatedAt) ?? timeOf(entry.startedAt) ?? 0,
    statusUpdatedAt: timeOf(entry.statusUpdatedAt),
    promptedAt: timeOf(entry.promptedAt),
    jobId: entry.jobId ?? undefined,
    parkedJobId: entry.parkedJobId ?? undefined,
    isSpare: entry.spare ?? undefined,
  };
}
