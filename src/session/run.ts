// Reads a run out of its facts. Pure: the time, the process and the workspace are all arguments.
import { groupBy, maxBy } from '../basics/lists.ts';
import { managedPrices } from '../config/effective.ts';
import type { Workspace } from '../config/workspace.ts';
import { type Call, type DenialCause, MAIN, type Mark, type Reply } from '../formats/events.ts';
import type { RegistryEntry } from '../formats/registry.ts';
import type { PlanLimit, StatusLineInput } from '../formats/status-line.ts';
import { type CustomPrices, PriceList } from '../models/prices.ts';
import { accountsOf } from './accounts.ts';
import { latestTotal } from './bills.ts';
import type { Consultation } from './consultations.ts';
import { type Facts, ofType, onMain, sorted } from './facts.ts';
import type { Evidence, InputKind } from './fold.ts';
import type { Cost } from './ledger.ts';
import { contextOf, type MainModel, mainModelOf, splitWork } from './main-thread.ts';
import {
  type Downgrade,
  downgradeOf,
  type ModelChange,
  mayChangeModel,
  modelChangesOf,
  servedLower,
} from './model-changes.ts';
import { type Roster, rosterOf } from './roster.ts';
import { lastTurnOf, type Presence, type Status, statusOf } from './status.ts';
import { lose, type Subagent, subagentsOf, type ToolUse, toolUseOf } from './subagents.ts';
import { titleOf } from './title.ts';

export interface Surroundings {
  readonly now: number;
  readonly presence: Presence;
  /** The live client's registry entry, which knows a session before its first record. */
  readonly client?: RegistryEntry;
  /** When the input last grew, for a log whose records have no times. */
  readonly writtenAt?: number;
  /** Absent for a run from another machine. */
  readonly workspace?: Workspace;
  readonly prices?: CustomPrices;
  readonly statusLine?: StatusLineInput;
}

export interface Denial {
  readonly id: string;
  readonly agentId: string | null;
  readonly at: number;
  readonly tool: string;
  readonly input: string;
  readonly cause: DenialCause;
}

/** A successful edit, commit or stash. */
export interface CheckoutChange {
  readonly agentId: string | null;
  readonly at: number;
  /** The edited file. Absent for a commit or a stash. */
  readonly path?: string;
  readonly commits: boolean;
}

export interface Run {
  readonly now: number;
  readonly inputKind: InputKind;
  readonly session: {
    readonly id?: string;
    readonly title?: string;
    /** For a session that has no title: the first words of its first prompt, or else the client's name for it. */
    readonly opening?: string;
    readonly cwd?: string;
    readonly clientVersion?: string;
    readonly status: Status;
    /** Whether nothing more will be added to this run. */
    readonly complete: boolean;
    readonly waitingFor?: string;
    readonly permissionMode?: string;
    readonly outcome?: 'success' | 'error';
    readonly error?: string;
    readonly startedAt: number;
    readonly updatedAt: number;
    readonly damagedLines: number;
    readonly listsDenials: boolean;
  };
  readonly main: MainModel & {
    readonly work: readonly Reply[];
    readonly workReplies: number;
    readonly housekeeping: readonly { model: string; at: number; contextTokens: number }[];
    readonly changes: readonly ModelChange[];
    readonly lastTool?: ToolUse;
  };
  readonly downgrade?: Downgrade & { readonly agentId: string | null };
  readonly subagents: readonly Subagent[];
  readonly consultations: readonly Consultation[];
  readonly cost: Cost;
  readonly prices: PriceList;
  readonly denials: readonly Denial[];
  readonly changes: readonly CheckoutChange[];
  readonly planLimits: readonly PlanLimit[];
  /** In order, each with its subagent's id for a thread. */
  readonly marks: readonly Mark[];
}

/** More calls than one reply makes, so that any that is still running is among so many. */
const MOST_AT_ONCE = 100;

function denialsOf(facts: Facts, roster: Roster): Denial[] {
  return sorted(facts.refusal).map(({ id, at, thread, cause, tool, summary }) => {
    const call = facts.call.get(id);
    const agentId = roster.agentOf(call?.thread ?? thread) ?? null;
    return { id, agentId, at, tool: call?.tool ?? tool ?? 'unknown', input: call?.summary ?? summary ?? '', cause };
  });
}

function changesOf(calls: readonly Call[], facts: Facts, roster: Roster): CheckoutChange[] {
  return calls
    .filter((call) => (call.edits || call.git) && facts.answer.get(call.id)?.outcome === 'done')
    .map(({ thread, at, edits, git }) => ({
      agentId: roster.agentOf(thread) ?? null,
      at,
      path: edits,
      commits: git === 'commit',
    }));
}

const planLimitsOf = (marks: readonly Mark[]): PlanLimit[] => [
  ...new Map(
    ofType(marks, 'plan-limit').map(({ window, used, resetsAt }) => [window, { window, used, resetsAt }]),
  ).values(),
];

export function readRun(
  evidence: Evidence,
  { now, presence, client, writtenAt, workspace, prices, statusLine }: Surroundings,
): Run {
  const { facts, inputKind } = evidence;
  const [marks, replies, totals, calls] = [
    sorted(facts.mark),
    sorted(facts.reply),
    sorted(facts.total),
    sorted(facts.call),
  ];
  const roster = rosterOf(facts, marks);
  const mainMarks = onMain(marks);
  const callsBy = groupBy(calls, ({ thread }) => roster.agentOf(thread));
  const mainCalls = callsBy.get(null) ?? [];
  const repliesBy = groupBy(replies, ({ thread }) => roster.agentOf(thread));
  const mainReplies = repliesBy.get(null) ?? [];
  const { work, housekeeping } = splitWork(mainReplies, mainMarks);
  const total = latestTotal(totals, replies.length > 0 || ofType(marks, 'misfit').length > 0);
  const main = mainModelOf(work, mainMarks, total);

  const extents = [...facts.extent.values()];
  const {
    version = client?.version,
    cwd = client?.cwd,
    at: startedAt = 0,
  } = facts.extent.get(MAIN) ?? extents[0] ?? {};
  const updatedAt = maxBy(extents, ({ lastAt }) => lastAt)?.lastAt ?? 0;
  // Some logs give only a few of their records a time.
  const quietFor = now - (updatedAt || (writtenAt ?? now));
  const turn = lastTurnOf(evidence, { marks: mainMarks, lastWork: work.at(-1), totals, quietFor });
  const launched = subagentsOf({
    facts,
    roster,
    marks,
    repliesBy,
    callsBy,
    work,
    mainModel: main.model,
    version,
    workspace,
  });
  const agentsRun = launched.some((agent) => agent.status === 'running');
  const status = statusOf(evidence, turn, presence, agentsRun, quietFor);
  const over = status === 'ended' || status === 'lost';
  const subagents = over ? launched.map(lose) : launched;

  const lastPrompt = ofType(mainMarks, 'prompt').at(-1)?.at ?? 0;
  const hasMovedOn = (agentId: string | null, at: number) =>
    agentId
      ? subagents.find(({ id }) => id === agentId)?.status !== 'running'
      : over || turn.finished || lastPrompt > at;
  const managed = managedPrices(workspace);
  const pricing = { ours: new PriceList(prices, managed), clients: new PriceList(managed), version };
  const spending = { evidence, roster, marks, replies, housekeeping, totals, total, subagents, pricing, hasMovedOn };
  const { cost, consultations } = accountsOf({
    ...spending,
    mainModel: main.model,
    statusLineUsd: statusLine?.totalUsd,
  });

  const circumstances = {
    marks: mainMarks,
    skillCalls: mainCalls.filter(mayChangeModel),
    runEnds: totals.filter(({ result }) => !result),
  };
  const mainDowngrade = downgradeOf(work, circumstances);
  const agentDowngrade = replies.find(
    (reply) => reply.requestedModel && roster.agentOf(reply.thread) && servedLower(reply, marks),
  );
  const downgrade = mainDowngrade ?? (agentDowngrade && servedLower(agentDowngrade, marks));
  const turnCalls = mainCalls.slice(-MOST_AT_ONCE).filter(({ at }) => at >= lastPrompt);
  const lastCall = turnCalls.findLast(({ id }) => !facts.answer.has(id)) ?? turnCalls.at(-1);

  return {
    now,
    inputKind,
    session: {
      id: evidence.sessionId || undefined,
      title: titleOf(ofType(mainMarks, 'title')),
      opening: ofType(mainMarks, 'prompt').find(({ text }) => text)?.text ?? client?.name,
      cwd,
      clientVersion: version,
      status,
      complete: status === 'ended' || (inputKind !== 'transcript' && turn.finished && !agentsRun),
      waitingFor: status === 'waiting' && presence.kind === 'live' ? presence.waitingFor : undefined,
      permissionMode: ofType(mainMarks, 'mode').at(-1)?.mode,
      outcome: turn.outcome,
      error: turn.error,
      startedAt,
      updatedAt,
      damagedLines: ofType(marks, 'damage').length,
      listsDenials: totals.some(({ result }) => result?.listsDenials),
    },
    main: {
      ...main,
      requestedModel: main.requestedModel ?? statusLine?.model,
      contextWindow: statusLine?.contextWindow ?? main.contextWindow,
      work,
      workReplies: work.length,
      housekeeping: housekeeping.map((reply) => ({ ...reply, contextTokens: contextOf(reply) })),
      changes: modelChangesOf(work, circumstances),
      lastTool: lastCall && toolUseOf(facts, lastCall),
    },
    downgrade: downgrade && {
      ...downgrade,
      agentId: mainDowngrade ? null : (roster.agentOf(agentDowngrade?.thread ?? MAIN) ?? null),
    },
    subagents,
    consultations,
    cost,
    prices: pricing.ours,
    denials: denialsOf(facts, roster),
    changes: changesOf(calls, facts, roster),
    planLimits: statusLine?.planLimits.length ? statusLine.planLimits : planLimitsOf(marks),
    marks: marks.map((mark) =>
      mark.thread === MAIN ? mark : { ...mark, thread: roster.agentOf(mark.thread) ?? mark.thread },
    ),
  };
}
