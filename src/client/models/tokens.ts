export const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite5m', 'cacheWrite1h'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];
export type Tokens = Readonly<Record<TokenKind, number>>;

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 };

export const cacheWrites = (tokens: Tokens): number => tokens.cacheWrite5m + tokens.cacheWrite1h;
export const promptSize = (tokens: Tokens): number => tokens.input + tokens.cacheRead + cacheWrites(tokens);
export const tokenTotal = (tokens: Tokens): number => promptSize(tokens) + tokens.output;

export const combineTokens = (a: Tokens, b: Tokens, combine: (a: number, b: number) => number): Tokens => ({
  input: combine(a.input, b.input),
  output: combine(a.output, b.output),
  cacheRead: combine(a.cacheRead, b.cacheRead),
  cacheWrite5m: combine(a.cacheWrite5m, b.cacheWrite5m),
  cacheWrite1h: combine(a.cacheWrite1h, b.cacheWrite1h),
});

export const addTokens = (a: Tokens, b: Tokens): Tokens => combineTokens(a, b, (x, y) => x + y);
const tokensBeyond = (a: Tokens, b: Tokens): Tokens => combineTokens(a, b, (x, y) => Math.max(0, x - y));

/** Older totals do not split cache writes by lifetime, so those are compared as one figure. */
export const canHold = (whole: Tokens, part: Tokens): boolean =>
  whole.input >= part.input &&
  whole.output >= part.output &&
  whole.cacheRead >= part.cacheRead &&
  cacheWrites(whole) >= cacheWrites(part);

/** What `whole` holds beyond `seen`. The two may split the same cache writes differently. */
export function tokensMissing(whole: Tokens, seen: Tokens): Tokens {
  const missing = tokensBeyond(whole, seen);
  const writes = Math.max(0, cacheWrites(whole) - cacheWrites(seen));
  const cacheWrite1h = Math.min(writes, missing.cacheWrite1h);
  return { ...missing, cacheWrite5m: writes - cacheWrite1h, cacheWrite1h };
}
