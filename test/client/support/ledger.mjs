// What a run should cost, worked out from the API's ledger with none of crewtop's code.

/** List prices in dollars per million tokens: input, output and cache read. Writes are multiples of input. */
const PRICES = [
  [/opus-5-[56]/, [4, 20, 0.2]],
  [/opus-(5|4-[5-8])/, [5, 25, 0.5]],
  [/sonnet-5-[56]/, [2, 10, 0.1]],
  [/sonnet-5/, [2, 10, 0.2]],
  [/sonnet-4/, [3, 15, 0.3]],
  [/haiku-5-5/, [0.1, 0.5, 0.01], { above: 100_000, times: 5 }],
  [/haiku-4-5/, [1, 5, 0.1]],
];

function priceOf(model, usage) {
  const [, rates, longPrompt] = PRICES.find(([pattern]) => pattern.test(model)) ?? [];
  if (!rates) throw new Error(`${model} has no price in ${import.meta.filename}`);
  const [input, output, read] = rates;
  const { ephemeral_5m_input_tokens: write5m, ephemeral_1h_input_tokens: write1h } = usage.cache_creation;
  const prompt = usage.input_tokens + usage.cache_read_input_tokens + write5m + write1h;
  const microdollars =
    (usage.input_tokens + 1.25 * write5m + 2 * write1h) * input +
    usage.output_tokens * output +
    usage.cache_read_input_tokens * read;
  return (microdollars * (longPrompt && prompt > longPrompt.above ? longPrompt.times : 1)) / 1e6;
}

/** Every actor but the `mainActors` and the client's housekeeping is a subagent. */
export function billOf(ledger, mainActors = ['main']) {
  const bill = { total: 0, main: 0, advisor: 0, subagents: 0, other: 0 };
  for (const { actor, asked, usage } of ledger) {
    const role = actor === 'housekeeping' ? 'other' : mainActors.includes(actor) ? 'main' : 'subagents';
    for (const pass of usage.iterations ?? [usage]) {
      const isAdvice = pass.type === 'advisor_message';
      // The client bills a reply as the model that it asked for, whichever one answered.
      const usd = priceOf(isAdvice ? pass.model : asked, pass);
      bill[isAdvice ? 'advisor' : role] += usd;
      bill.total += usd;
    }
  }
  return bill;
}

export const dollars = (usd) => `$${usd.toFixed(2)}`;

/** The model that last answered `actor`, as crewtop shows it to people. */
export const shownModel = (ledger, actor) =>
  ledger.findLast((reply) => reply.actor === actor).model.replace(/^claude-|-\d{8}$/g, '');
