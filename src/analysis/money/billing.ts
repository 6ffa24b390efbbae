// Which of a run's replies each of the client's totals includes.
import { countWhile, sum } from '../../basics/lists.ts';
import { promptSize } from '../../client/models/tokens.ts';
import { MAIN, type Mark, type Place, type Total } from '../../client/records/events.ts';
import { rootLaunchesOf } from '../session/launches.ts';
import { between, liesBetween, ofType, onMain, opensTurn } from '../session/marks.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import { covers } from '../summaries/order.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';
import { billedPrompts } from './bills.ts';

export interface Billing {
  /** The totals that each added something, up to the latest. */
  readonly totals: readonly Total[];
  /** Whether the latest total includes what a thread did at this place. */
  isBilled(place: Place): boolean;
  /** The index of the first total that does. */
  coveredBy(place: Place): number | undefined;
}

/** Lines of the main thread. */
interface LineRange {
  readonly from: number;
  readonly to: number;
}

function risingTotals(totals: readonly Total[], latest: Total | undefined): Total[] {
  if (!latest) return [];
  const rising: Total[] = [];
  for (const total of totals.slice(0, totals.indexOf(latest))) {
    if (total.until !== 0 && total.usd > (rising.at(-1)?.usd ?? 0) && total.usd <= latest.usd) rising.push(total);
  }
  return [...rising, latest];
}

const promptsIn = ({ first, tokens }: ReplyGroup) =>
  first.usage.passes ? sum(first.usage.passes, (pass) => promptSize(pass.tokens)) : promptSize(tokens);

/**
 * A client that is killed saves no total, so the one that resumes its session goes on from an earlier total, or from zero.
 * That shows as a total whose tokens hold the replies since some turn began, and clearly not those before.
 */
function forgottenBy(
  totals: readonly Total[],
  marks: readonly Mark[],
  spent: readonly { seq: number; prompts: number }[],
): LineRange[] {
  const turns = onMain(ofType(marks, 'prompt', 'command', 'request')).filter(opensTurn);
  const compactions = onMain(ofType(marks, 'compaction'));
  const sums = [0];
  for (const { prompts } of spent) sums.push((sums.at(-1) ?? 0) + prompts);
  const spentBefore = ({ seq }: Place) => sums[countWhile(spent, (one) => one.seq < seq)] ?? 0;
  const steps = totals.map((total, index) => {
    const before = totals[index - 1];
    const start = before ?? { thread: MAIN, at: 0, seq: 0 };
    const added = billedPrompts(total) - (before ? billedPrompts(before) : 0);
    const shortfall = spentBefore(total) - spentBefore(start) - added;
    // A compaction is billed and leaves no reply, and a log leaves out subagents' replies.
    const surplus = total.result || liesBetween(compactions, start, total) ? 0 : -shortfall;
    return { start, total, added, shortfall, surplus };
  });

  return steps.flatMap(({ start, total, added, shortfall }, index) => {
    if (added <= 0 || shortfall <= 0) return [];
    const resumed = between(turns, start, total).find((turn) => spentBefore(turn) - spentBefore(start) >= shortfall);
    if (!resumed || spentBefore(resumed) === spentBefore(total)) return [];
    if (spentBefore(resumed) - spentBefore(start) > 2 * shortfall) return [];
    const madeUp = Math.max(0, ...steps.slice(index + 1).map(({ surplus }) => surplus));
    if (madeUp < shortfall / 2) return { from: start.seq, to: resumed.seq };
    // The first client was still open, and its own total came later. That one may lack the second client's replies.
    return shortfall - madeUp >= added / 2 ? { from: resumed.seq, to: total.seq } : [];
  });
}

export function billingOf(
  all: readonly Total[],
  latest: Total | undefined,
  roster: Roster,
  subagents: readonly Subagent[],
  marks: readonly Mark[],
): Billing {
  const totals = risingTotals(all, latest);
  const roots = latest ? rootLaunchesOf(subagents, roster) : new Map<string, Place>();
  const spent = [
    ...(latest ? roster.summaryOf(null).groups : []).map((group) => ({
      seq: group.first.seq,
      prompts: promptsIn(group),
    })),
    ...[...roots].map(([id, { seq }]) => ({
      seq,
      prompts: sum(roster.summaryOf(id).groups, (group) => (covers(latest, group.first) ? promptsIn(group) : 0)),
    })),
  ].sort((a, b) => a.seq - b.seq);
  const forgotten = forgottenBy(totals, marks, spent);

  const rootOf = (place: Place) => (place.thread === MAIN ? place : roots.get(roster.agentOf(place.thread) ?? MAIN));
  const isUnder = (total: Total | undefined, place: Place) =>
    covers(total, place) && covers(total, rootOf(place) ?? place);
  const isForgotten = (line: number) => forgotten.some(({ from, to }) => line > from && line < to);
  const isBilled = (place: Place) => isUnder(latest, place) && !isForgotten(rootOf(place)?.seq ?? 0);
  const firstOver = (place: Place) =>
    Math.min(
      countWhile(totals, (total) => !isUnder(total, place)),
      totals.length - 1,
    );
  return { totals, isBilled, coveredBy: (place) => (isBilled(place) ? firstOver(place) : undefined) };
}
