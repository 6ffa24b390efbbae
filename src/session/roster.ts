// Who is who. One subagent goes by several names: its id, the id of the call that launched it, or in older layouts
// nothing but the words of its brief.
import { groupBy } from '../basics/lists.ts';
import { type AgentNote, type Call, type Extent, MAIN, type Mark, type Thread } from '../formats/events.ts';
import { type Facts, ofType, sorted } from './facts.ts';

export interface Member {
  readonly id: string;
  readonly call?: Call;
  /** The most reliable first. */
  readonly notes: AgentNote[];
  readonly extents: Extent[];
}

export interface Roster {
  readonly members: readonly Member[];
  /** The subagent behind a thread or a task: null for the main thread, undefined for housekeeping. */
  agentOf(thread: Thread): string | null | undefined;
}

const HOUSEKEEPING_THREAD = /^a(compact|prompt_suggestion|side_question)/;
const WITNESSES: AgentNote['witness'][] = ['meta', 'result', 'task'];

export function rosterOf(facts: Facts, marks: readonly Mark[]): Roster {
  const briefs = new Map(ofType(marks, 'brief').map((brief) => [brief.thread, brief]));
  const launches = [...facts.call.values()].filter((call) => call.launch).sort((a, b) => a.at - b.at || a.seq - b.seq);
  const notes = groupBy(
    [...facts.note.values()].sort(
      (a, b) => WITNESSES.indexOf(a.witness) - WITNESSES.indexOf(b.witness) || (a.id < b.id ? -1 : 1),
    ),
    (note) => note.agentId,
  );

  const members = new Map<string, Member>();
  const names = new Map<string, string>();
  const enlist = (id: string, callId: string | undefined): Member => {
    const known = members.get(names.get(id) ?? names.get(callId ?? id) ?? id);
    const member = known ?? { id, call: facts.call.get(callId ?? id), notes: [], extents: [] };
    members.set(member.id, member);
    if (!names.has(id)) member.notes.push(...(notes.get(id) ?? []));
    for (const name of [id, callId ?? id]) names.set(name, member.id);
    return member;
  };
  const namedCall = (id: string) => notes.get(id)?.find((note) => note.callId)?.callId;
  const mayHaveRun = (callId: string) => !facts.refusal.has(callId) && facts.answer.get(callId)?.outcome !== 'failed';

  // A meta file alone proves nothing: `/clear` copies them into the next session.
  for (const [id, own] of notes) {
    const callId = namedCall(id);
    const launched = callId !== undefined && facts.call.get(callId)?.launch && mayHaveRun(callId);
    if (launched || (callId && facts.extent.has(id)) || own.some(({ witness }) => witness === 'task'))
      enlist(id, callId);
  }
  for (const extent of sorted(facts.extent)) {
    const { thread } = extent;
    if (thread === MAIN || HOUSEKEEPING_THREAD.test(thread) || briefs.get(thread)?.warmUp) continue;
    // In a log, a shell task or a skill may own rows too.
    const call = facts.call.get(thread);
    if (call && !call.launch && !names.has(thread)) continue;
    const teammate = notes.get(thread)?.[0]?.type;
    const launch = names.has(thread)
      ? undefined
      : (launches.find(
          ({ id, launch }) => launch?.briefHash === briefs.get(thread)?.hash && !names.has(id) && mayHaveRun(id),
        ) ?? launches.findLast(({ launch }) => teammate !== undefined && launch?.name === teammate));
    enlist(thread, launch?.id).extents.push(extent);
  }
  for (const { id } of launches) {
    if (!names.has(id) && mayHaveRun(id) && facts.answer.get(id)?.outcome !== 'interrupted') enlist(id, id);
  }
  return { members: [...members.values()], agentOf: (thread) => (thread === MAIN ? null : names.get(thread)) };
}
