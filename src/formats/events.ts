// What the client's records come to, in crewtop's own terms. Nothing outside `formats/` sees a raw record.
import type { Terms } from '../models/prices.ts';
import type { Tokens } from '../models/tokens.ts';

/** A transcript is the client's own file on disk; a log is what a headless run printed. */
export type Origin = 'transcript' | 'log';

/** `MAIN`, a subagent's id, or whatever stands for it in an older layout. */
export type Thread = string;
export const MAIN: Thread = '';

export interface Place {
  /** Epoch milliseconds, or 0 where the file gives no time. */
  readonly at: number;
  /** The record's number in its file, which orders records of equal time. */
  readonly seq: number;
}

interface Fact<Kind extends string> extends Place {
  readonly kind: Kind;
  /** Two events of one kind and id are the same fact, seen twice. */
  readonly id: string;
  readonly thread: Thread;
}

export interface Pass {
  readonly by: 'executor' | 'advisor' | 'compaction';
  readonly model?: string;
  readonly tokens: Tokens;
}

export interface Usage {
  /** The executor's passes, added up. */
  readonly tokens: Tokens;
  /** Present only where the API made more than one pass. */
  readonly passes?: readonly Pass[];
  readonly terms?: Terms;
  readonly webSearches?: number;
  /** Where `tokens` adds up several replies, the prompt of one of them, which picks their price tier. */
  readonly typicalPrompt?: number;
}

export interface Reply extends Fact<'reply'> {
  readonly model: string;
  readonly requestedModel?: string;
  readonly usage: Usage;
  /** Why it stopped. Without this, `usage` is a placeholder from the start of the reply. */
  readonly stop?: string;
  readonly usesTool: boolean;
  readonly bySkill?: boolean;
  readonly endedAt: number;
}

export interface Launch {
  readonly type?: string;
  readonly description?: string;
  readonly model?: string;
  readonly name?: string;
  readonly isolated?: boolean;
  readonly briefHash: number;
}

export interface Call extends Fact<'call'> {
  readonly tool: string;
  readonly summary: string;
  readonly launch?: Launch;
  /** The file that it changes, relative to the working folder. Absent for a file outside that folder. */
  readonly edits?: string;
  /** What it does with uncommitted work. */
  readonly git?: 'commit' | 'stash';
}

export interface Answer extends Fact<'answer'> {
  readonly outcome: 'done' | 'launched' | 'failed' | 'interrupted';
  readonly wakes?: string;
  readonly workflow?: { readonly taskId: string; readonly runId: string };
}

export type DenialCause =
  'no-rule' | 'deny-rule' | 'ask-rule' | 'mode' | 'hook' | 'classifier' | 'person' | 'path' | 'unknown';

export interface Refusal extends Fact<'refusal'> {
  readonly cause: DenialCause;
  /** Several records describe one denial; the most detailed of them wins. */
  readonly detail: number;
  readonly tool?: string;
  readonly summary?: string;
}

export interface Consult extends Fact<'consult'> {
  readonly replyId: string;
}

export interface Advice extends Fact<'advice'> {
  readonly replyId: string;
  readonly outcome: 'encrypted' | 'readable' | 'error';
  readonly error?: string;
  /** Where the text can be read again: it is never kept. */
  readonly source: Source;
}

export interface Source {
  readonly path: string;
  readonly offset: number;
}

/** What one record says about a subagent. No single record says everything. */
export interface AgentNote extends Fact<'note'> {
  readonly agentId: string;
  /** The kind of record: its meta file, a log's task record, or its launch's result. */
  readonly witness: 'meta' | 'task' | 'result';
  readonly callId?: string;
  readonly parentId?: string;
  readonly type?: string;
  readonly description?: string;
  readonly namedModel?: string;
  readonly resolvedModel?: string;
  readonly background?: boolean;
  readonly isolated?: boolean;
  readonly worktreePath?: string;
  readonly workflow?: string;
  readonly finished?: boolean;
}

export type AgentState = 'running' | 'completed' | 'failed' | 'stopped';

/** A task started, woke or finished. It may be a shell task or a workflow, which are no subagents. */
export interface Signal extends Fact<'signal'> {
  readonly taskId: string;
  readonly state: AgentState;
}

export interface Bill {
  readonly model: string;
  readonly usd: number;
  readonly tokens: Tokens;
  readonly contextWindow?: number;
}

/** The client's own running total: a `result` or a `cost-state`. */
export interface Total extends Fact<'total'> {
  readonly usd: number;
  readonly bills: readonly Bill[];
  /** When the next timed record was written. Replies before then are in the total. */
  readonly until?: number;
  readonly result?: TurnResult;
}

export interface TurnResult {
  readonly error?: string;
  /** The main loop's own tokens in this turn. */
  readonly mainTokens?: Tokens;
  readonly terms?: Terms;
  /** The final usage of the turn's last reply. */
  readonly lastUsage?: Usage;
  readonly sinceLast?: readonly Bill[];
  readonly listsDenials: boolean;
}

/** The extent of a thread, from every record in it. */
export interface Extent extends Fact<'extent'> {
  readonly lastAt: number;
  readonly onDisk: boolean;
  readonly firstCwd?: string;
  readonly cwd?: string;
  readonly version?: string;
}

export type MarkDetail =
  | { type: 'prompt'; text: string; automatic: boolean }
  | { type: 'brief'; hash: number; warmUp: boolean }
  | { type: 'command'; name: string }
  | { type: 'interrupt' | 'turn-end' | 'project-rule-applied' }
  | { type: 'failure'; text: string }
  | { type: 'limit'; text: string; resetsAt?: number }
  | { type: 'plan-limit'; window: string; used?: number; resetsAt?: number }
  | { type: 'retry'; text: string }
  | { type: 'request'; model: string; opensTurn: boolean }
  | { type: 'mode'; mode: string }
  | { type: 'fallback'; from: string; to: string; reason?: string }
  | { type: 'compaction'; tokensAfter?: number }
  | { type: 'title'; text: string; rank: number; firstAt?: number }
  | { type: 'git-head'; commit: string }
  | { type: 'untrusted'; file: string; count: number }
  | { type: 'misfit'; version?: string }
  | { type: 'damage'; mayBeReply: boolean };

export type Mark<Type extends MarkDetail['type'] = MarkDetail['type']> = Fact<'mark'> &
  Readonly<MarkDetail & { type: Type }>;

export type Event = Reply | Call | Answer | Refusal | Consult | Advice | AgentNote | Signal | Total | Extent | Mark;

export type Emit = (origin: Origin, sessionId: string, event: Event) => void;

/** Time, then place in the file, then id: a total order, so that no result depends on what was read first. */
export const inOrder = (a: Place & { id: string }, b: Place & { id: string }): number =>
  a.at - b.at || a.seq - b.seq || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
