// What the input is known to show completely. Guard's rules and the cost's basis all read this, and nothing else decides
// whether a figure may be relied on.
import { groupBy, sum } from '../../basics/lists.ts';
import { familyOf } from '../../client/models/identity.ts';
import { NO_TOKENS, promptSize, tokenTotal } from '../../client/models/tokens.ts';
import { MAIN, type Mark, type Place, type Total } from '../../client/records/events.ts';
import { isStandIn } from '../../client/records/progress.ts';
import { NEGLIGIBLE_USD } from '../money/bills.ts';
import { type Consultation, succeeded } from '../money/consultations.ts';
import { hasFinalUsage, hasTokens, lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import type { Summaries } from '../summaries/summariser.ts';
import type { Summary } from '../summaries/summary.ts';
import { type Gap, gap } from './gaps.ts';
import { countBefore, ofType, onMain } from './marks.ts';
import type { Roster } from './roster.ts';
import type { InputKind } from './session-facts.ts';
import type { Status } from './status.ts';
import type { Subagent } from './subagents.ts';

export type Aspect =
  'mainReplies' | 'subagentReplies' | 'subagentModels' | 'tokens' | 'denials' | 'consultations' | 'calls' | 'end';

/** For each aspect, what keeps it from being shown completely. */
export type Coverage = Readonly<Record<Aspect, readonly Gap[]>>;

export interface Survey {
  readonly inputKind: InputKind;
  readonly summaries: Summaries;
  /** With a mark of damage for each file that is cut. */
  readonly marks: readonly Mark[];
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly consultations: readonly Consultation[];
  /** In order, and each with what earlier processes had spent. */
  readonly totals: readonly Total[];
  readonly total: Total | undefined;
  /** Whether the latest total includes what a thread did at this place. */
  readonly isBilled: (place: Place) => boolean;
  /** Whether the first result is taken to show what an earlier run had spent. */
  readonly carriesTotal: boolean;
  /** Without any record, it is not known to have spent nothing: its client has work, or its log is empty. */
  readonly expectsRecords: boolean;
  readonly status: Status;
  readonly complete: boolean;
}

/** The address of a Bedrock inference profile does not say which model is behind it. */
const hidesItsModel = (id: string) => id.startsWith('arn:') && !familyOf(id);
const turnsIn = (marks: readonly Mark[]) => ofType(marks, 'request').filter(({ opensTurn }) => opensTurn).length;
const unreadIn = (marks: readonly Mark[]) => ofType(marks, 'damage', 'misfit');
const mayBeReply = (mark: Mark<'damage' | 'misfit'>) => mark.type === 'misfit' || mark.mayBeReply;

const promptsIn = (groups: readonly ReplyGroup[]) => sum(groups, ({ tokens }) => promptSize(tokens));
const statedPrompts = (totals: readonly Total[]) =>
  sum(totals, ({ result }) => promptSize(result?.mainTokens ?? NO_TOKENS));

/** A result whose call is nowhere shows that a reply is missing. */
const strayAnswersIn = ({ strays }: Summary) => strays.filter(({ kind }) => kind === 'answer');

/** A thread replies again only once its calls are answered, unless a new prompt set it going. */
function lostResultsIn({ groups, notableCalls }: Summary, restarts: readonly Place[]): number {
  const replies = groups.map(lastOf);
  return notableCalls.filter(({ call, state }) => {
    const next = state === 'open' && replies[countBefore(replies, { seq: call.seq + 0.5 })];
    return next && countBefore(restarts, call) === countBefore(restarts, next);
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
  return hasMoreTurns && onMain(consults).length === 0 && statedPrompts(totals) > promptsIn(groups);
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

/** A result says only what was added since the one before, so without the first, this run's cost passes for an earlier run's. */
function mayLackFirstResult({ summaries: { totals }, marks, complete }: Survey): boolean {
  const results = totals.filter(({ result }) => result);
  const isCutBefore = ofType(marks, 'damage', 'missing-start').some(({ seq }) => seq < (results[0]?.seq ?? 0));
  return isCutBefore || (complete && turnsIn(marks) > results.length);
}

function deniesItsWork(total: Total | undefined): boolean {
  if (total?.usd !== 0 || !total.result) return false;
  const { mainTokens = NO_TOKENS, turns = 0, error } = total.result;
  return tokenTotal(mainTokens) > 0 || turns > (error === undefined ? 0 : 1);
}

/** A client that is told of no prompt tokens adds nothing for them to its own total either. */
function lacksCounts({ totals, total, marks, roster, isBilled }: Survey): (group: ReplyGroup) => boolean {
  // Counts in a form that crewtop cannot read were still read by the client.
  const onlyClientReads = ofType(marks, 'misfit').length > 0 && (total?.usd ?? 0) > 0;
  // Some proxies give the counts only at a reply's end, which a log does not show.
  const cameLate = statedPrompts(totals) > promptsIn(roster.summaryOf(null).groups);
  return ({ first }) => {
    if (hasTokens(first)) return false;
    return isBilled(first) ? !onlyClientReads && (hasFinalUsage(first) || !cameLate) : hasFinalUsage(first);
  };
}

/** A result that counts output and no prompt. */
const statesNoPrompt = ({ result }: Total) =>
  result?.mainTokens !== undefined && result.mainTokens.output > 0 && promptSize(result.mainTokens) === 0;

function tokenGaps(survey: Survey, workflows: readonly (Place | undefined)[]): Gap[] {
  const { summaries, marks, subagents, consultations, total, isBilled } = survey;
  const threads = [...summaries.threads].flatMap(([thread, summary]) => (isStandIn(thread) ? [] : summary));
  const groups = threads.flatMap((summary) => summary.groups);
  const later = groups.filter(({ first }) => !isBilled(first));
  const replies = (among: typeof groups) => sum(among, ({ count }) => count);
  // In a log, a subagent's end is told before the result that waits for it, with or without a time.
  const wasBilledAt = (agentId: string | null, at: number) =>
    total !== undefined &&
    (!total.inLog || at <= total.at) &&
    (agentId ? isBilled({ thread: agentId, at, seq: 0 }) : total.inLog || at <= total.at);
  const unbilled = subagents.filter(
    ({ id, status, stints }) => status === 'running' || !wasBilledAt(id, stints.at(-1)?.to ?? 0),
  );
  const uncosted = consultations.filter(
    (asked) => succeeded(asked) && !asked.tokens && !wasBilledAt(asked.agentId, asked.at),
  );
  return [
    ...gap('lost-first-result', survey.carriesTotal && mayLackFirstResult(survey)),
    ...gap(
      'cut-start',
      ofType(marks, 'missing-start').some((mark) => !isBilled(mark)),
    ),
    ...gap('unread-records', unreadIn(marks).filter((mark) => mayBeReply(mark) && !isBilled(mark)).length),
    ...gap('lost-calls', threads.flatMap(strayAnswersIn).filter((answer) => !isBilled(answer)).length),
    ...gap('no-final-usage', replies(later.filter(({ first }) => !hasFinalUsage(first)))),
    ...gap('no-token-counts', replies(groups.filter(lacksCounts(survey))) || survey.totals.some(statesNoPrompt)),
    ...gap('zero-total', deniesItsWork(total)),
    ...gap(
      'falling-total',
      total !== undefined && survey.totals.some(({ usd, until }) => until !== 0 && usd > total.usd + NEGLIGIBLE_USD),
    ),
    ...gap('no-subagent-files', unbilled.filter(({ onDisk, ownSession }) => !onDisk && !ownSession).length),
    ...gap('cut-subagent-files', unbilled.filter(({ isCutShort }) => isCutShort).length),
    ...gap('unseen-workflows', workflows.filter((end) => !end || !isBilled(end)).length),
    ...gap('teammates-apart', subagents.filter(({ ownSession }) => ownSession).length),
    ...gap('uncosted-consultations', uncosted.length),
  ];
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

export function coverageOf(survey: Survey): Coverage {
  const { inputKind, summaries, marks, roster, subagents } = survey;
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
    ...gap(
      'lost-calls',
      sum(subagents, ({ id }) => strayAnswersIn(roster.summaryOf(id)).length),
    ),
    ...gap('lost-rows', lostRows.length - onMain(lostRows).length),
    ...gap('unseen-workflows', workflows.length),
    ...gap('teammates-apart', subagents.filter(({ ownSession }) => ownSession).length),
  ];
  const subagentReplies = [
    ...subagentFiles,
    ...gap('unseen-subagents', subagents.filter((agent) => !agent.showsAllReplies).length),
  ];
  const calls = [
    ...subagentReplies,
    ...gap('unread-records', unreadIn(marks).filter((mark) => !mayBeReply(mark)).length),
    ...gap(
      'lost-results',
      sum(summaries.threads, ([thread, summary]) => lostResultsIn(summary, restarts.get(thread) ?? [])),
    ),
  ];

  const results = summaries.totals.flatMap(({ result }) => result ?? []);
  const everyTurnLists =
    results.length >= Math.max(1, turnsIn(marks)) && results.every(({ denials }) => denials !== undefined);
  return {
    mainReplies,
    subagentReplies,
    subagentModels: [
      ...subagentFiles,
      ...gap(
        'unknown-models',
        subagents.filter((agent) => agent.isCutShort || (knownModelsOf(agent)?.some(hidesItsModel) ?? true)).length,
      ),
    ],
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
