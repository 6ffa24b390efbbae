// What history keeps of one session: its books in sums by quarter hour, and no text of the conversation.

import type { BookedTotal, Books, UsageRow } from '../../analysis/money/books.ts';
import type { Gap } from '../../analysis/session/gaps.ts';
import type { Run } from '../../analysis/session/run.ts';
import { countWhile, groupBy } from '../../basics/lists.ts';
import { addTokens } from '../../client/models/tokens.ts';
import { quarterOf } from './calendar.ts';
import { UNKNOWN } from './groupings.ts';

/** Something that history counts, and does not price. */
export interface Incident
  extends Pick<UsageRow, 'at' | 'role' | 'agentId' | 'agentType' | 'branch' | 'model' | 'skill'> {
  readonly kind: 'consultation' | 'denial' | 'prompt';
}

export interface SessionFigures {
  readonly id: string;
  readonly project: string;
  /** The time of its last record. */
  readonly lastAt: number;
  readonly books: Books;
  readonly incidents: readonly Incident[];
}

export interface StoredTotal extends BookedTotal {
  /** The client's own figures, where the store has added earlier totals that the client did not go on from. */
  readonly asWritten?: Pick<BookedTotal, 'usd' | 'bills'>;
}

/** Enough to tell whether a file still begins with what was read: its name's fingerprint, its size, and a checksum. */
export type FileMark = readonly [name: number, size: number, checksum: number];

export interface Entry extends SessionFigures {
  readonly books: Omit<Books, 'totals'> & { readonly totals: readonly StoredTotal[] };
  /** The state of the session's files when they were read. */
  readonly stamp: string;
  /** The build of crewtop that read them. */
  readonly reader: string;
  /** Undefined, as `seen` is, in an entry that came from format 1. */
  readonly files: readonly FileMark[] | undefined;
  /** The fingerprints of all the replies, cache misses and incidents that it has ever counted. */
  readonly seen: readonly number[] | undefined;
  /** The fingerprint of its first turn, which its forks share. 0 for none. */
  readonly opening: number;
  /** Of a fork: the fingerprint of the last reply that it copied. */
  readonly lastCopy?: number;
  /** The quarter hours in which it holds more than its files still do. */
  readonly keptQuarters: readonly number[];
  /** The reasons for a floor that its files no longer show. */
  readonly keptGaps: readonly Gap[];
}

/** The client's worktrees belong to their repository. Others stay apart, since this is a key of `history --json`. */
export const projectAt = (folder: string): string => folder.replace(/[\\/]\.claude[\\/]worktrees[\\/].*/s, '') || '/';

/** The branch that the client makes for a subagent's worktree stands for the main thread's at that time. */
export function branchOf({ at, branch }: Pick<UsageRow, 'at' | 'branch'>, mainRows: readonly UsageRow[]) {
  return (branch?.startsWith('worktree-agent-') && mainRows.findLast((row) => row.at <= at)?.branch) || branch;
}

function incidentsOf(
  { session, consultations, denials, subagents, turns, marks, inputKind }: Run,
  books: Books,
): Incident[] {
  const isWork = ({ role }: UsageRow) => role === 'main' || role === 'subagents';
  const workOf = groupBy(books.rows.filter(isWork), ({ agentId }) => agentId);
  const types = new Map(subagents.map(({ id, type }) => [id, type]));
  const incident = (kind: Incident['kind'], agentId: string | null, time: number): Incident => {
    const at = time || session.updatedAt;
    const rows = workOf.get(agentId) ?? [];
    // A prompt goes with the reply that answers it, and all else with the reply that it came from.
    const place = countWhile(rows, (row) => row.at <= at) - (kind === 'prompt' ? 0 : 1);
    const { branch, skill, model = UNKNOWN } = rows[place] ?? rows.at(place < 0 ? 0 : -1) ?? {};
    const role = kind === 'consultation' ? 'advisor' : agentId ? 'subagents' : 'main';
    return { kind, at, role, agentId, agentType: types.get(agentId ?? ''), branch, model, skill };
  };
  // A log does not repeat its prompts. A transcript that has replies and no prompt has lost its start.
  const recorded = new Set(marks.map(({ id }) => id));
  const prompts = turns.filter(({ id }) => inputKind !== 'transcript' || recorded.has(id));
  return [
    ...consultations.map(({ agentId, at, model = UNKNOWN }) => ({ ...incident('consultation', agentId, at), model })),
    ...denials.map(({ agentId, at }) => incident('denial', agentId, at)),
    ...Array.from({ length: session.unlistedDenials }, () => incident('denial', null, 0)),
    ...prompts.map(({ at }) => incident('prompt', null, at ?? 0)),
  ];
}

export function figuresOf(run: Run): SessionFigures {
  const { id = UNKNOWN, startCwd, updatedAt } = run.session;
  const { rows, misses } = run.books;
  // The store's quarter hours are too coarse to find the main thread's branch later.
  const mainRows = rows.filter(({ role }) => role === 'main');
  const onBranch = <Row extends UsageRow>(row: Row) => ({ ...row, branch: branchOf(row, mainRows) });
  const books = { ...run.books, rows: rows.map(onBranch), misses: misses.map(onBranch) };
  const project = startCwd ? projectAt(startCwd) : UNKNOWN;
  return { id, project, lastAt: updatedAt, books, incidents: incidentsOf(run, books) };
}

const addRows = (a: UsageRow, b: UsageRow): UsageRow => ({
  ...a,
  tokens: addTokens(a.tokens, b.tokens),
  replies: a.replies + b.replies,
  webSearches: (a.webSearches ?? 0) + (b.webSearches ?? 0),
  readAfterPause: (a.readAfterPause ?? 0) + (b.readAfterPause ?? 0),
  smallestPrompt: Math.min(a.smallestPrompt, b.smallestPrompt),
  largestPrompt: Math.max(a.largestPrompt, b.largestPrompt),
});

/** Equal for rows at one price for a token. A stored row spells its terms out, and a fresh one may leave some away. */
export const termsKeyOf = ({ terms }: UsageRow): string =>
  [terms?.fast, terms?.usOnly, terms?.batch].map(Boolean).join();

/** One row for all that differ in nothing that a price or a grouping looks at. `tiers` are prompt sizes. */
export function condensed(rows: readonly UsageRow[], tiers: readonly number[]): UsageRow[] {
  const keyOf = (row: UsageRow) => {
    const { at, role, agentId, branch, skill, model, billedAs, coveredBy, isFinal, largestPrompt } = row;
    const price = [model, billedAs, termsKeyOf(row), countWhile(tiers, (size) => largestPrompt > size)];
    return JSON.stringify([quarterOf(at), role, agentId, branch, skill, coveredBy, isFinal, price]);
  };
  return [...groupBy(rows, keyOf).values()].map((alike) => alike.reduce(addRows));
}
