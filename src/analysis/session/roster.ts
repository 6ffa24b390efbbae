// Who is who. One subagent goes by several names: its id, the id of the call that launched it, a teammate's name, or
// in older layouts nothing but the words of its brief.
import { byText, groupBy } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { reuser } from '../../basics/reuse.ts';
import { type AgentNote, byThread, type Extent, MAIN, type Thread } from '../../client/records/events.ts';
import { progressThreadOf } from '../../client/records/progress.ts';
import { interleave } from '../summaries/order.ts';
import type { Summaries } from '../summaries/summariser.ts';
import { concatenate, EMPTY_SUMMARY, type Summary } from '../summaries/summary.ts';
import { mergeTallies, type ToolCall, type ToolTally } from '../summaries/tool-calls.ts';
import { ofType } from './marks.ts';

export interface Member {
  readonly id: string;
  readonly launchedBy?: ToolCall;
  /** The most reliable first. */
  readonly notes: AgentNote[];
  readonly extents: Extent[];
}

export interface Roster {
  readonly members: readonly Member[];
  /** Every thread's notable calls, in order. */
  readonly calls: readonly ToolCall[];
  /** The subagent behind a thread or a task: `MAIN` for itself, and undefined for housekeeping. */
  agentOf(thread: Thread): Thread | undefined;
  /** Over all threads. */
  readonly tools: readonly ToolTally[];
  readonly threadOwners: ReadonlyMap<Thread, Thread>;
  summaryOf(agentId: Thread): Summary;
}

const HOUSEKEEPING_THREAD = /^a(compact|prompt_suggestion|side_question)/;
const WITNESSES: AgentNote['witness'][] = ['meta', 'result', 'task'];

const mayHaveRun = ({ state }: ToolCall) => state !== 'denied' && state !== 'failed';

/** A log may know one subagent by two names, each with some of its replies. */
function asOne(summaries: readonly Summary[]): Summary {
  if (summaries.length < 2) return summaries[0] ?? EMPTY_SUMMARY;
  return {
    ...concatenate(summaries),
    groups: interleave(
      summaries.map(({ groups }) => groups),
      ({ first }) => first,
    ),
    notableCalls: callsIn(summaries.map(({ notableCalls }) => notableCalls)),
  };
}

const callsIn = (lists: readonly (readonly ToolCall[])[]) => interleave(lists, ({ call }) => call);

/** A crew is a roster without the main thread, whose ordinary work leaves it as it is. */
const reuseCrew = reuser<Roster>();
const idsIn = memo(
  (notes: readonly AgentNote[]) =>
    new Set<Thread | undefined>(notes.flatMap(({ agentId, callId }) => [agentId, callId])),
);

/** All that `crewOf` reads, and all that is read of calls to tell when a subagent ran. */
function crewInputs({ threads, extents, marks, notes }: Summaries): unknown[] {
  const inputs: unknown[] = [marks];
  for (const [thread, summary] of threads) if (thread !== MAIN) inputs.push(summary);
  for (const extent of extents) if (extent.thread !== MAIN) inputs.push(extent);
  const noted = idsIn(notes);
  for (const { call, start, answer, refusal } of threads.get(MAIN)?.notableCalls ?? []) {
    const concernsAgent = call.launch ?? call.recipient ?? answer?.wakes ?? answer?.workflow;
    // In a log, a thread may go by the id of the call that started it.
    if (concernsAgent || noted.has(call.id) || threads.has(call.id)) inputs.push(call, start, answer, refusal);
  }
  return inputs;
}

export function rosterOf(summaries: Summaries): Roster {
  const main = summaries.threads.get(MAIN) ?? EMPTY_SUMMARY;
  // The list of notes is the same object until one of them changes.
  const crew = reuseCrew(summaries.notes, crewInputs(summaries), () => crewOf(summaries, main));
  return {
    ...crew,
    calls: callsIn([main.notableCalls, crew.calls]),
    tools: mergeTallies([...main.tools, ...crew.tools]),
    summaryOf: (id) => (id === MAIN ? main : crew.summaryOf(id)),
  };
}

function crewOf(summaries: Summaries, main: Summary): Roster {
  const threads = [...summaries.threads].filter(([thread]) => thread !== MAIN).sort(([a], [b]) => byThread(a, b));
  const ownCalls = callsIn(threads.map(([, { notableCalls }]) => notableCalls));
  const calls = callsIn([main.notableCalls, ownCalls]);
  const callById = new Map(calls.map((made) => [made.call.id, made]));
  const launches = calls.filter(({ call }) => call.launch);
  const launchesByBrief = groupBy(launches.filter(mayHaveRun), ({ call }) => call.launch?.briefHash);
  const launchByName = new Map(launches.map((made) => [made.call.launch?.name, made]));
  const briefs = new Map(ofType(summaries.marks, 'brief').map((brief) => [brief.thread, brief]));
  const hasRows = new Set(summaries.extents.map(({ thread }) => thread));
  const notes = groupBy(
    summaries.notes.toSorted(
      (a, b) => WITNESSES.indexOf(a.witness) - WITNESSES.indexOf(b.witness) || byText(a.id, b.id),
    ),
    (note) => note.agentId,
  );

  const members = new Map<string, Member>();
  const names = new Map<string, string>();
  const enlist = (id: string, callId: string | undefined): Member => {
    const known = members.get(names.get(id) ?? names.get(callId ?? id) ?? id);
    const member = known ?? { id, launchedBy: callById.get(callId ?? id), notes: [], extents: [] };
    members.set(member.id, member);
    if (!names.has(id)) member.notes.push(...(notes.get(id) ?? []));
    names.set(id, member.id).set(callId ?? id, member.id);
    return member;
  };

  // A meta file alone proves nothing: `/clear` copies them into the next session.
  for (const [id, own] of notes) {
    const callId = own.find((note) => note.callId)?.callId;
    const made = callId === undefined ? undefined : callById.get(callId);
    const launched = made && (made.call.launch || made.call.tool === 'Skill') && mayHaveRun(made);
    if (launched || (callId && hasRows.has(id)) || own.some(({ witness }) => witness === 'task')) enlist(id, callId);
  }
  for (const extent of summaries.extents) {
    const { thread, onDisk } = extent;
    if (thread === MAIN || HOUSEKEEPING_THREAD.test(thread) || briefs.get(thread)?.warmUp) continue;
    if (names.has(thread)) {
      enlist(thread, undefined).extents.push(extent);
      continue;
    }
    // In a log, a shell task or a skill may own rows too.
    const owner = callById.get(thread)?.call;
    if (owner ? !owner.launch : !onDisk && !summaries.threads.get(thread)?.groups.length) continue;
    const { name, type } = notes.get(thread)?.[0] ?? {};
    const teammate = name ?? type;
    const launch =
      launchesByBrief.get(briefs.get(thread)?.hash)?.find(({ call }) => !names.has(call.id)) ??
      (teammate === undefined ? undefined : launchByName.get(teammate));
    enlist(thread, launch?.call.id).extents.push(extent);
  }
  for (const made of launches) {
    const { id, launch } = made.call;
    if (!names.has(id) && mayHaveRun(made) && made.state !== 'interrupted') enlist(id, id);
    const agentId = names.get(id);
    if (launch?.name && agentId && !members.has(launch.name)) names.set(launch.name, agentId);
  }
  for (const { id, extents } of members.values()) if (extents.length === 0) names.set(progressThreadOf(id), id);

  const agentOf = (thread: Thread) => (thread === MAIN ? MAIN : names.get(thread));
  const owned = groupBy(threads, ([thread]) => agentOf(thread));
  owned.delete(undefined);
  const summaryByAgent = new Map([...owned].map(([id, own]) => [id, asOne(own.map(([, summary]) => summary))]));
  return {
    members: [...members.values()],
    calls: ownCalls,
    tools: mergeTallies(threads.flatMap(([, { tools }]) => tools)),
    agentOf,
    threadOwners: new Map<Thread, Thread>(names).set(MAIN, MAIN),
    summaryOf: (id) => summaryByAgent.get(id) ?? EMPTY_SUMMARY,
  };
}
