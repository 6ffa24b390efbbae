// A loop is one call failing five times in a thread, with no success of it, no edit and no prompt between.
import { countWhile, groupBy } from '../../basics/lists.ts';
import type { Answer, Mark } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import type { Summary } from '../summaries/summary.ts';
import { hasEdited, hasSucceeded, type ToolCall } from '../summaries/tool-calls.ts';

export const LOOP_FAILURES = 5;

export interface Loop {
  readonly agentId: string | null;
  readonly tool: string;
  readonly input: string;
  readonly error?: string;
  readonly times: number;
  /** Of the failure that made it a loop. */
  readonly at: number;
  /** The call has not succeeded since, and the person has not prompted again. */
  readonly stands: boolean;
}

type Failure = ToolCall & { readonly answer: Answer };

const ascending = (values: number[]) => values.sort((a, b) => a - b);
const anyWithin = (values: readonly number[], from: number, to: number) =>
  (values[countWhile(values, (value) => value <= from)] ?? Infinity) < to;

/** The lines on which each of these calls succeeded. */
function successesOf({ notableCalls, plainSuccesses }: Summary, signatures: readonly number[]): Map<number, number[]> {
  const lines = new Map(signatures.map((signature): [number, number[]] => [signature, []]));
  for (const made of notableCalls) if (hasSucceeded(made)) lines.get(made.call.signature)?.push(made.answer?.seq ?? 0);
  for (let index = 0; index < plainSuccesses.length; index += 2) {
    lines.get(plainSuccesses[index] ?? 0)?.push(plainSuccesses[index + 1] ?? 0);
  }
  return lines;
}

export function loopsOf(roster: Roster, subagents: readonly Subagent[], marks: readonly Mark[]): Loop[] {
  const failures = roster.calls.filter((made): made is Failure => made.state === 'failed');
  if (failures.length < LOOP_FAILURES) return [];
  const edits = groupBy(roster.calls.filter(hasEdited), ({ call }) => roster.agentOf(call.thread));
  const prompts = groupBy(ofType(marks, 'prompt'), ({ thread }) => roster.agentOf(thread));
  const typed = (prompts.get(null) ?? []).filter(({ automatic }) => !automatic);
  const children = groupBy(subagents, ({ parentId }) => parentId);

  return [...groupBy(failures, ({ call }) => roster.agentOf(call.thread))].flatMap(([agentId, own]) => {
    const repeated = [...groupBy(own, ({ call }) => call.signature)].filter(([, same]) => same.length >= LOOP_FAILURES);
    if (agentId === undefined || repeated.length === 0) return [];
    const successes = successesOf(
      roster.summaryOf(agentId),
      repeated.map(([signature]) => signature),
    );
    const ownPrompts = agentId === null ? typed : (prompts.get(agentId) ?? []);
    const breakLines = ascending([
      ...(edits.get(agentId) ?? []).map(({ answer }) => answer?.seq ?? 0),
      ...ownPrompts.map(({ seq }) => seq),
    ]);
    // An edit that it delegated makes a new round too. What happens in another thread is placed by its time.
    const delegated = (children.get(agentId) ?? []).flatMap(({ id }) => edits.get(id) ?? []).map(({ call }) => call.at);
    const breakTimes = ascending([...delegated, ...(agentId === null ? [] : typed.map(({ at }) => at))]);

    return repeated.flatMap(([signature, same]) => {
      const succeededOn = ascending(successes.get(signature) ?? []);
      const streaks: Failure[][] = [];
      for (const failure of same) {
        const [from, to] = [streaks.at(-1)?.at(-1)?.answer, failure.answer];
        const goesOn =
          from &&
          ![breakLines, succeededOn].some((lines) => anyWithin(lines, from.seq, to.seq)) &&
          !anyWithin(breakTimes, from.at, to.at);
        if (goesOn) streaks.at(-1)?.push(failure);
        else streaks.push([failure]);
      }
      return streaks.flatMap((streak): Loop | [] => {
        const [decisive, last] = [streak[LOOP_FAILURES - 1], streak.at(-1)];
        if (!decisive || !last) return [];
        const { call, answer } = last;
        const prompt = typed.at(-1);
        const wasPrompted =
          prompt !== undefined && (agentId === null ? prompt.seq > answer.seq : prompt.at > answer.at);
        const stands = !wasPrompted && !anyWithin(succeededOn, answer.seq, Infinity);
        return {
          agentId,
          tool: call.tool,
          input: call.summary,
          error: answer.error,
          times: streak.length,
          at: decisive.answer.at,
          stands,
        };
      });
    });
  });
}
