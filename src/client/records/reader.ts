import { label } from '../../basics/excerpt.ts';
import type { RecordSink } from '../parsing/scanner.ts';
import { repositoryAround } from '../worktree-paths.ts';
import { readJournal } from './background-tasks.ts';
import { RowChain } from './chain.ts';
import { Copies, inheritedFrom } from './copies.ts';
import { type Envelope, originOf, parseEnvelope } from './envelope.ts';
import { type Emit, type Event, MAIN, type Stretch, type Thread, type Total } from './events.ts';
import { FinalUsage } from './final-usage.ts';
import { readProgress } from './progress.ts';
import { initialState, type ReaderState, setFolder, setSession, setTime } from './reader-state.ts';
import { readerOf } from './readers.ts';
import { ReplyIds } from './reply-ids.ts';
import { type Depth, isPlausibleTime, markOf, type Row } from './row.ts';
import { readStderr } from './system.ts';
import { withCarriedTotal } from './totals.ts';

/** A stretch ends at the first reply that follows this many records. */
const STRETCH_RECORDS = 128;

/** The record's own type comes before its message's only in some versions, so both are looked for. */
const mayBeReply = (excerpt: string) =>
  /"(role|type)": ?"assistant"|"usage": ?\{/.test(excerpt) || !/"(role|type)": ?"(?!message")[\w-]+"/.test(excerpt);

/** What a file is known to be before it is opened. The file that the user names is told by its content. */
export interface FileRole {
  readonly path: string;
  readonly sessionId?: string;
  readonly agentId?: string;
  readonly journal?: boolean;
  /** `effects` unless it is given. */
  readonly depth?: Depth;
  /** For a subagent's file, whose first row may come after a `cd`: the folder where its session began. */
  readonly startCwd?: string;
  /** Any length gives the same report. Tests use short ones. */
  readonly stretchRecords?: number;
}

/** The start of a stretch, from which a file can be read again. */
export interface ResumePoint {
  readonly index: number;
  readonly offset: number;
  /** Absent at the start of the file. */
  readonly state?: ReaderState;
}

/** Turns the records of one file into events, in order. */
export class RecordReader implements RecordSink {
  readonly state: ReaderState;
  /** Where the stretch in hand began. */
  resumePoint: ResumePoint;
  readonly copies: Copies;
  readonly #chain: RowChain;
  readonly #role: FileRole;
  readonly #emit: Emit;
  readonly #finalUsage = new FinalUsage();
  readonly #replyIds: ReplyIds;
  #stretch: Stretch;
  #lastOffset = -1;
  #lastType = '';
  #lastTotalUsd: number | undefined;

  constructor(role: FileRole, emit: Emit, from: ResumePoint = { index: 0, offset: 0 }) {
    this.#role = role;
    this.#emit = emit;
    this.resumePoint = from;
    this.#stretch = { path: role.path, index: from.index };
    this.state = from.state ? structuredClone(from.state) : initialState(role.sessionId);
    this.copies = new Copies(this.state.copies);
    this.#replyIds = new ReplyIds(this.state.latestReplies);
    this.#chain = new RowChain(this.state.chain);
  }

  record(raw: unknown, offset: number): void {
    const envelope = parseEnvelope(raw);
    if (!envelope) return;
    const { state } = this;
    state.origin ??= originOf(envelope);
    if (!state.origin) return;
    this.#cutStretch(envelope.type, offset);
    state.seq++;
    if (this.#role.journal) {
      this.#send(readJournal(raw, this.#row(offset)));
      return;
    }

    const named = state.origin === 'log' ? envelope.session_id : envelope.sessionId;
    if (named) this.#enter(named);
    const row = this.#advance(envelope, offset);
    const events = this.#read(raw, envelope.type, row);
    if (!state.hasBegun) events.push(...this.#begin(envelope, events, row));
    const link = state.origin === 'transcript' && this.#chain.follow(envelope, events, row);
    if (link) events.push(link);
    if (state.origin === 'transcript' && !state.sessionId) return void state.held.push(...events);
    state.betweenRuns = envelope.type === 'result';
    const source = this.copies.sourceOf(envelope, row.at, events[0]?.kind === 'answer');
    this.#send(events, source);
    if (source) this.#send(inheritedFrom(events, row));
    if (envelope.timestamp || state.origin === 'log') this.#extent(row);
  }

  text(line: string, offset: number): void {
    this.#place(readStderr(line, this.#row(offset)));
  }

  damage(excerpt: string, offset: number): void {
    this.state.seq++;
    // The mark of damage says what may be lost.
    this.state.hasBegun = true;
    this.#chain.break(this.state.seq);
    this.#lastOffset = offset;
    this.#place([
      markOf(this.#row(offset), { type: 'damage', mayBeReply: mayBeReply(excerpt), cutsEnd: excerpt === '' }),
    ]);
  }

  /** No more is there for now: what was held for a next run belongs to the last one. */
  settle(): void {
    if (this.state.sessionId) this.#send(this.state.held.splice(0));
  }

  /** A cut falls before a reply and on a line of its own, so that a call, its result and its line stay together. */
  #cutStretch(type: string, offset: number): void {
    const { state, resumePoint } = this;
    const isLong = state.seq - (resumePoint.state?.seq ?? 0) >= (this.#role.stretchRecords ?? STRETCH_RECORDS);
    const isBetweenReplies = type === 'assistant' && this.#lastType === 'user' && offset > this.#lastOffset;
    if (isLong && isBetweenReplies && state.openTotals.length + state.held.length === 0) {
      this.resumePoint = { index: resumePoint.index + 1, offset, state: structuredClone(state) };
      this.#stretch = { path: this.#role.path, index: this.resumePoint.index };
    }
    this.#lastOffset = offset;
    if (type === 'assistant' || type === 'user') this.#lastType = type;
  }

  /** A log begins with `init`, and a transcript with a row that follows no other. Work before that betrays a cut. */
  #begin({ type, subtype, uuid, parentUuid }: Envelope, events: readonly Event[], row: Row): Event[] {
    const isWork = type === 'crewtop' || events.some(({ kind }) => kind === 'reply' || kind === 'answer');
    const isLog = row.origin === 'log';
    this.state.hasBegun = isWork || (isLog ? subtype === 'init' : Boolean(uuid));
    return isWork && (isLog || parentUuid) ? [markOf({ ...row, thread: MAIN }, { type: 'missing-start' })] : [];
  }

  #place(events: Event[]): void {
    if (this.state.betweenRuns) this.state.held.push(...events);
    else this.#send(events);
  }

  #enter(sessionId: string): void {
    const { state } = this;
    if (sessionId !== state.sessionId) this.#replyIds.beginSession();
    setSession(state, sessionId);
    if (state.held.length > 0) this.settle();
  }

  #advance(envelope: Envelope, offset: number): Row {
    const { state } = this;
    const stamp = envelope.timestamp ?? envelope.written_at;
    const time = stamp ? Date.parse(stamp) : 0;
    if (isPlausibleTime(time)) this.#setClock(time, envelope.type);
    if (envelope.gitBranch && envelope.gitBranch !== state.branch) state.branch = label(envelope.gitBranch);
    // A subagent's file may be read before the session's first row. Its worktree then tells where the session began.
    const { startCwd, agentId } = this.#role;
    if (envelope.cwd) setFolder(state, envelope.cwd, startCwd ?? (agentId && repositoryAround(envelope.cwd)));
    state.version = envelope.version ?? envelope.claude_code_version ?? state.version;
    return this.#row(offset, envelope);
  }

  #setClock(time: number, type: string): void {
    const { state } = this;
    // The hand-over to a background job follows the closing total, and is no more work.
    const goesOn = (time > state.latestAt && type !== 'continued-in') || type === 'user' || type === 'assistant';
    if (goesOn && state.openTotals.length > 0) {
      this.#send(state.openTotals.splice(0).map((total) => ({ ...total, until: time })));
    }
    setTime(state, time);
  }

  #row(offset: number, envelope?: Envelope): Row {
    const { origin = 'log', at, seq, startCwd, cwd, version, branch, awaited } = this.state;
    const thread = envelope ? this.#threadOf(envelope) : (this.#role.agentId ?? MAIN);
    return {
      origin,
      thread,
      id: envelope?.uuid ?? `${origin}:${thread}:${seq}`,
      at,
      seq,
      stretch: this.#stretch,
      opensThread: origin === 'transcript' && !envelope?.parentUuid,
      startCwd,
      cwd,
      workingDir: envelope?.cwd ?? cwd,
      version,
      branch,
      source: { path: this.#role.path, offset },
      depth: this.#role.depth ?? 'effects',
      awaited,
    };
  }

  #threadOf(envelope: Envelope): Thread {
    if (this.state.origin === 'log') return envelope.agent_id ?? envelope.parent_tool_use_id ?? MAIN;
    if (this.#role.agentId) return this.#role.agentId;
    if (!envelope.isSidechain) return MAIN;
    if (envelope.agentId) return envelope.agentId;
    const { sidechains } = this.state;
    const [self, parent] = [`#${envelope.uuid}`, `#${envelope.parentUuid}`];
    sidechains[self] = sidechains[parent] ?? envelope.uuid ?? 'sidechain';
    return sidechains[self];
  }

  #read(raw: unknown, type: string, row: Row): Event[] {
    if (type === 'stream_event') return this.#finalUsage.fromStreamEvent(raw, row.thread);
    if (type === 'progress') return readProgress(raw, row);
    const events: Event[] = [];
    const read = readerOf(type)(raw, row);
    for (const event of this.#replyIds.withOwnIds(row.thread, read)) {
      if (!this.#isNews(event)) continue;
      if (row.origin === 'log') this.#finalUsage.saw(event);
      events.push(event.kind === 'total' ? this.#takeTotal(event) : event);
    }
    return events;
  }

  #takeTotal(written: Total): Total {
    const total = withCarriedTotal(this.#lastTotalUsd, written);
    this.#lastTotalUsd = total.usd;
    if (total.result) this.#send(this.#finalUsage.fromResult(total.result.lastUsage));
    else this.state.openTotals.push(total);
    return total;
  }

  /** The client repeats the permission mode at every turn. */
  #isNews(event: Event): boolean {
    if (event.kind !== 'mark' || event.type !== 'mode') return true;
    if (event.thread !== MAIN || event.mode === this.state.mode) return false;
    this.state.mode = event.mode;
    return true;
  }

  #extent({ origin, thread, at, seq, cwd, version, branch }: Row): void {
    // A log gives only the main thread's folder.
    const own = origin === 'transcript' || thread === MAIN ? cwd : undefined;
    const onDisk = origin === 'transcript';
    this.#emit(origin, this.state.sessionId, {
      kind: 'extent',
      id: String(thread),
      thread,
      at,
      seq,
      lastAt: this.state.latestAt,
      onDisk,
      firstCwd: own,
      cwd: own,
      version,
      branch,
    });
  }

  #send(events: readonly Event[], sessionId = this.state.sessionId): void {
    for (const event of events) this.#emit(this.state.origin ?? 'log', sessionId, event);
  }
}
