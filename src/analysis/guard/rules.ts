// What a pipeline may ask of a job, and the answers that it can get.

export interface GuardRules {
  readonly model?: readonly string[];
  readonly noSubagentModel?: readonly string[];
  readonly maxCost?: number;
  readonly maxConsultations?: number;
  readonly noDenials?: boolean;
  readonly noLoops?: boolean;
  readonly succeeded?: boolean;
  readonly checksPass?: boolean;
  /** In milliseconds, as `maxSilence` is. Only a job that crewtop started has these two measured. */
  readonly timeout?: number;
  readonly maxSilence?: number;
  readonly strict?: boolean;
}

export type Verdict = 'holds' | 'broken' | 'unknown';

export interface Assessment {
  readonly verdict: Verdict;
  readonly evidence: string;
  /** It holds by one of the exceptions that `--strict` refuses, so its evidence must be shown. */
  readonly isLenient?: boolean;
}

export interface GuardRuling extends Assessment {
  /** The flag's name, such as `max-cost`. */
  readonly rule: string;
}

export interface Judgement {
  readonly verdict: Verdict;
  readonly rulings: readonly GuardRuling[];
}

export const worstVerdict = (judged: readonly { readonly verdict: Verdict }[]): Verdict =>
  (['broken', 'unknown'] as const).find((worst) => judged.some(({ verdict }) => verdict === worst)) ?? 'holds';

export const judgementOf = (rulings: readonly GuardRuling[]): Judgement => ({
  verdict: worstVerdict(rulings),
  rulings,
});
