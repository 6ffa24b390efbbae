import * as z from 'zod/mini';
import { type Emit, type Event, MAIN, type Origin, type Thread, type Total } from '../events.ts';
import type { RecordSink } from '../scanner.ts';
import { flag, type Parsed, recordParser, text } from '../schema.ts';
import { readAssistant } from './assistant.ts';
import { readAttachment, readPermissionMode, readQueue, readTitle } from './attachments.ts';
import { FinalUsage } from './final-usage.ts';
import { markOf, type Row, type RowReader } from './row.ts';
import { readRateLimit, readStderr, readSystem } from './system.ts';
import { readJournal } from './tasks.ts';
import { readCostState, readResult } from './totals.ts';
import { readUser } from './user.ts';

const READERS = new Map<string, RowReader>([
  ['assistant', readAssistant],
  ['user', readUser],
  ['system', readSystem],
  ['result', readResult],
  ['cost-state', readCostState],
  ['attachment', readAttachment],
  ['queue-operation', readQueue],
  ['permission-mode', readPermissionMode],
  ['rate_limit_event', readRateLimit],
  ['ai-title', readTitle],
  ['custom-title', readTitle],
  ['summary', readTitle],
]);

/** Whether records of this type are read for more than their time and session. */
export const isRead = (type: string): boolean => READERS.has(type) || type === 'stream_event';

const parseEnvelope = recordParser(() =>
  z.object({
    type: z.string(),
    subtype: text,
    uuid: text,
    parentUuid: text,
    leafUuid: text,
    timestamp: text,
    written_at: text,
    sessionId: text,
    session_id: text,
    requestSessionId: text,
    isSidechain: flag,
    agentId: text,
    agent_id: text,
    parent_tool_use_id: text,
    cwd: text,
    version: text,
    claude_code_version: text,
  }),
);
type Envelope = Parsed<typeof parseEnvelope>;

const parseBilled = recordParser(() => z.object({ message: z.object({ usage: z.object({}) }) }));

/** A record of an unknown type that carries token counts is a reply under a new name. */
const readUnknown: RowReader = (raw, row) =>
  'message' in (raw as object) && parseBilled(raw) ? [markOf(row, { type: 'misfit', version: row.version })] : [];

function originOf({ type, subtype, sessionId, session_id, leafUuid }: Envelope): Origin | undefined {
  if (sessionId || (type === 'summary' && leafUuid)) return 'transcript';
  return session_id || (type === 'result' && subtype) || subtype === 'init' ? 'log' : undefined;
}

/** A `cd` into one of the project's folders does not move the session. Entering a worktree does. */
const isSubfolder = (path: string, parent: string | undefined) =>
  parent !== undefined && path.startsWith(`${parent}/`) && !path.includes('/.claude/worktrees/', parent.length);

/** What a file is known to be before it is opened. The file that the user names is told by its content. */
export interface FileRole {
  readonly path: string;
  readonly sessionId?: string;
  readonly agentId?: string;
  readonly journal?: boolean;
}

/** All that one record needs to know of those before it. Plain data, so that reading can resume from a checkpoint. */
export interface ReaderState {
  origin?: Origin;
  sessionId: string;
  seq: number;
  at: number;
  latestAt: number;
  cwd?: string;
  version?: string;
  mode?: string;
  /** Totals that await the next timed record. */
  openTotals: Total[];
  /** Events that await the next record to learn their session. */
  held: Event[];
  betweenRuns: boolean;
  /** Client 1.0 writes subagents inline and unnamed: each row's uuid, to that of its chain's first row. */
  chains: Record<string, Thread>;
}

/** Turns the records of one file into events, in order. */
export class RecordReader implements RecordSink {
  readonly state: ReaderState;
  readonly #role: FileRole;
  readonly #emit: Emit;
  readonly #finalUsage = new FinalUsage();

  constructor(role: FileRole, emit: Emit, state?: ReaderState) {
    this.#role = role;
    this.#emit = emit;
    const sessionId = role.sessionId ?? '';
    this.state = state ?? {
      origin: sessionId ? 'transcript' : undefined,
      sessionId,
      seq: 0,
      at: 0,
      latestAt: 0,
      openTotals: [],
      held: [],
      betweenRuns: !sessionId,
      chains: {},
    };
  }

  record(raw: unknown, offset: number): void {
    const envelope = parseEnvelope(raw);
    if (!envelope) return;
    const { state } = this;
    state.origin ??= originOf(envelope);
    if (!state.origin) return;
    state.seq++;
    if (this.#role.journal) {
      this.#send(readJournal(raw, this.#row(offset)));
      return;
    }

    const named = state.origin === 'log' ? envelope.session_id : envelope.sessionId;
    if (named) this.#enter(named);
    const row = this.#advance(envelope, offset);
    const events = this.#read(raw, envelope.type, row);
    if (state.origin === 'transcript' && !state.sessionId) return void state.held.push(...events);
    state.betweenRuns = envelope.type === 'result';
    this.#send(events, envelope.requestSessionId ?? undefined);
    if (envelope.timestamp || state.origin === 'log') this.#extent(row);
  }

  text(line: string, offset: number): void {
    this.#place(readStderr(line, this.#row(offset)));
  }

  damage(excerpt: string, offset: number): void {
    this.state.seq++;
    const mayBeReply = /"(role|type)": ?"assistant"|"usage": ?\{/.test(excerpt);
    this.#place([markOf(this.#row(offset), { type: 'damage', mayBeReply })]);
  }

  /** No more is there for now: what was held for a next run belongs to the last one. */
  settle(): void {
    if (this.state.sessionId) this.#send(this.state.held.splice(0));
  }

  #place(events: Event[]): void {
    if (this.state.betweenRuns) this.state.held.push(...events);
    else this.#send(events);
  }

  #enter(sessionId: string): void {
    const { state } = this;
    if (state.origin === 'log' && sessionId !== state.sessionId) Object.assign(state, { at: 0, mode: undefined });
    state.sessionId = sessionId;
    if (state.held.length > 0) this.settle();
  }

  #advance(envelope: Envelope, offset: number): Row {
    const { state } = this;
    const stamp = envelope.timestamp ?? envelope.written_at;
    const time = stamp ? Date.parse(stamp) : 0;
    // A log is in order of writing, but its times come from several threads.
    if (time > 0) state.at = state.origin === 'log' ? Math.max(state.at, time) : time;
    if (time > state.latestAt) {
      state.latestAt = time;
      if (state.openTotals.length > 0)
        this.#send(state.openTotals.splice(0).map((total) => ({ ...total, until: time })));
    }
    if (envelope.cwd && envelope.cwd !== state.cwd && !isSubfolder(envelope.cwd, state.cwd)) state.cwd = envelope.cwd;
    state.version = envelope.version ?? envelope.claude_code_version ?? state.version;
    return this.#row(offset, envelope);
  }

  #row(offset: number, envelope?: Envelope): Row {
    const { origin = 'log', at, seq, cwd, version } = this.state;
    const thread = envelope ? this.#threadOf(envelope) : (this.#role.agentId ?? MAIN);
    const id = envelope?.uuid ?? `${origin}:${thread}:${seq}`;
    const opensThread = origin === 'transcript' && !envelope?.parentUuid;
    return { origin, thread, id, at, seq, opensThread, cwd, version, source: { path: this.#role.path, offset } };
  }

  #threadOf(envelope: Envelope): Thread {
    if (this.state.origin === 'log') return envelope.agent_id ?? envelope.parent_tool_use_id ?? MAIN;
    if (this.#role.agentId) return this.#role.agentId;
    if (!envelope.isSidechain) return MAIN;
    if (envelope.agentId) return envelope.agentId;
    const { chains } = this.state;
    const [self, parent] = [`#${envelope.uuid}`, `#${envelope.parentUuid}`];
    chains[self] = chains[parent] ?? envelope.uuid ?? 'sidechain';
    return chains[self];
  }

  #read(raw: unknown, type: string, row: Row): Event[] {
    if (type === 'stream_event') return this.#finalUsage.fromStreamEvent(raw, row.thread);
    const events = (READERS.get(type) ?? readUnknown)(raw, row).filter((event) => this.#isNews(event));
    for (const event of events) {
      if (row.origin === 'log') this.#finalUsage.saw(event);
      if (event.kind !== 'total') continue;
      if (event.result) this.#send(this.#finalUsage.fromResult(event.result.lastUsage));
      else this.state.openTotals.push(event);
    }
    return events;
  }

  /** The client repeats the permission mode at every turn. */
  #isNews(event: Event): boolean {
    if (event.kind !== 'mark' || event.type !== 'mode') return true;
    if (event.thread !== MAIN || event.mode === this.state.mode) return false;
    this.state.mode = event.mode;
    return true;
  }

  #extent({ origin, thread, at, seq, cwd, version }: Row): void {
    // A log gives only the main thread's folder.
    const own = origin === 'transcript' || thread === MAIN ? cwd : undefined;
    const onDisk = origin === 'transcript';
    this.#emit(origin, this.state.sessionId, {
      kind: 'extent',
      id: thread,
      thread,
      at,
      seq,
      lastAt: at,
      onDisk,
      firstCwd: own,
      cwd: own,
      version,
    });
  }

  #send(events: readonly Event[], sessionId = this.state.sessionId): void {
    for (const event of events) this.#emit(this.state.origin ?? 'log', sessionId, event);
  }
}
