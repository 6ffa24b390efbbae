// A loop is five tries in one thread with no progress between: of one call, or of ending a turn past a Stop hook.

import { NO_TEXT } from '../../basics/excerpt.ts';
import { countWhile, groupBy, unique } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { hasEffect } from '../../client/effects/effect.ts';
import {
  type Answer,
  MAIN,
  type Mark,
  type Place,
  type Signal,
  type Thread,
  type Total,
} from '../../client/records/events.ts';
import { between, initsIn, ofType, onMain } from '../session/marks.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import type { Summary } from '../summaries/summary.ts';
import { answerLineOf, hasEdited, hasSucceeded, type ToolCall } from '../summaries/tool-calls.ts';
import { failedCheckOf } from '../trust/check-results.ts';

const LOOP_TRIES = 5;

export interface Loop {
  readonly kind: 'failed' | 'denied' | 'hook';
  readonly agentId: Thread;
  /** For a hook, its event. */
  readonly tool: string;
  readonly input: ConversationText;
  /** For a hook, its reason. */
  readonly error?: string;
  readonly times: number;
  /** Of the try that made it a loop. */
  readonly at: number;
  /** The call has not succeeded since, and the person has not prompted again. */
  readonly stands: boolean;
}

interface Scope {
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly marks: readonly Mark[];
  readonly totals: readonly Total[];
  readonly signals: readonly Signal[];
  readonly isLogAlone: boolean;
}

/** Where a thread moved on: on its own lines, and at the times of what happened in other threads. */
interface Progress {
  readonly lines: readonly number[];
  readonly times: readonly number[];
}

interface ThreadWork {
  readonly agentId: Thread;
  readonly summary: Summary;
  readonly marks: readonly Mark[];
  /** Its prompts and edits. */
  readonly progress: Progress;
  readonly isAfterLastPrompt: (place: Place) => boolean;
}

type Failure = ToolCall & { readonly answer: Answer };

const ascending = (values: readonly number[]) => values.toSorted((a, b) => a - b);
const anyWithin = (values: readonly number[], from: number, to: number) =>
  (values[countWhile(values, (value) => value <= from)] ?? Infinity) < to;

/** The runs of five or more tries with no progress between. */
function longRuns<Try>(tries: readonly Try[], placeOf: (one: Try) => Place, progress: Progress): Try[][] {
  const [lines, times] = [ascending(progress.lines), ascending(progress.times)];
  const runs: Try[][] = [];
  let before: Place | undefined;
  for (const one of tries) {
    const place = placeOf(one);
    const goesOn = before && !anyWithin(lines, before.seq, place.seq) && !anyWithin(times, before.at, place.at);
    if (goesOn) runs.at(-1)?.push(one);
    else runs.push([one]);
    before = place;
  }
  return runs.filter(({ length }) => length >= LOOP_TRIES);
}

const isFailure = (made: ToolCall): made is Failure =>
  made.answer !== undefined &&
  (made.state === 'failed' || made.state === 'denied' || failedCheckOf(made) !== undefined);

/** In `sed -i … && npm test`, a test that failed shows that the edit was made. */
const isEdit = (made: ToolCall) =>
  hasEdited(made) || (hasEffect(made.call, 'edit') && failedCheckOf(made) !== undefined);

/** The lines on which this call exited well. */
function successesOf({ notableCalls, plainSuccesses }: Summary, signature: number): number[] {
  const lines = notableCalls
    .filter((made) => made.call.signature === signature && hasSucceeded(made))
    .map(answerLineOf);
  for (let index = 0; index < plainSuccesses.length; index += 2) {
    if (plainSuccesses[index] === signature) lines.push(plainSuccesses[index + 1] ?? 0);
  }
  return lines;
}

function callLoops({ agentId, summary, progress, isAfterLastPrompt }: ThreadWork): Loop[] {
  const failures = summary.notableCalls.filter(isFailure);
  const repeated = [...groupBy(failures, ({ call, answer }) => `${call.signature}:${answer.errorHash}`).values()];
  // A failed check may exit well too.
  const failedLines = new Set(failures.map(answerLineOf));
  const actions = summary.actions.filter(([, line]) => !failedLines.has(line));
  const newActions = [...new Map(actions.toReversed()).values()];
  // Half a line earlier, so that a call's own sleep lies between it and the try before.
  const sleeps = summary.sleeps.map((line) => line - 0.5);
  return repeated.flatMap((same) => {
    const call = same[LOOP_TRIES - 1]?.call;
    if (!call) return [];
    const successes = successesOf(summary, call.signature).filter((line) => !failedLines.has(line));
    const lines = [...progress.lines, ...successes, ...newActions, ...sleeps];
    return longRuns(same, ({ answer }) => answer, { ...progress, lines }).map((run) => {
      const last = run.at(-1) as Failure;
      const { state, answer } = last;
      return {
        kind: state === 'denied' ? 'denied' : 'failed',
        agentId,
        tool: call.tool,
        input: call.summary,
        error: answer.error ?? failedCheckOf(last)?.tally,
        times: run.length,
        at: run[LOOP_TRIES - 1]?.answer.at ?? 0,
        stands: isAfterLastPrompt(answer) && successes.every((line) => line < answer.seq),
      };
    });
  });
}

/** One for each time that the thread was sent back, however many hooks and rows tell of it. */
function sendBacks({ agentId, summary: { groups }, marks }: ThreadWork, scope: Scope): (Place & { text?: string })[] {
  const told = ofType(marks, 'sent-back');
  const showsEveryOne = !scope.isLogAlone || agentId !== MAIN;
  if (told.length === 0 && showsEveryOne) return [];
  const restarts = ofType(marks, 'prompt', 'request', 'compaction', 'interrupt', 'client-message');
  return groups.flatMap((group, index) => {
    const [reply, next] = [lastOf(group), groups[index + 1]?.first];
    const [mark] = between(told, reply, next ?? { ...reply, seq: Infinity });
    if (mark) return mark;
    // A log has no row for a hook's `additionalContext`. It shows only as a reply after the turn's answer.
    if (showsEveryOne || reply.usesTool || next?.model !== reply.model) return [];
    return between(restarts, reply, next).length + between(scope.totals, reply, next).length > 0 ? [] : reply;
  });
}

function hookLoops(work: ThreadWork, scope: Scope): Loop[] {
  const { agentId, marks, progress, isAfterLastPrompt } = work;
  const tries = sendBacks(work, scope);
  if (tries.length < LOOP_TRIES) return [];
  // Any new turn shows that the hook let go of the one before. A log alone has no prompts to tell of one.
  const turns = ofType(marks, 'prompt', 'request').filter(
    (mark) => mark.type === 'prompt' || (scope.isLogAlone && mark.opensTurn),
  );
  const lines = [...progress.lines, ...turns.map(({ seq }) => seq)];
  return longRuns(tries, (place) => place, { ...progress, lines }).map((run) => ({
    kind: 'hook',
    agentId,
    tool: agentId === MAIN ? 'Stop' : 'SubagentStop',
    input: NO_TEXT,
    error: run.at(-1)?.text,
    times: run.length,
    at: run[LOOP_TRIES - 1]?.at ?? 0,
    stands: run.some(isAfterLastPrompt),
  }));
}

/** The threads that have tried often enough for a loop. Most runs have none. */
function suspectsIn({ roster, marks, isLogAlone }: Scope): Thread[] {
  const tries = [...roster.calls.filter(isFailure).map(({ call }) => call), ...ofType(marks, 'sent-back')];
  const suspects = [...groupBy(tries, ({ thread }) => roster.agentOf(thread))].flatMap(([agentId, own]) =>
    agentId !== undefined && own.length >= LOOP_TRIES ? [agentId] : [],
  );
  return unique(isLogAlone ? [MAIN, ...suspects] : suspects);
}

/** A log seldom echoes a prompt, but opens each turn. A turn after a task's finish may be the client's own. */
function typedPrompts(marks: readonly Mark[], signals: readonly Signal[]): readonly Place[] {
  const typed = ofType(marks, 'prompt').filter(({ automatic }) => !automatic);
  if (typed.length > 0) return typed;
  const finishes = onMain(signals).filter(({ state }) => state !== 'running');
  const turns = initsIn(marks);
  return turns.filter((turn, index) => between(finishes, turns[index - 1] ?? turn, turn).length === 0);
}

/** The subagents that a thread launched, and theirs. */
function descendantsOf(agentId: Thread, children: ReadonlyMap<Thread, readonly Subagent[]>): Thread[] {
  const family = new Set([agentId]);
  // A set's iterator also visits what is added on the way.
  for (const id of family) for (const child of children.get(id) ?? []) family.add(child.id);
  return [...family].slice(1);
}

export function loopsOf(scope: Scope): Loop[] {
  const suspects = suspectsIn(scope);
  if (suspects.length === 0) return [];
  const { roster, subagents } = scope;
  const marksOf = groupBy(scope.marks, ({ thread }) => roster.agentOf(thread));
  const children = groupBy(subagents, ({ parentId }) => parentId);
  const editsOf = (agentId: Thread) => roster.summaryOf(agentId).notableCalls.filter(isEdit);
  const typed = typedPrompts(marksOf.get(MAIN) ?? [], scope.signals);
  const lastPrompt = typed.at(-1);

  return suspects.flatMap((agentId) => {
    const marks = marksOf.get(agentId) ?? [];
    const prompts = agentId === MAIN ? typed : ofType(marks, 'prompt');
    const delegated = descendantsOf(agentId, children)
      .flatMap(editsOf)
      .map(({ call }) => call);
    const work: ThreadWork = {
      agentId,
      summary: roster.summaryOf(agentId),
      marks,
      progress: {
        lines: [...editsOf(agentId).map(answerLineOf), ...prompts.map(({ seq }) => seq)],
        times: [...delegated, ...(agentId === MAIN ? [] : typed)].map(({ at }) => at),
      },
      isAfterLastPrompt: ({ at, seq }) =>
        !lastPrompt || (agentId === MAIN ? seq > lastPrompt.seq : at >= lastPrompt.at),
    };
    return [...callLoops(work), ...hookLoops(work, scope)];
  });
}
