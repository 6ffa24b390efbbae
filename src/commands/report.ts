import { reportOnce } from '../monitor/once.ts';
import { reportJson } from '../output/json.ts';
import { reportMarkdown } from '../output/markdown.ts';
import { reportText } from '../output/text.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printJson, printLines } from './output.ts';

export async function report(
  target: string | undefined,
  flags: Flags & { markdown?: boolean; showInput?: boolean },
): Promise<void> {
  const found = await reportOnce(target, monitorOptions(flags));
  if (flags.json) printJson(reportJson(found));
  else printLines(flags.markdown ? reportMarkdown(found, flags.showInput === true) : reportText(found));
}
