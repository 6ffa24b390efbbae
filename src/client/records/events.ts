// What the client's records come to, in crewtop's own terms. Nothing outside `formats/` sees a raw record.

import { byText } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import type { CallEffects, OutputDigest } from '../effects/effect.ts';
import type { Terms } from '../models/prices.ts';
import type { Tokens } from '../models/tokens.ts';

/** A transcript is the client's own file on disk; a log is what a headless run printed. */
export type Origin = 'transcript' | 'log';

/** `MAIN`, a subagent's id, or whatever stands for it in an older layout. */
export type Thread = string | null;
/** Null, as in the JSON. */
export const MAIN = null;

/** Where a record stands in its run. */
export interface Place {
  readonly thread: Thread;
  /** Epoch milliseconds, or 0 where the file gives no time. */
  readonly at: number;
  /** The record's number in its file. */
  readonly seq: number;
}

/** A run of consecutive records in one file: the unit that is summarised. All of its events share this object. */
export interface Stretch {
  readonly path: string;
  readonly index: number;
}

/** Where a record's text can be read again. Long texts are never kept. */
export interface Source {
  readonly path: string;
  readonly offset: number;
}

/** The two ends of a text, and where the whole of it is. */
export interface Excerpt {
  readonly text: ConversationText;
  readonly source?: Source;
}

interface Fact<Kind extends string> extends Place {
  readonly kind: Kind;
  /** Two events of one kind and id are the same fact, seen twice. */
  readonly id: string;
  readonly stretch?: Stretch;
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
}

export interface Reply extends Fact<'reply'> {
  readonly model: string;
  readonly requestedModel?: string;
  readonly usage: Usage;
  /** Why it stopped. Without this, `usage` is a placeholder from the start of the reply. */
  readonly stop?: string;
  readonly usesTool: boolean;
  readonly skill?: string;
  readonly endedAt: number;
  readonly effort?: string;
  readonly branch?: string;
  /** Its text. Of a subagent, only where the reply may be its answer. */
  readonly words?: Excerpt;
}

export interface Launch {
  readonly type?: string;
  readonly description?: ConversationText;
  readonly model?: string;
  readonly name?: string;
  readonly isolated?: boolean;
  readonly brief?: Excerpt;
  readonly briefHash: number;
}

export type TaskStatus = 'pending' | 'in_progress' | 'completed';

export interface ListedTask {
  readonly taskId: string;
  readonly subject: ConversationText;
  readonly status: TaskStatus;
}

/** What a call does to the task list. Looking up one task is an update that changes nothing. */
export type TaskChange =
  | { readonly action: 'create'; readonly subject: ConversationText }
  | {
      readonly action: 'update';
      readonly taskId: string;
      readonly subject?: ConversationText;
      readonly status?: TaskStatus | 'deleted';
    }
  | { readonly action: 'list' }
  | { readonly action: 'replace'; readonly tasks: readonly ListedTask[] };

export interface Call extends Fact<'call'> {
  readonly tool: string;
  readonly summary: ConversationText;
  /** What a permission rule is matched against, whole: a command, an absolute path, a URL or a name. */
  readonly subject?: ConversationText;
  /** Equal for calls of one tool with the same input. */
  readonly signature: number;
  readonly source?: Source;
  readonly launch?: Launch;
  readonly effects?: CallEffects;
  /** The file that it changes: relative to the folder where the session began, or absolute if it lies outside. */
  readonly file?: string;
  /** The same from the top of the worktree, where its thread works in one. Absent if it lies outside. */
  readonly fileInCheckout?: string;
  /** A shell command that sleeps, or else does more than read. */
  readonly conduct?: 'sleeps' | 'acts';
  readonly taskChange?: TaskChange;
  /** The teammate or subagent that a message goes to. */
  readonly recipient?: string;
  /** A subagent's answer, where it gives that through a tool. */
  readonly handback?: Excerpt;
}

/** A call really began, after any permission prompt. Only a main transcript records it, and not for every tool. */
export type Start = Fact<'start'>;

export interface LineCounts {
  readonly added: number;
  readonly removed: number;
}

export interface Answer extends Fact<'answer'> {
  readonly outcome: 'done' | 'launched' | 'failed' | 'interrupted';
  /** In bytes. Absent where only counts are read. */
  readonly size?: number;
  readonly source?: Source;
  readonly error?: ConversationText;
  /** Equal for errors that differ only in their digits. */
  readonly errorHash?: number;
  readonly exitCode?: number;
  /** Its error says that an MCP server has died. */
  readonly lostServer?: boolean;
  /** The person allowed the call at a prompt. */
  readonly wasApproved?: boolean;
  readonly lines?: LineCounts;
  /** The client saw the shell command change a file. */
  readonly changedFiles?: boolean;
  /** A task tool said that it changed nothing. */
  readonly hadNoEffect?: boolean;
  /** The whole task list, or the one task that was asked for: none if that is gone. */
  readonly tasks?: readonly ListedTask[];
  /** What it printed, where the call's effects need that. */
  readonly output?: OutputDigest;
  readonly wakes?: string;
  readonly workflow?: { readonly taskId: string; readonly runId: string };
  /** The background shell that it started. */
  readonly shellId?: string;
  /** The entry of the task list that it made. */
  readonly taskId?: string;
  readonly commit?: { readonly sha?: string; readonly branch?: string };
}

export type DenialCause =
  'no-rule' | 'deny-rule' | 'ask-rule' | 'mode' | 'hook' | 'classifier' | 'person' | 'path' | 'unknown';

export interface Refusal extends Fact<'refusal'> {
  readonly cause: DenialCause;
  /** Several records describe one denial; the most detailed of them wins. */
  readonly detail: number;
  readonly tool?: string;
  readonly summary?: ConversationText;
  readonly subject?: ConversationText;
  /** What the person typed when refusing. */
  readonly feedback?: ConversationText;
}

export interface Consult extends Fact<'consult'> {
  readonly replyId: string;
}

export interface Advice extends Fact<'advice'> {
  readonly replyId: string;
  readonly outcome: 'encrypted' | 'readable' | 'error';
  readonly error?: string;
  readonly source?: Source;
}

/** What one record says about a subagent. No single record says everything. */
export interface AgentNote extends Fact<'note'> {
  readonly agentId: string;
  /** The kind of record: its meta file, a log's task record, or its launch's result. */
  readonly witness: 'meta' | 'task' | 'result';
  readonly callId?: string;
  readonly parentId?: string;
  readonly type?: string;
  readonly description?: ConversationText;
  readonly brief?: Excerpt;
  readonly answer?: Excerpt;
  readonly namedModel?: string;
  readonly resolvedModel?: string;
  readonly background?: boolean;
  readonly isolated?: boolean;
  readonly worktreePath?: string;
  readonly workflow?: string;
  readonly finished?: boolean;
  /** A teammate's name. */
  readonly name?: string;
  /** A teammate that runs as a client of its own, whose cost is in no total of this session. */
  readonly ownSession?: boolean;
}

export type AgentState = 'running' | 'completed' | 'failed' | 'stopped';

/** A task started, woke or finished. It may be a shell task or a workflow, which are no subagents. */
export interface Signal extends Fact<'signal'> {
  /** A task's id, or a teammate's name. */
  readonly taskId: string;
  readonly state: AgentState;
  readonly exitCode?: number;
  /** How many agents a workflow ran. */
  readonly agentCount?: number;
  readonly answer?: Excerpt;
}

export interface Bill {
  readonly model: string;
  readonly usd: number;
  readonly tokens: Tokens;
  readonly webSearches?: number;
  readonly contextWindow?: number;
}

/** The client's own running total: a `result` or a `cost-state`. */
export interface Total extends Fact<'total'> {
  readonly usd: number;
  readonly bills: readonly Bill[];
  /** It shares a file with every thread's replies, so its line says which of them it covers. */
  readonly inLog?: boolean;
  /** When the main transcript went on after it. Subagents' replies before then are in the total. */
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
  /** How many calls were denied, where the result lists or counts them. */
  readonly denials?: number;
  readonly turns?: number;
}

/** When and where a thread ran, from every record in it. `at` is its earliest time, and `seq` its last record. */
export interface Extent extends Fact<'extent'> {
  readonly lastAt: number;
  readonly onDisk: boolean;
  readonly firstCwd?: string;
  readonly cwd?: string;
  readonly version?: string;
  readonly branch?: string;
}

/** `unanswered`: an older client's empty result, which a blocked prompt leaves, but so does `/compact`. */
export type HookStop = 'blocked-prompt' | 'unanswered' | 'cut-turn';

export type MarkDetail =
  | { type: 'prompt'; text: ConversationText; source?: Source; automatic: boolean; size: number; isCommand?: boolean }
  | { type: 'brief'; text: ConversationText; source?: Source; hash: number; warmUp: boolean }
  | { type: 'command'; name: string; typed?: Excerpt }
  | { type: 'command-output'; hasFailed: boolean }
  | { type: 'turn-end'; hasSucceeded?: boolean }
  | { type: 'sent-back'; text: ConversationText }
  | { type: 'client-message' }
  | { type: 'hook-stop'; stop: HookStop }
  | { type: 'job-stopped'; rule: string; evidence: ConversationText }
  | { type: 'task-list'; tasks: readonly ListedTask[] }
  | { type: 'interrupt' | 'project-rule-applied' | 'advisor-offered' }
  | { type: 'failure'; text: string }
  | { type: 'limit'; text: string; resetsAt?: number }
  | { type: 'plan-limit'; window: string; used?: number; resetsAt?: number }
  | { type: 'retry'; text: string; attempt?: number; maxAttempts?: number }
  | {
      type: 'hook-failure';
      hook: string;
      command?: ConversationText;
      text: ConversationText;
      exitCode?: number;
      isBlocking: boolean;
      timedOut?: boolean;
    }
  | {
      type: 'mcp-servers';
      failed: readonly { server: string; text?: string }[];
      pending: readonly string[];
      connected?: readonly string[];
    }
  | { type: 'pull-request'; number: number; url: string }
  | { type: 'branch'; branch: string }
  | { type: 'request'; model: string; opensTurn: boolean }
  | { type: 'mode'; mode: string }
  | { type: 'fallback'; from: string; to: string; reason?: string; inReply?: boolean }
  | { type: 'compaction'; tokensAfter?: number }
  | { type: 'title'; text: ConversationText; rank: number; firstAt?: number }
  | { type: 'git-head'; commit: string }
  | { type: 'untrusted'; file: string; count: number }
  | { type: 'copied-reply'; model: string; usage: Usage }
  | { type: 'rewind'; backTo: number }
  | { type: 'misfit'; version?: string }
  | { type: 'damage'; mayBeReply: boolean; cutsEnd?: boolean }
  | { type: 'missing-start' | 'missing-row' };

export type Mark<Type extends MarkDetail['type'] = MarkDetail['type']> = Fact<'mark'> &
  Readonly<MarkDetail & { type: Type }>;

export type Event =
  Reply | Call | Start | Answer | Refusal | Consult | Advice | AgentNote | Signal | Total | Extent | Mark;

export type Emit = (origin: Origin, sessionId: string, event: Event) => void;

/** The main thread comes first. */
export const byThread = (a: Thread, b: Thread): number => byText(a ?? '', b ?? '');

export const bySeq = (a: Place, b: Place): number => a.seq - b.seq;

/** Within a thread the order of the lines decides, whatever their times say. Between threads the times do. */
export const isEarlier = (a: Place, b: Place): boolean =>
  a.thread === b.thread || a.at === b.at ? a.seq < b.seq : a.at < b.at;
