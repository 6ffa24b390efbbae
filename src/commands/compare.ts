import { WHAT_IF_NOTE } from '../analysis/money/what-if.ts';
import { type ComparedRun, comparedRun } from '../analysis/report/comparison.ts';
import { parseWhatIf } from '../analysis/report/what-if.ts';
import { comparisonMarkdown, comparisonText } from '../outputs/comparison.ts';
import { reportJson, SCHEMA_VERSION } from '../outputs/json.ts';
import { attachOnce, completeReportOf } from '../runtime/monitor/once.ts';
import { tellEarlierParts } from './earlier-parts.ts';
import { modelsIn } from './model-names.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines, printRemark } from './output.ts';
import { namedTargets } from './targets.ts';

const NARROWEST = 40;

const outputWidth = () => Math.max(NARROWEST, process.stdout.columns || Number(process.env.COLUMNS) || Infinity);

export async function compare(
  targets: string[],
  flags: Flags & { markdown?: boolean; showInput?: boolean; whatIf?: string },
): Promise<void> {
  const whatIf = flags.whatIf === undefined ? undefined : parseWhatIf(flags.whatIf);
  const hideConversation = flags.markdown && !flags.showInput;
  const options = { ...monitorOptions(flags), whatIf, hideConversation, mayBeEmpty: true };
  const models = new Set(whatIf?.values());
  const documents: object[] = [];
  const runs: ComparedRun[] = [];

  for (const { target, name } of namedTargets(targets, flags.redact)) {
    const attachment = await attachOnce(target, options);
    const report = await completeReportOf(attachment);
    await tellEarlierParts(attachment, options);
    const sessions = attachment.reader.sessionsInLog.length;
    if (sessions > 1 && flags.session === undefined)
      printRemark(`${name}: comparing the last of its ${sessions} sessions. --session picks another.`);
    for (const model of modelsIn(report)) models.add(model);
    if (flags.json) documents.push({ target: name, ...reportJson(report) });
    else runs.push(comparedRun(name, report));
  }
  tellUnmatchedPrices(flags, models);

  if (flags.json) return printJson({ schemaVersion: SCHEMA_VERSION, runs: documents });
  const caveats = whatIf ? [`What if: ${WHAT_IF_NOTE}`] : [];
  printLines(flags.markdown ? comparisonMarkdown(runs, caveats) : comparisonText(runs, caveats, outputWidth()));
}
