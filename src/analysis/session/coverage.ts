// What the input is known to show completely. Guard's rules and the cost's basis all read this, and nothing else decides
// whether a figure may be relied on.
import { countWhile, groupBy, sum } from '../../basics/lists.ts';
import { reuser } from '../../basics/reuse.ts';
import { familyOf } from '../../client/models/identity.ts';
import { MAIN, type Place, type Thread } from '../../client/records/events.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import type { Summary } from '../summaries/summary.ts';
import { type Gap, gap } from './gaps.ts';
import { countBefore, initsIn, ofType, onMain } from './marks.ts';
import type { Subagent } from './subagents.ts';
import { mayBeReply, promptTokensIn, type Survey, statedPromptTokens, strayAnswersIn, unreadIn } from './survey.ts';
import { tokenGaps } from './token-gaps.ts';

export type Aspect =
  'mainReplies' | 'subagentReplies' | 'subagentModels' | 'tokens' | 'denials' | 'consultations' | 'calls' | 'end';

/** For each aspect, what keeps it from being shown completely. */
export type Coverage = Readonly<Record<Aspect, readonly Gap[]>>;

/** The address of a Bedrock inference profile does not say which model is behind it. */
const hidesItsModel = (id: string) => id.startsWith('arn:') && !familyOf(id);
/** A thread replies again only once its calls are answered, unless a new prompt set it going. */
function lostResultsIn({ groups, notableCalls }: Summary, restarts: readonly Place[] = []): number {
  return notableCalls.filter(({ call, state }) => {
    const next = state === 'open' && groups[countWhile(groups, (group) => lastOf(group).seq <= call.seq)];
    return next && countBefore(restarts, call) === countBefore(restarts, lastOf(next));
  }).length;
}

/** Results say how many turns the main loop took, and how much it read. A CI wrapper may print nothing else. */
function leavesOutReplies({ inputKind, summaries: { totals, consults }, roster, subagents }: Survey): boolean {
  if (inputKind === 'result') return false;
  const results = totals.flatMap(({ result }) => result ?? []);
  const { groups } = roster.summaryOf(null);
  if (groups.length === 0 && subagents.length === 0)
    return totals.some(({ usd, result, until }) => (usd > 0 && until !== 0) || (result && !result.mainTokens));
  if (inputKind !== 'log') return false;
  const hasMoreTurns =
    results.some(({ turns }) => turns === undefined) ||
    sum(results, ({ turns = 0 }) => turns) > sum(groups, ({ count }) => count);
  // A log shows only the first pass of a reply that consults the advisor.
  return hasMoreTurns && onMain(consults).length === 0 && statedPromptTokens(totals) > promptTokensIn(groups);
}

/** Where each workflow ended, of those that ran more agents than the input shows. */
function unseenWorkflows({ summaries: { signals }, roster, subagents }: Survey): (Place | undefined)[] {
  const launches = roster.calls.filter(
    ({ call, state }) => call.tool === 'Workflow' && (state === 'launched' || state === 'done'),
  );
  if (launches.length === 0) return [];
  const byWorkflow = groupBy(subagents, ({ workflow, callId }) => workflow ?? (callId ? undefined : ''));
  return launches.flatMap(({ answer }) => {
    const { taskId, runId } = answer?.workflow ?? {};
    const finishes = signals.filter((signal) => signal.taskId === taskId);
    const expected = finishes.find(({ agentCount }) => agentCount !== undefined)?.agentCount ?? 1;
    const seen = sum([taskId, runId, ''], (id) => (id === undefined ? 0 : (byWorkflow.get(id)?.length ?? 0)));
    return seen < expected ? [finishes[0]] : [];
  });
}

function endGaps({ marks, roster, summaries, status, complete }: Survey): Gap[] {
  const group = roster.summaryOf(null).groups.at(-1);
  const lastKnown = Math.max(
    group ? lastOf(group).seq : 0,
    summaries.totals.findLast(({ result }) => result)?.seq ?? 0,
  );
  const damage = ofType(marks, 'damage');
  return [
    ...gap(status === 'lost' ? 'cut-end' : 'unfinished', !complete),
    ...gap('cut-end', complete && damage.some(({ cutsEnd }) => cutsEnd)),
    ...gap('unread-records', onMain(damage).filter((mark) => mark.seq > lastKnown).length),
  ];
}

const reuseShortfalls = reuser<Record<'strays' | 'lostResults' | 'apart' | 'unseen' | 'unknownModels', number>>();

/** Counts over all threads but the main one. They change only with the crew. */
function shortfallsOfCrew({ summaries, roster, subagents }: Survey, restarts: Map<Thread, Place[]>) {
  return reuseShortfalls(subagents, [roster.threadOwners], () => ({
    strays: sum(subagents, ({ id }) => strayAnswersIn(roster.summaryOf(id)).length),
    lostResults: sum(summaries.threads, ([thread, summary]) =>
      thread === MAIN ? 0 : lostResultsIn(summary, restarts.get(thread)),
    ),
    apart: subagents.filter(({ ownSession }) => ownSession).length,
    unseen: subagents.filter(({ showsAllReplies }) => !showsAllReplies).length,
    unknownModels: subagents.filter((agent) => agent.isCutShort || (knownModelsOf(agent)?.some(hidesItsModel) ?? true))
      .length,
  }));
}

export function coverageOf(survey: Survey): Coverage {
  const { inputKind, summaries, marks, roster } = survey;
  const main = roster.summaryOf(null);
  const { extents } = summaries;
  const noMain = [
    ...gap('no-records', extents.length === 0 && survey.expectsRecords),
    ...gap('no-main-file', inputKind === 'transcript' && extents.length > 0 && onMain(extents).length === 0),
  ];
  const workflows = unseenWorkflows(survey);
  const restarts = groupBy(
    ofType(marks, 'prompt', 'command', 'interrupt', 'request', 'compaction'),
    ({ thread }) => thread,
  );
  const crew = shortfallsOfCrew(survey, restarts);
  const lostRows = ofType(marks, 'missing-row');
  const cutStart = gap('cut-start', inputKind !== 'joined' && ofType(marks, 'missing-start').length > 0);

  const mainReplies = [
    ...gap('bare-result', inputKind === 'result'),
    ...noMain,
    ...cutStart,
    ...gap('replies-left-out', leavesOutReplies(survey)),
    ...gap('unread-records', onMain(unreadIn(marks)).filter(mayBeReply).length),
    ...gap('lost-calls', strayAnswersIn(main).length),
    ...gap('lost-rows', onMain(lostRows).length),
  ];
  // A main reply that is missing may have launched a subagent.
  const subagentFiles = [
    ...mainReplies,
    ...gap('unread-records', unreadIn(marks).filter((mark) => mark.thread !== MAIN && mayBeReply(mark)).length),
    ...gap('lost-calls', crew.strays),
    ...gap('lost-rows', lostRows.length - onMain(lostRows).length),
    ...gap('unseen-workflows', workflows.length),
    ...gap('teammates-apart', crew.apart),
  ];
  const subagentReplies = [...subagentFiles, ...gap('unseen-subagents', crew.unseen)];
  const calls = [
    ...subagentReplies,
    ...gap('unread-records', unreadIn(marks).filter((mark) => !mayBeReply(mark)).length),
    ...gap('lost-results', lostResultsIn(main, restarts.get(MAIN)) + crew.lostResults),
  ];

  const results = summaries.totals.flatMap(({ result }) => result ?? []);
  const everyTurnLists =
    results.length >= Math.max(1, initsIn(marks).length) && results.every(({ denials }) => denials !== undefined);
  return {
    mainReplies,
    subagentReplies,
    subagentModels: [...subagentFiles, ...gap('unknown-models', crew.unknownModels)],
    tokens: [...noMain, ...tokenGaps(survey, workflows)],
    denials: everyTurnLists ? [...cutStart, ...subagentFiles.filter(({ kind }) => kind === 'teammates-apart')] : calls,
    consultations: subagentReplies,
    calls,
    end: endGaps(survey),
  };
}

/** A log omits a foreground subagent's text, but names the model that its result came from. */
export function knownModelsOf({ models, model, onDisk, status }: Subagent): readonly string[] | undefined {
  if (models.length > 0 || (onDisk && status !== 'completed')) return models;
  return status === 'completed' && model ? [model] : undefined;
}
