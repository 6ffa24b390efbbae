import type { Charge } from '../../analysis/money/charges.ts';
import { costByKind } from '../../analysis/report/breakdown.ts';
import type { Report } from '../../analysis/report/report.ts';
import { exactDollars, tokenCount } from '../../basics/figures.ts';
import type { TokenKind } from '../../client/models/tokens.ts';
import { TableSection } from '../components/table.tsx';

const KINDS: Record<TokenKind, string> = {
  input: 'fresh input',
  output: 'output',
  cacheRead: 'cache read',
  cacheWrite5m: 'cache write, 5m',
  cacheWrite1h: 'cache write, 1h',
};

interface TokenTableProps {
  readonly report: Report;
  readonly charges: readonly Charge[];
}

export function TokenTable({ report, charges }: TokenTableProps) {
  const rows = costByKind(report, charges).map(({ kind, tokens, usd }) => [
    KINDS[kind],
    tokenCount(tokens),
    usd > 0 ? exactDollars(usd) : 'no price',
  ]);
  return <TableSection heading="By kind of token" rows={rows} figures={[1, 2]} />;
}
