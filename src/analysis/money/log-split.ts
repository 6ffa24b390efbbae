// A log without its transcript has placeholders for output counts, so its roles are worked out from the results.
import { sum, unique } from '../../basics/lists.ts';
import { mayAdvise } from '../../client/models/advisors.ts';
import { sameModel, shortName } from '../../client/models/identity.ts';
import { addTokens, canHold, NO_TOKENS, promptSize, tokensMissing } from '../../client/models/tokens.ts';
import type { Bill, Total } from '../../client/records/events.ts';
import type { Subagent } from '../session/subagents.ts';
import type { Role } from './books.ts';
import { billedCharge, type Charge, type Pricing, priceOf, usdOf } from './charges.ts';
import { tokensOf } from './ledger.ts';

export interface LogFacts {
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
export function advisorBills({ bills, seen, mainModel, subagents, showsSubagents }: LogFacts): Bill[] {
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

/** Charges for what the results bill beyond the replies that were seen, each to the one role that can have spent it. */
export function unseenCharges(log: LogFacts, pricing: Pricing): Charge[] {
  const { results, bills, seen, subagents, coveredBy } = log;
  const at = results.at(-1)?.at ?? 0;
  const charge = (role: Role, billedAs: string, usd: number, tokens = NO_TOKENS): Charge => {
    const model = seen.find((other) => sameModel(other.billedAs, billedAs) && other.role === role)?.model ?? billedAs;
    const spender = { role, agentId: role === 'main' ? null : undefined };
    return { ...billedCharge(spender, model, usd, tokens, at, coveredBy), billedAs };
  };

  const mainSeen = seen.filter(({ role }) => role === 'main');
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
    const largestPrompt = mainSeen.at(-1)?.largestPrompt ?? 0;
    const terms = results.at(-1)?.result?.terms;
    const usd = priceOf({ billedAs, tokens: missing, at, terms, largestPrompt, coveredBy }, pricing, log.version);
    priced = usd !== undefined;
    if (usd) found.push(charge('main', billedAs, usd, missing));
  }

  const advised = log.unpricedAdvice ? advisorBills(log) : [];
  for (const bill of bills) {
    const explained = [...seen, ...found].filter((other) => sameModel(other.billedAs, bill.model));
    const rest = bill.usd - sum(explained, usdOf);
    const spenders: Role[] = [];
    if (mainModels.includes(shortName(bill.model)) && !(priced && isComplete)) spenders.push('main');
    if (!(ownsBill && bill === mainBill)) {
      if (subagents.some(({ model }) => !model || sameModel(model, bill.model))) spenders.push('subagents');
      if (advised.includes(bill)) spenders.push('advisor');
    }
    const [role, rival] = spenders;
    if (rest > 0 && role && !rival)
      found.push(charge(role, bill.model, rest, tokensMissing(bill.tokens, tokensOf(explained))));
  }
  return found;
}
