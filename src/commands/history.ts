import { historyCsv } from '../outputs/history/csv.ts';
import { historyJson } from '../outputs/history/json.ts';
import { historyMarkdown } from '../outputs/history/markdown.ts';
import { progressBar } from '../outputs/history/progress.ts';
import { historyText } from '../outputs/history/text.ts';
import { checkAddressSpace } from '../runtime/history/address-space.ts';
import type { Grouping } from '../runtime/history/groupings.ts';
import { historyOf, type Spending } from '../runtime/history/history.ts';
import { openHistory } from '../runtime/history/open.ts';
import { parsePeriod, periodBefore } from '../runtime/history/period.ts';
import { spendingOfTargets } from '../runtime/history/targets.ts';
import { withTitles } from '../runtime/history/titles.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines, printRemark } from './output.ts';

interface HistoryFlags extends Flags {
  readonly by: Grouping;
  readonly since?: string;
  readonly until?: string;
  readonly markdown?: boolean;
  readonly csv?: boolean;
  readonly limit: number;
}

const WIDTH = { offTerminal: 120, narrowest: 24 };

const width = () =>
  Math.max(WIDTH.narrowest, process.stdout.columns || Number(process.env.COLUMNS) || WIDTH.offTerminal);

function* modelsIn({ sessions }: Spending): Generator<string> {
  for (const { spends } of sessions) for (const { model } of spends) yield model;
}

export async function history(targets: readonly string[], flags: HistoryFlags): Promise<void> {
  const { by, limit, redact } = flags;
  checkAddressSpace();
  const period = parsePeriod(flags, Date.now());
  const options = monitorOptions({ ...flags, session: undefined });
  const spending = await spendingOfTargets(targets, options, () => {
    const bar = progressBar(process.stderr);
    return openHistory(options, process.env).update({ onProgress: bar.show }).finally(bar.clear);
  });

  const found = historyOf(spending, { by, period, before: periodBefore(period, Date.now()), redact });
  for (const problem of found.problems) printRemark(problem);
  tellUnmatchedPrices(flags, new Set(flags.prices ? modelsIn(spending) : []));
  if (flags.json) return printJson(historyJson(found));
  if (flags.csv) return printLines(historyCsv(found));
  const titled = withTitles(found, redact ? 0 : limit);
  printLines(flags.markdown ? historyMarkdown(titled, limit) : historyText(titled, width(), limit));
}
