// What each growth of a thread's prompt is made of, measured from the usage of the replies on either side.
import { NO_TEXT } from '../../basics/excerpt.ts';
import { sum } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { promptSize, type Tokens } from '../../client/models/tokens.ts';
import type { Reply, Usage } from '../../client/records/events.ts';

/** A tool's result, or without `tool` a prompt, that came between two replies. */
export interface Arrival {
  /** In bytes. */
  readonly size: number;
  readonly tool?: string;
  readonly input?: ConversationText;
}

interface MeasuredResult {
  readonly tool: string;
  readonly input: ConversationText;
  readonly tokens: number;
  /** How many replies have read it. */
  readonly reads: number;
}

/** What a number of replies did to the context that they found. */
export interface Growth {
  readonly steps: number;
  /** The share of the earlier context that is left. */
  readonly kept: number;
  readonly replies: number;
  readonly prompts: number;
  readonly tools: number;
  readonly largestResults: readonly MeasuredResult[];
}

const LARGEST_RESULTS = 10;

const NO_GROWTH: Growth = { steps: 0, kept: 1, replies: 0, prompts: 0, tools: 0, largestResults: [] };

/** The top level adds up every pass, so the context is that of the last one. */
export const lastPass = ({ tokens, passes }: Usage): Tokens =>
  passes?.findLast(({ by }) => by === 'executor')?.tokens ?? tokens;

export const contextOf = ({ usage }: Pick<Reply, 'usage'>): number => promptSize(lastPass(usage));

/** The tokens that each arrival added: what the earlier reply's output does not explain, shared by size. */
export function tokensAdded(before: Reply, after: Reply, arrivals: readonly Arrival[]): number[] {
  const unexplained = Math.max(0, contextOf(after) - contextOf(before) - lastPass(before.usage).output);
  const size = sum(arrivals, (arrival) => arrival.size);
  return arrivals.map((arrival) => (size > 0 ? (unexplained * arrival.size) / size : unexplained / arrivals.length));
}

export function growthBetween(before: Reply, after: Reply, arrivals: readonly Arrival[]): Growth {
  const from = contextOf(before);
  const to = contextOf(after);
  if (to <= from) return { ...NO_GROWTH, steps: 1, kept: from > 0 ? to / from : 1 };
  const added = tokensAdded(before, after, arrivals);
  const largestResults: MeasuredResult[] = [];
  let prompts = 0;
  arrivals.forEach(({ tool, input = NO_TEXT }, index) => {
    const tokens = added[index] ?? 0;
    if (tool === undefined) prompts += tokens;
    else if (tokens > 0) largestResults.push({ tool, input, tokens, reads: 1 });
  });
  const tools = sum(largestResults, ({ tokens }) => tokens);
  return { steps: 1, kept: 1, replies: to - from - prompts - tools, prompts, tools, largestResults };
}

/** Sizes are rounded, so that the noise of floating point cannot decide between equals. */
const largestOf = (results: MeasuredResult[]): MeasuredResult[] =>
  results.sort((a, b) => Math.round(b.tokens - a.tokens) || b.reads - a.reads).slice(0, LARGEST_RESULTS);

/** Growths that followed one another, as one. */
export function chained(growths: readonly Growth[]): Growth {
  let [steps, kept, replies, prompts, tools] = [0, 1, 0, 0, 0];
  let results: MeasuredResult[] = [];
  let least = 0;
  // From the last to the first, since each is shrunk by those after it.
  for (const growth of growths.toReversed()) {
    replies += growth.replies * kept;
    prompts += growth.prompts * kept;
    tools += growth.tools * kept;
    for (const { tool, input, tokens, reads } of growth.largestResults) {
      // Most are plainly too small for the list, which spares sorting them.
      if (tokens * kept < least) continue;
      results.push({ tool, input, tokens: tokens * kept, reads: reads + steps });
      if (results.length < 3 * LARGEST_RESULTS) continue;
      results = largestOf(results);
      least = (results.at(-1)?.tokens ?? 0) - 1;
    }
    steps += growth.steps;
    kept *= growth.kept;
  }
  return { steps, kept, replies, prompts, tools, largestResults: largestOf(results) };
}
