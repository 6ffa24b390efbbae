import { parseWhatIf } from '../analysis/report/what-if.ts';
import { reportJson } from '../outputs/json.ts';
import { reportMarkdown } from '../outputs/markdown.ts';
import { reportText } from '../outputs/text.ts';
import { reportOnce } from '../runtime/monitor/once.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';

export async function report(
  target: string | undefined,
  flags: Flags & { markdown?: boolean; showInput?: boolean; whatIf?: string },
): Promise<void> {
  const whatIf = flags.whatIf === undefined ? undefined : parseWhatIf(flags.whatIf);
  const hideConversation = flags.markdown && !flags.showInput;
  const found = await reportOnce(target, { ...monitorOptions(flags), whatIf, hideConversation });
  tellUnmatchedPrices(flags, [
    ...found.cost.byModel.keys(),
    ...found.cost.charges.map(({ model }) => model),
    ...(whatIf?.values() ?? []),
  ]);
  if (flags.json) printJson(reportJson(found));
  else printLines(flags.markdown ? reportMarkdown(found) : reportText(found));
}
