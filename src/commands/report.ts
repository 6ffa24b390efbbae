import { reportOnce } from '../monitor/once.ts';
import { reportJson } from '../output/json.ts';
import { reportMarkdown } from '../output/markdown.ts';
import { reportText } from '../output/text.ts';
import { parseWhatIf } from '../report/what-if.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';

export async function report(
  target: string | undefined,
  flags: Flags & { markdown?: boolean; showInput?: boolean; whatIf?: string },
): Promise<void> {
  const whatIf = flags.whatIf === undefined ? undefined : parseWhatIf(flags.whatIf);
  const found = await reportOnce(target, { ...monitorOptions(flags), whatIf });
  tellUnmatchedPrices(flags, [
    ...found.cost.byModel.keys(),
    ...found.cost.charges.map(({ model }) => model),
    ...(whatIf?.values() ?? []),
  ]);
  if (flags.json) printJson(reportJson(found));
  else printLines(flags.markdown ? reportMarkdown(found, flags.showInput === true) : reportText(found));
}
