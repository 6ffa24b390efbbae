import { parseWhatIf } from '../analysis/report/what-if.ts';
import { reportJson } from '../outputs/json.ts';
import { reportMarkdown } from '../outputs/markdown.ts';
import { reportText } from '../outputs/text.ts';
import { attachOnce, completeReportOf } from '../runtime/monitor/once.ts';
import { tellEarlierParts } from './earlier-parts.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';

export async function report(
  target: string | undefined,
  flags: Flags & { markdown?: boolean; showInput?: boolean; whatIf?: string },
): Promise<void> {
  const whatIf = flags.whatIf === undefined ? undefined : parseWhatIf(flags.whatIf);
  const hideConversation = flags.markdown && !flags.showInput;
  const options = { ...monitorOptions(flags), whatIf, hideConversation };
  const attachment = await attachOnce(target, options);
  const found = await completeReportOf(attachment);
  await tellEarlierParts(attachment, options);
  tellUnmatchedPrices(flags, [
    ...found.cost.byModel.keys(),
    ...found.cost.charges.map(({ model }) => model),
    ...(whatIf?.values() ?? []),
  ]);
  if (flags.json) printJson(reportJson(found));
  else printLines(flags.markdown ? reportMarkdown(found) : reportText(found));
}
