import { exactDollars, tokenCount } from '../../basics/figures.ts';
import type { TokenKind } from '../../models/tokens.ts';
import { costByKind } from '../../report/breakdown.ts';
import type { Report } from '../../report/report.ts';
import type { Charge } from '../../session/charges.ts';
import { grid } from '../draw/columns.ts';
import type { Line } from '../draw/line.ts';

const KINDS: Record<TokenKind, string> = {
  input: 'fresh input',
  output: 'output',
  cacheRead: 'cache read',
  cacheWrite5m: 'cache write, 5m',
  cacheWrite1h: 'cache write, 1h',
};

export const tokenTable = (report: Report, charges: readonly Charge[], width: number): Line[] =>
  grid(
    costByKind(report, charges).map(({ kind, tokens, usd }) => [
      KINDS[kind],
      tokenCount(tokens),
      usd > 0 ? exactDollars(usd) : 'no price',
    ]),
    width,
    [1, 2],
  );
