// Reads a run out of its summaries. Pure: the time, the process and the workspace are all arguments.

import { maxBy, sum, unique } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { hasEffect } from '../../client/effects/effect.ts';
import type { CustomPrices, PriceList } from '../../client/models/prices.ts';
import { type HookStop, MAIN, type Mark, type Thread } from '../../client/records/events.ts';
import type { RegistryEntry } from '../../client/records/registry.ts';
import type { LimitReading, StatusLineInput } from '../../client/records/status-line.ts';
import { compactionPoint } from '../../client/settings/compaction.ts';
import { managedPrices } from '../../client/settings/effective.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { type Accounts, accountsOf } from '../money/accounts.ts';
import { acrossRestarts, latestTotal } from '../money/bills.ts';
import { pricingOf } from '../money/charges.ts';
import { contextOf } from '../summaries/context-growth.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { type Summaries, summariserOf } from '../summaries/summariser.ts';
import { mayChangeModel } from '../summaries/tool-calls.ts';
import { type Trust, trustOf } from '../trust/trust.ts';
import { type Turn, turnsOf } from '../turns/turns.ts';
import { type ContextContents, contextContentsOf } from '../work/context.ts';
import { type Denial, denialsOf } from '../work/denials.ts';
import { type Loop, loopsOf } from '../work/loops.ts';
import { type OpenCall, openCallsOf } from '../work/open-calls.ts';
import { type Present, presentOf } from '../work/present.ts';
import { type Work, workOf } from '../work/work.ts';
import { splitWork } from './housekeeping.ts';
import { lastLiveWordsOf, type ModelAtWork, mainModelOf } from './main-thread.ts';
import { ofType, onMain } from './marks.ts';
import {
  circumstancesOf,
  type Downgrade,
  downgradeInSubagents,
  downgradeOf,
  type ModelChange,
  modelChangesOf,
} from './model-changes.ts';
import { type PlanLimit, planLimitsOf, readingsToShow } from './plan-limits.ts';
import { type Roster, rosterOf } from './roster.ts';
import type { Evidence, InputKind } from './session-facts.ts';
import { isOver, lastTurnOf, type Presence, SETTLED_AFTER, type Status, statusOf } from './status.ts';
import { markLostIfRunning, type Subagent, subagentsOf } from './subagents.ts';
import { promptAsTitle, titleOf } from './title.ts';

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
  /** What `line` was last given for this client home. */
  readonly keptLimits?: readonly LimitReading[];
}

/** A successful edit, commit or stash. */
export interface CheckoutChange {
  readonly agentId: string | null;
  readonly at: number;
  /** The edited file. Absent for a commit or a stash. */
  readonly path?: string;
  readonly commits: boolean;
}

export interface Session {
  readonly id?: string;
  readonly title?: ConversationText;
  /** For a session that has no title: the first words of its first prompt, or else the client's name for it. */
  readonly opening?: ConversationText;
  readonly startCwd?: string;
  readonly cwd?: string;
  readonly branch?: string;
  readonly clientVersion?: string;
  readonly status: Status;
  readonly statusSince?: number;
  /** Whether nothing more will be added to this run. */
  readonly complete: boolean;
  readonly waitingFor?: string;
  /** Absent also where several calls could be the one. */
  readonly waitingOn?: OpenCall;
  readonly waitingCandidates: readonly OpenCall[];
  readonly permissionMode?: string;
  readonly outcome?: 'success' | 'error';
  readonly error?: string;
  /** A hook blocked the last prompt, or cut its turn short. */
  readonly hookStop?: HookStop;
  /** The rule for which `run` stopped the job. */
  readonly stoppedFor?: string;
  readonly lastWords?: ConversationText;
  readonly startedAt: number;
  /** When the person last sent a prompt, or the job began. */
  readonly turnStartedAt?: number;
  readonly updatedAt: number;
  readonly damagedLines: number;
  /** Denied calls that a result counts and nothing lists. */
  readonly unlistedDenials: number;
}

export interface Main extends ModelAtWork, ContextContents, Omit<Present, 'waitingCandidates'> {
  readonly work: readonly ReplyGroup[];
  readonly workReplies: number;
  readonly workModels: readonly string[];
  /** No later reply can show that the work so far was housekeeping. */
  readonly isSettled: boolean;
  readonly housekeeping: readonly {
    readonly id: string;
    readonly model: string;
    readonly at: number;
    readonly contextTokens: number;
  }[];
  readonly changes: readonly ModelChange[];
  readonly effort?: string;
  readonly compactsAt?: number;
}

export interface Run extends Accounts {
  readonly now: number;
  readonly inputKind: InputKind;
  readonly session: Session;
  readonly main: Main;
  readonly downgrade?: Downgrade;
  readonly subagents: readonly Subagent[];
  readonly prices: PriceList;
  readonly denials: readonly Denial[];
  readonly work: Work;
  readonly trust: Trust;
  readonly turns: readonly Turn[];
  readonly loops: readonly Loop[];
  readonly changes: readonly CheckoutChange[];
  readonly planLimits: readonly PlanLimit[];
  /** In order, each with its subagent's id for a thread. */
  readonly marks: readonly Mark[];
  /** The subagent behind each thread, or null for the main thread. Housekeeping threads are left out. */
  readonly threadOwners: ReadonlyMap<Thread, string | null>;
}

const changesOf = ({ calls, agentOf }: Roster): CheckoutChange[] =>
  calls
    .filter(({ call, state }) => state === 'done' && (call.fileInCheckout || hasEffect(call, 'commit', 'stash')))
    .map(({ call }) => ({
      agentId: agentOf(call.thread) ?? null,
      at: call.at,
      path: call.fileInCheckout,
      commits: hasEffect(call, 'commit'),
    }));

/** Half a line at the end of a finished thread is damage. Until then it is only a line being written. */
function damageOf(cutThreads: readonly Thread[], { extents }: Summaries): Mark[] {
  return cutThreads.map((thread) => {
    const at = extents.find((extent) => extent.thread === thread)?.lastAt ?? 0;
    return {
      kind: 'mark',
      type: 'damage',
      id: `cut:${thread}`,
      thread,
      at,
      seq: Number.MAX_SAFE_INTEGER,
      mayBeReply: true,
    };
  });
}

export function readRun(input: Evidence, surroundings: Surroundings): Run {
  const { now, presence, client, writtenAt, workspace, statusLine } = surroundings;
  const { inputKind, isFork } = input;
  const pricing = pricingOf(surroundings.prices, managedPrices(workspace));
  const summaries = summariserOf(input.facts).update(pricing.ours.promptTiers);
  const { extents } = summaries;
  const roster = rosterOf(summaries);
  const mainMarks = onMain(summaries.marks);
  const mainThread = roster.summaryOf(null);
  const { work, housekeeping } = splitWork({
    groups: mainThread.groups,
    marks: mainMarks,
    totals: summaries.totals,
    mayGoOn: inputKind !== 'transcript' || (presence.kind === 'live' && presence.status !== 'idle'),
  });
  const lastGroup = work.at(-1);
  const lastWork = lastGroup && lastOf(lastGroup);

  const extent = onMain(extents)[0] ?? extents[0];
  const { version = client?.version, cwd = client?.cwd, firstCwd = cwd, at: startedAt = 0 } = extent ?? {};
  const totals = acrossRestarts(summaries.totals, mainThread.groups, version);
  const hasReplies = [...summaries.threads.values()].some(({ groups }) => groups.length > 0);
  const total = latestTotal(totals, hasReplies || ofType(summaries.marks, 'misfit').length > 0);
  const model = mainModelOf(work, mainMarks, total);

  const updatedAt = maxBy(extents, ({ lastAt }) => lastAt)?.lastAt ?? 0;
  // Some logs give only a few of their records a time.
  const quietFor = now - (updatedAt || (writtenAt ?? now));
  const hasOpenCalls = openCallsOf(mainThread).length > 0;
  const turn = lastTurnOf(input, { marks: mainMarks, lastWork, hasOpenCalls, totals, quietFor });
  const launched = subagentsOf({ summaries, roster, work, mainModel: model.model, version, workspace });
  const running = new Set(launched.flatMap(({ id, status }) => (status === 'running' ? id : [])));
  const status = statusOf(input, turn, presence, running.size > 0, quietFor);
  const over = isOver(status);
  const subagents = over ? launched.map(markLostIfRunning) : launched;
  // A client that the registry says nothing of may have ended its turn and still be writing.
  const hasStopped = over && (presence.kind === 'gone' || turn.closed || quietFor > SETTLED_AFTER);
  const isFinished = (thread: Thread) =>
    thread === MAIN ? hasStopped : over || !running.has(roster.agentOf(thread) ?? '');
  const { cutThreads = [] } = input;
  const marks = [...summaries.marks, ...damageOf(cutThreads.filter(isFinished), summaries)];
  const hasEnded = status === 'ended' || (inputKind !== 'transcript' && turn.finished && running.size === 0);
  const complete = hasEnded && cutThreads.every(isFinished);

  const prompts = ofType(mainMarks, 'prompt');
  const hasMovedOn = (agentId: string | null, at: number) =>
    over || (agentId ? !running.has(agentId) : turn.finished || (prompts.at(-1)?.at ?? 0) > at);
  const accounts = accountsOf({
    ...{ inputKind, isFork, summaries, marks, roster, subagents, status, complete, version },
    ...{ work, housekeeping, totals, total, pricing, hasMovedOn },
    mainModel: model.model,
    statusLine,
    expectsRecords:
      presence.kind === 'live'
        ? Boolean(client?.promptedAt) || presence.status === 'working'
        : Boolean(input.isEmpty) && !statusLine,
  });

  const skillCalls = mainThread.notableCalls.map(({ call }) => call).filter(mayChangeModel);
  const circumstances = circumstancesOf(
    mainMarks,
    skillCalls,
    totals.filter(({ result }) => !result),
  );
  const { waitingCandidates, ...present } = presentOf({
    status,
    presence,
    turn,
    roster,
    subagents,
    mainMarks,
    lastWork,
  });
  const denials = denialsOf(summaries, roster);
  const trust = trustOf({ roster, subagents, signals: summaries.signals, startCwd: firstCwd, workspace });
  const contextWindow = statusLine?.contextWindow ?? model.contextWindow;
  const compactsAt = model.model
    ? compactionPoint({ model: model.model, contextWindow, version }, workspace)
    : undefined;
  const turnStartedAt = prompts.findLast(({ automatic }) => !automatic)?.at || startedAt || undefined;
  const recordedSince = (status === 'working' ? turnStartedAt : updatedAt) || undefined;

  return {
    now,
    inputKind,
    session: {
      id: input.sessionId || undefined,
      title: titleOf(ofType(mainMarks, 'title')),
      opening: promptAsTitle(prompts.find(({ text }) => text)) ?? client?.name,
      startCwd: firstCwd,
      cwd,
      // A transcript's rows name the branch. A log names it only when it changes.
      branch: extent?.branch ?? ofType(mainMarks, 'branch').at(-1)?.branch,
      clientVersion: version,
      status,
      statusSince: (presence.kind === 'live' && !over ? presence.since : undefined) ?? recordedSince,
      complete,
      waitingFor: status === 'waiting' && presence.kind === 'live' ? presence.waitingFor : undefined,
      waitingOn: waitingCandidates.length === 1 ? waitingCandidates[0] : undefined,
      waitingCandidates,
      permissionMode: ofType(mainMarks, 'mode').at(-1)?.mode,
      outcome: turn.outcome,
      error: turn.error,
      hookStop: turn.hookStop,
      stoppedFor: turn.stoppedFor,
      lastWords: lastLiveWordsOf(work, mainMarks)?.text,
      startedAt,
      turnStartedAt,
      updatedAt,
      damagedLines: ofType(marks, 'damage').length,
      unlistedDenials: Math.max(0, ...totals.map(({ result }) => (result?.denials ?? 0) - denials.length)),
    },
    main: {
      ...model,
      ...present,
      ...contextContentsOf(mainThread.groups, housekeeping, mainMarks, pricing.ours),
      requestedModel: model.requestedModel ?? statusLine?.model,
      contextWindow,
      compactsAt: compactsAt !== undefined && (model.contextTokens ?? 0) <= compactsAt ? compactsAt : undefined,
      effort: lastWork?.effort,
      work,
      workReplies: sum(work, ({ count }) => count),
      workModels: unique(work.map(({ first }) => first.model)),
      isSettled: work.some(({ first }) => first.usesTool),
      housekeeping: housekeeping.map(({ first }) => ({
        id: first.id,
        model: first.model,
        at: first.at,
        contextTokens: contextOf(first),
      })),
      changes: modelChangesOf(work, circumstances),
    },
    downgrade: downgradeOf(work, circumstances) ?? downgradeInSubagents(roster, subagents, marks),
    subagents,
    ...accounts,
    prices: pricing.ours,
    denials,
    work: workOf(summaries, roster, marks, over),
    trust,
    turns: turnsOf({
      ...{ mainMarks, totals, work, roster, subagents, trust },
      charges: accounts.cost.charges,
      mainModel: model.model,
      isLastTurnOver: turn.finished || status === 'idle' || status === 'ended',
    }),
    loops: loopsOf({ roster, subagents, marks, totals, signals: summaries.signals, isLogAlone: inputKind === 'log' }),
    changes: changesOf(roster),
    planLimits: planLimitsOf(readingsToShow(marks, surroundings)),
    marks: marks.map((mark) => {
      const thread = roster.agentOf(mark.thread) ?? mark.thread;
      return thread === mark.thread ? mark : { ...mark, thread };
    }),
    threadOwners: roster.threadOwners,
  };
}
