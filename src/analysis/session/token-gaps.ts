// What the input lacks of the run's tokens, beyond what the client's total covers. Any such gap makes the cost a floor.
import { sum } from '../../basics/lists.ts';
import { exceeds } from '../../client/models/prices.ts';
import { NO_TOKENS, promptSize, tokenTotal } from '../../client/models/tokens.ts';
import type { Place, Reply, Total } from '../../client/records/events.ts';
import { isProgressThread } from '../../client/records/progress.ts';
import { succeeded } from '../money/consultations.ts';
import { hasFinalUsage, hasTokens, isCounted, type ReplyGroup } from '../summaries/reply-groups.ts';
import type { Summaries } from '../summaries/summariser.ts';
import { type Gap, gap } from './gaps.ts';
import { initsIn, ofType } from './marks.ts';
import { mayBeReply, promptTokensIn, type Survey, statedPromptTokens, strayAnswersIn, unreadIn } from './survey.ts';

/** A result says only what was added since the one before, so without the first, this run's cost passes for an earlier run's. */
function mayLackFirstResult({ summaries: { totals }, marks, complete }: Survey): boolean {
  const results = totals.filter(({ result }) => result);
  const isCutBefore = ofType(marks, 'damage', 'missing-start').some(({ seq }) => seq < (results[0]?.seq ?? 0));
  return isCutBefore || (complete && initsIn(marks).length > results.length);
}

function deniesItsWork(total: Total | undefined): boolean {
  if (total?.usd !== 0 || !total.result) return false;
  const { mainTokens = NO_TOKENS, turns = 0, error } = total.result;
  return tokenTotal(mainTokens) > 0 || turns > (error === undefined ? 0 : 1);
}

/** A client that is told of no prompt tokens adds nothing for them to its own total either. */
function lacksCounts({ totals, total, marks, roster, isBilled }: Survey): (reply: Reply) => boolean {
  // Counts in a form that crewtop cannot read were still read by the client.
  const onlyClientReads = ofType(marks, 'misfit').length > 0 && (total?.usd ?? 0) > 0;
  // Some proxies give the counts only at a reply's end, which a log does not show.
  const cameLate = statedPromptTokens(totals) > promptTokensIn(roster.summaryOf(null).groups);
  return (reply) => {
    if (hasTokens(reply)) return false;
    return isBilled(reply) ? !onlyClientReads && (hasFinalUsage(reply) || !cameLate) : hasFinalUsage(reply);
  };
}

/** A result that counts output and no prompt. */
const statesNoPrompt = ({ result }: Total) =>
  result?.mainTokens !== undefined && result.mainTokens.output > 0 && promptSize(result.mainTokens) === 0;

/** The replies that lack final usage or tokens, and the results whose calls are missing, in all threads. */
function flawsIn({ threads }: Summaries) {
  const uncounted: ReplyGroup[] = [];
  const strays: Place[] = [];
  for (const [thread, summary] of threads) {
    if (isProgressThread(thread)) continue;
    for (const group of summary.groups) if (!isCounted(group.first)) uncounted.push(group);
    for (const answer of strayAnswersIn(summary)) strays.push(answer);
  }
  return { uncounted, strays };
}

export function tokenGaps(survey: Survey, workflows: readonly (Place | undefined)[]): Gap[] {
  const { summaries, marks, subagents, consultations, total, isBilled } = survey;
  const { uncounted, strays } = flawsIn(summaries);
  const repliesThat = (test: (reply: Reply) => boolean) =>
    sum(uncounted, ({ first, count }) => (test(first) ? count : 0));
  // In a log, a subagent's end is told before the result that waits for it, with or without a time.
  const wasBilledAt = (agentId: string | null, at: number) =>
    total !== undefined &&
    (!total.inLog || at <= total.at) &&
    (agentId ? isBilled({ thread: agentId, at, seq: 0 }) : total.inLog || at <= total.at);
  const unbilled = subagents
    .filter(({ onDisk, isCutShort }) => !onDisk || isCutShort)
    .filter(({ id, status, stints }) => status === 'running' || !wasBilledAt(id, stints.at(-1)?.to ?? 0));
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
    ...gap('lost-calls', strays.filter((answer) => !isBilled(answer)).length),
    ...gap(
      'no-final-usage',
      repliesThat((reply) => !hasFinalUsage(reply) && !isBilled(reply)),
    ),
    ...gap('no-token-counts', repliesThat(lacksCounts(survey)) || survey.totals.some(statesNoPrompt)),
    ...gap('zero-total', deniesItsWork(total)),
    ...gap(
      'falling-total',
      total !== undefined && survey.totals.some(({ usd, until }) => until !== 0 && exceeds(usd, total.usd)),
    ),
    ...gap('no-subagent-files', unbilled.filter(({ onDisk, ownSession }) => !onDisk && !ownSession).length),
    ...gap('cut-subagent-files', unbilled.filter(({ isCutShort }) => isCutShort).length),
    ...gap('unseen-workflows', workflows.filter((end) => !end || !isBilled(end)).length),
    ...gap('teammates-apart', subagents.filter(({ ownSession }) => ownSession).length),
    ...gap('uncosted-consultations', uncosted.length),
  ];
}
