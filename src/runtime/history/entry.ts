// What history keeps of one session: tokens, the client's totals and counts. No price of ours, and no conversation.

import type { Books, Role, UsageRow } from '../../analysis/money/books.ts';
import { gap } from '../../analysis/session/gaps.ts';
import type { Run } from '../../analysis/session/run.ts';
import { groupBy, sum, unique } from '../../basics/lists.ts';
import { addTokens } from '../../client/models/tokens.ts';
import { quarterOf } from './calendar.ts';
import { UNKNOWN } from './groupings.ts';

/** A consultation or a denied call. */
export interface Incident extends Pick<UsageRow, 'at' | 'role' | 'agentId' | 'agentType' | 'branch' | 'model'> {
  readonly kind: 'consultation' | 'denial';
}

export interface SessionFigures {
  readonly id: string;
  readonly project: string;
  /** The time of its last record. */
  readonly lastAt: number;
  readonly books: Books;
  readonly incidents: readonly Incident[];
}

export interface Entry extends SessionFigures {
  /** The state of the session's files when they were read. */
  readonly stamp: string;
  /** The build of crewtop that read them. */
  readonly reader: string;
  /** The subagents whose figures came from files of their own. */
  readonly agentFiles: readonly string[];
}

type Source = Pick<Run, 'session' | 'books' | 'consultations' | 'subagents'> & {
  readonly denials: readonly { readonly agentId: string | null; readonly at: number }[];
};

/** A worktree under `.claude/worktrees` belongs to its repository. */
export const projectAt = (folder: string): string => folder.replace(/[\\/]\.claude[\\/]worktrees[\\/].*/s, '') || '/';

function incidentsOf({ session, books, consultations, denials, subagents }: Source): Incident[] {
  const isWork = ({ role }: UsageRow) => role === 'main' || role === 'subagents';
  const workOf = groupBy(books.rows.filter(isWork), ({ agentId }) => agentId);
  const types = new Map(subagents.map(({ id, type }) => [id, type]));
  const incident = (kind: Incident['kind'], role: Role, agentId: string | null, time: number): Incident => {
    const at = time || session.updatedAt;
    const work = workOf.get(agentId) ?? [];
    const { branch, model = UNKNOWN } = work.findLast((row) => row.at <= at) ?? work[0] ?? {};
    return { kind, at, role, agentId, agentType: types.get(agentId ?? ''), branch, model };
  };
  return [
    ...consultations.map(({ agentId, at, model = UNKNOWN }) => ({
      ...incident('consultation', 'advisor', agentId, at),
      model,
    })),
    ...denials.map(({ agentId, at }) => incident('denial', agentId ? 'subagents' : 'main', agentId, at)),
    ...Array.from({ length: session.unlistedDenials }, () => incident('denial', 'main', null, 0)),
  ];
}

export const figuresOf = (run: Source): SessionFigures => ({
  id: run.session.id ?? UNKNOWN,
  project: run.session.startCwd ? projectAt(run.session.startCwd) : UNKNOWN,
  lastAt: run.session.updatedAt,
  books: run.books,
  incidents: incidentsOf(run),
});

/** One row for all that differ in nothing that a price or a grouping looks at. `tiers` are prompt sizes. */
export function condensed(rows: readonly UsageRow[], tiers: readonly number[]): UsageRow[] {
  const keyOf = ({
    at,
    role,
    agentId,
    branch,
    model,
    billedAs,
    terms,
    coveredBy,
    isFinal,
    largestPrompt,
  }: UsageRow) => {
    const tier = tiers.filter((size) => largestPrompt > size).length;
    return JSON.stringify([quarterOf(at), role, agentId, branch, model, billedAs, terms, coveredBy, isFinal, tier]);
  };
  const added = (a: UsageRow, b: UsageRow): UsageRow => ({
    ...a,
    tokens: addTokens(a.tokens, b.tokens),
    replies: a.replies + b.replies,
    webSearches: (a.webSearches ?? 0) + (b.webSearches ?? 0),
    smallestPrompt: Math.min(a.smallestPrompt, b.smallestPrompt),
    largestPrompt: Math.max(a.largestPrompt, b.largestPrompt),
  });
  return [...groupBy(rows, keyOf).values()].map((alike) => alike.reduce(added));
}

/** The client's clean-up can delete old subagents' files from a session that lives on. Their stored figures stay. */
function withVanishedAgents(fresh: Entry, stored: Entry): Entry {
  const present = new Set(fresh.agentFiles);
  const vanished = new Set(stored.agentFiles.filter((id) => !present.has(id)));
  if (vanished.size === 0 || fresh.id !== stored.id) return fresh;

  const hasVanished = ({ agentId }: Pick<UsageRow, 'agentId'>) => vanished.has(agentId ?? '');
  const coveredNow = <Row extends UsageRow>(row: Row): Row => {
    const coveredThen = stored.books.totals[row.coveredBy ?? -1];
    // A later total may or may not include a killed run. It treats the subagent as it does the main thread of that time.
    const beside = fresh.books.rows.findLast(({ role, at }) => role === 'main' && quarterOf(at) <= row.at);
    const index = coveredThen ? fresh.books.totals.findIndex(({ usd }) => usd >= coveredThen.usd) : beside?.coveredBy;
    return { ...row, coveredBy: index === -1 ? undefined : index };
  };
  const merged = <Item extends Pick<UsageRow, 'agentId'>>(now: readonly Item[], then: readonly Item[]) => [
    ...now.filter((item) => !hasVanished(item)),
    ...then.filter(hasVanished),
  ];
  const rows = merged(fresh.books.rows, stored.books.rows.map(coveredNow));
  const uncovered = rows.filter((row) => hasVanished(row) && row.coveredBy === undefined);
  const restored = unique(uncovered.map(({ agentId }) => agentId)).length;
  const gaps = [
    ...fresh.books.gaps.flatMap(({ kind, count }) =>
      gap(kind, kind === 'no-subagent-files' ? Math.max(0, count - restored) : count),
    ),
    ...gap(
      'no-final-usage',
      sum(uncovered, ({ isFinal, replies }) => (isFinal ? 0 : replies)),
    ),
  ];
  return {
    ...fresh,
    books: { ...fresh.books, rows, misses: merged(fresh.books.misses, stored.books.misses.map(coveredNow)), gaps },
    incidents: merged(fresh.incidents, stored.incidents),
    agentFiles: [...present, ...vanished],
  };
}

/** What a new reading makes of a stored entry. A transcript that has been emptied is as good as deleted. */
export const updated = (stored: Entry, fresh: Entry): Entry =>
  fresh.lastAt === 0 && fresh.books.rows.length === 0
    ? { ...stored, stamp: fresh.stamp, reader: fresh.reader }
    : withVanishedAgents(fresh, stored);
