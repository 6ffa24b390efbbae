// Adds spends up.

import type { Role } from '../../analysis/money/books.ts';
import { type CostBasis, weakestBasis } from '../../basics/figures.ts';
import { cacheWrites } from '../../client/models/tokens.ts';
import type { SessionSpending, Spend } from './spending.ts';

export interface Totals {
  readonly totalUsd: number;
  /** The weakest of its sessions'. */
  readonly basis: CostBasis;
  readonly byRole: Readonly<Record<Role, number>>;
  readonly byModel: ReadonlyMap<string, number>;
  readonly tokens: Readonly<Record<'input' | 'output' | 'cacheRead' | 'cacheWrite', number>>;
  readonly cacheMissUsd: number;
  readonly sessions: number;
  readonly consultations: number;
  readonly denials: number;
  readonly prompts: number;
  /** The part of the total from sessions whose prompts are known. Format 1 stored none. */
  readonly promptedUsd: number;
}

const hasPrompts = ({ spends }: SessionSpending) => spends.findLast(({ prompts }) => prompts > 0) !== undefined;

export const usdPerPrompt = ({ prompts, promptedUsd }: Totals): number | undefined =>
  prompts > 0 ? promptedUsd / prompts : undefined;

/** The spends of one session must be added one after another. */
export class RunningTotals {
  readonly totals = {
    totalUsd: 0,
    basis: 'reported' as CostBasis,
    byRole: { main: 0, advisor: 0, subagents: 0, other: 0 },
    byModel: new Map<string, number>(),
    tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    cacheMissUsd: 0,
    sessions: 0,
    consultations: 0,
    denials: 0,
    prompts: 0,
    promptedUsd: 0,
  } satisfies Totals;
  lastSession: SessionSpending | undefined;
  lastAt = 0;
  #hasPrompts = false;

  add(session: SessionSpending, spend: Spend): void {
    const { totals } = this;
    const { usd, tokens } = spend;
    if (session !== this.lastSession) {
      this.lastSession = session;
      this.#hasPrompts = hasPrompts(session);
      totals.sessions++;
      totals.basis = weakestBasis([totals.basis, session.basis]);
    }
    this.lastAt = Math.max(this.lastAt, spend.at);
    totals.totalUsd += usd;
    totals.byRole[spend.role] += usd;
    if (usd > 0) totals.byModel.set(spend.model, (totals.byModel.get(spend.model) ?? 0) + usd);
    totals.tokens.input += tokens.input;
    totals.tokens.output += tokens.output;
    totals.tokens.cacheRead += tokens.cacheRead;
    totals.tokens.cacheWrite += cacheWrites(tokens);
    totals.cacheMissUsd += spend.cacheMissUsd;
    totals.consultations += spend.consultations;
    totals.denials += spend.denials;
    totals.prompts += spend.prompts;
    if (this.#hasPrompts) totals.promptedUsd += usd;
  }
}
