// History's charts are coloured by model family, as the rest of the screen is.

import { groupBy, sum } from '../../../basics/lists.ts';
import { FAMILIES, type Family, familyOf } from '../../../client/models/identity.ts';
import { partOfTotal } from '../../../outputs/history/words.ts';
import type { Totals } from '../../../runtime/history/totals.ts';
import { DIM, joined, type Line, line, type Style, span } from '../../text/line.ts';

interface Share {
  readonly family: Family | undefined;
  readonly usd: number;
}

const styleOf = (family: Family | undefined): Style => (family ? { tone: family } : DIM);

/** Always in the same order, so that the bars of neighbouring rows and days line up. */
function sharesOf({ byModel }: Totals): Share[] {
  const models = groupBy(byModel, ([model]) => familyOf(model));
  return [...FAMILIES.toReversed(), undefined]
    .map((family) => ({ family, usd: sum(models.get(family) ?? [], ([, usd]) => usd) }))
    .filter(({ usd }) => usd > 0);
}

/** The look of each cell of a bar that stands for the whole total, from its base on. */
export function stylesOfBar(totals: Totals, cells: number): Style[] {
  const styles: Style[] = [];
  let usdSoFar = 0;
  for (const { family, usd } of sharesOf(totals)) {
    usdSoFar += usd;
    while (styles.length < Math.round((cells * usdSoFar) / totals.totalUsd)) styles.push(styleOf(family));
  }
  return styles;
}

/** A bar of up to `width` cells, which stands for `topUsd` at full length. Anything above nothing gets one cell. */
export const familyBar = (totals: Totals, topUsd: number, width: number): Line =>
  line(
    ...stylesOfBar(totals, Math.max(1, Math.round((width * totals.totalUsd) / topUsd))).map((style) =>
      span('▇', style),
    ),
  );

export const familyLegend = (totals: Totals): Line =>
  joined(
    '  ',
    sharesOf(totals).map(({ family, usd }) =>
      line(span(`▇ ${family ?? 'other'}`, styleOf(family)), ` ${partOfTotal(usd)}`),
    ),
  );
