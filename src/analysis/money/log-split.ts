// A log without its transcript has placeholders for output counts, so its roles are worked out from the results.
import { unique } from '../../basics/lists.ts';
import { mayAdvise } from '../../client/models/advisors.ts';
import { sameModel, shortName } from '../../client/models/identity.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { addTokens, canHold, NO_TOKENS, promptSize, tokensMissing, tokenTotal } from '../../client/models/tokens.ts';
import type { Bill, Total } from '../../client/records/events.ts';
import type { Subagent } from '../session/subagents.ts';
import { billsBeyond } from './bills.ts';
import type { Role } from './books.ts';
import { billedUsdOf, billOfCharge, type Charge, chargeOfBill, type Pricing } from './charges.ts';
import { tokensOf } from './ledger.ts';

interface LogFacts {
  readonly results: readonly Total[];
  readonly bills: readonly Bill[];
  /** The charges that the latest result covers. */
  readonly seen: readonly Charge[];
  readonly mainModel: string | undefined;
  readonly subagents: readonly Subagent[];
  /** Whether a consultation succeeded whose cost no reply shows. */
  readonly unpricedAdvice: boolean;
  /** False for a bare result, where any model may have been a subagent's. */
  readonly showsSubagents: boolean;
  readonly version: string | undefined;
  /** The index of the latest total in the books. */
  readonly coveredBy: number;
}

/** The bills that the advisor can have run up. */
function advisorBills({ bills, seen, mainModel, subagents, showsSubagents }: LogFacts): Bill[] {
  const named = seen.filter(({ role }) => role === 'advisor');
  if (named.length > 0) return bills.filter((bill) => named.some(({ model }) => sameModel(model, bill.model)));
  if (!showsSubagents) return [];
  const workers = [mainModel, ...seen.map(({ billedAs }) => billedAs), ...subagents.map(({ model }) => model)].filter(
    (model) => model !== undefined,
  );
  const able = bills.filter((bill) => workers.some((worker) => mayAdvise(bill.model, worker)));
  const unused = able.filter((bill) => !workers.some((worker) => sameModel(worker, bill.model)));
  return unused.length === 0 ? able : unused.length === 1 ? unused : [];
}

/** The replies whose uncounted output the bill may hold: the cheapest model's first, and of one model the latest. */
function possibleAuthorsOf(role: Role, bill: Bill, seen: readonly Charge[], prices: PriceList): Charge[] {
  const billed = seen.filter((charge) => charge.role === role && sameModel(charge.billedAs, bill.model));
  const uncounted = billed.filter(({ isFinal }) => !isFinal);
  const usdOn = ({ model, at }: Charge) => prices.price(model, bill.tokens, at) ?? 0;
  return (uncounted.length > 0 ? uncounted : billed).toReversed().sort((a, b) => usdOn(a) - usdOn(b));
}

/** Charges for what the results bill beyond the replies that were seen, each to the one role that can have spent it. */
function unseenCharges(log: LogFacts, pricing: Pricing): Charge[] {
  const { results, bills, seen, subagents, coveredBy } = log;
  const mainSeen = seen.filter(({ role }) => role === 'main');
  const charge = (role: Role, bill: Bill): Charge => {
    const authors = possibleAuthorsOf(role, bill, seen, pricing.ours);
    const [alike] = authors;
    const isMain = role === 'main';
    const booking = { role, agentId: isMain ? null : undefined, at: results.at(-1)?.at ?? 0, coveredBy };
    return {
      ...chargeOfBill(bill, { ...booking, isFinal: tokenTotal(bill.tokens) > 0 }),
      model: alike?.model ?? bill.model,
      dearestModel: authors.at(-1)?.model,
      largestPrompt: alike?.largestPrompt ?? 0,
      terms: isMain ? results.at(-1)?.result?.terms : undefined,
    };
  };

  const mainModels =
    mainSeen.length > 0
      ? unique(mainSeen.map(({ billedAs }) => shortName(billedAs)))
      : [shortName(log.mainModel ?? '')];
  const stated = results.flatMap(({ result }) => result?.mainTokens ?? []);
  const mainTokens = stated.reduce(addTokens, NO_TOKENS);
  // A run that is cut short leaves its last replies out of `result.usage`.
  const isComplete = stated.length > 0 && promptSize(mainTokens) >= promptSize(tokensOf(mainSeen));

  const found: Charge[] = [];
  const billedAs = mainSeen.at(-1)?.billedAs ?? log.mainModel;
  const mainBill = bills.find(({ model }) => mainModels.includes(shortName(model)));
  const ownsBill = mainModels.length === 1 && mainBill !== undefined && canHold(mainTokens, mainBill.tokens);
  const missing = tokensMissing(mainTokens, tokensOf(mainSeen));
  let priced = false;
  if (billedAs && mainModels.length === 1 && !ownsBill) {
    const unseen = charge('main', { model: billedAs, usd: 0, tokens: missing });
    const usd = billedUsdOf(unseen, pricing, log.version);
    priced = usd !== undefined;
    if (usd) found.push({ ...unseen, usd });
  }

  const billedFor = new Map(
    seen.flatMap(({ role, agentId, billedAs }) => (role === 'subagents' ? [[agentId, billedAs]] : [])),
  );
  const subagentBills = subagents.map(({ id, model }) => billedFor.get(id) ?? model);
  const advised = log.unpricedAdvice ? advisorBills(log) : [];
  for (const rest of billsBeyond(bills, [...seen, ...found].map(billOfCharge))) {
    const isFor = (model: string | undefined) => model !== undefined && sameModel(model, rest.model);
    const spenders: Role[] = [];
    if (mainModels.includes(shortName(rest.model)) && !(priced && isComplete)) spenders.push('main');
    if (!(ownsBill && isFor(mainBill.model))) {
      if (subagentBills.some((model) => !model || isFor(model))) spenders.push('subagents');
      if (advised.some(({ model }) => isFor(model))) spenders.push('advisor');
    }
    const [role, rival] = spenders;
    // Tokens that the client billed too low are still that role's.
    if (role && !rival && (rest.usd > 0 || tokenTotal(rest.tokens) > 0)) found.push(charge(role, rest));
  }
  return found;
}

/** What the results add to the replies, and the advisor's model where only one can be. */
export function splitLog(log: LogFacts, pricing: Pricing): { unseen: Charge[]; advisorModel: string | undefined } {
  const [bill, rival] = advisorBills(log);
  return { unseen: unseenCharges(log, pricing), advisorModel: rival ? undefined : bill?.model };
}
