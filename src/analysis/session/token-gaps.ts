// What the input lacks of the run's tokens, beyond what the client's total covers. Any such gap makes the cost a floor.
import { sum } from '../../basics/lists.ts';
import { NO_TOKENS, promptSize, tokenTotal } from '../../client/models/tokens.ts';
import type { Place, Total } from '../../client/records/events.ts';
import { isProgressThread } from '../../client/records/progress.ts';
import { NEGLIGIBLE_USD } from '../money/bills.ts';
import { succeeded } from '../money/consultations.ts';
import { hasFinalUsage, hasTokens, type ReplyGroup } from '../summaries/reply-groups.ts';
import { type Gap, gap } from './gaps.ts';
import { ofType } from './marks.ts';
import {
  initsIn,
  mayBeReply,
  promptTokensIn,
  type Survey,
  statedPromptTokens,
  strayAnswersIn,
  unreadIn,
} from './survey.ts';

/** A result says only what was added since the one before, so without the first, this run's cost passes for an earlier run's. */
function mayLackFirstResult({ summaries: { totals }, marks, complete }: Survey): boolean {
  const results = totals.filter(({ result }) => result);
  const isCutBefore = ofType(marks, 'damage', 'missing-start').some(({ seq }) => seq < (results[0]?.seq ?? 0));
  return isCutBefore || (complete && initsIn(marks) > results.length);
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
  const cameLate = statedPromptTokens(totals) > promptTokensIn(roster.summaryOf(null).groups);
  return ({ first }) => {
    if (hasTokens(first)) return false;
    return isBilled(first) ? !onlyClientReads && (hasFinalUsage(first) || !cameLate) : hasFinalUsage(first);
  };
}

/** A result that counts output and no prompt. */
const statesNoPrompt = ({ result }: Total) =>
  result?.mainTokens !== undefined && result.mainTokens.output > 0 && promptSize(result.mainTokens) === 0;

export function tokenGaps(survey: Survey, workflows: readonly (Place | undefined)[]): Gap[] {
  const { summaries, marks, subagents, consultations, total, isBilled } = survey;
  const threads = [...summaries.threads].flatMap(([thread, summary]) => (isProgressThread(thread) ? [] : summary));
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
