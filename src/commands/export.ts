// Prints finished runs as OTLP/JSON, or posts them to the endpoint that the user names.

import { judge } from '../analysis/guard/judge.ts';
import type { Judgement } from '../analysis/guard/rules.ts';
import type { Report } from '../analysis/report/report.ts';
import { InputError, isInputError } from '../basics/errors.ts';
import { counted } from '../basics/figures.ts';
import { destinationOf } from '../outputs/export/destination.ts';
import { telemetryOf } from '../outputs/export/run-telemetry.ts';
import { reportOfSession } from '../runtime/monitor/log-sessions.ts';
import { attachOnce, completeReportOf, earlierPartsOf } from '../runtime/monitor/once.ts';
import { policyForLogs, type RuleFlags, ruleNames } from './guard-policy.ts';
import { ModelNames } from './model-names.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { EXIT_FAILED, printJson, printRemark } from './output.ts';
import { NotDelivered, nameOfRun, type SendOptions, sendRun } from './send-run.ts';
import { namedTargets } from './targets.ts';

type ExportFlags = Flags & RuleFlags & SendOptions & { readonly send?: string | true };

async function printRun(report: Report, judgement: Judgement | undefined, { steps }: SendOptions): Promise<void> {
  const { jsonRequests } = await import('../outputs/export/otlp.ts');
  for (const request of jsonRequests(telemetryOf(report, judgement, steps))) printJson(request, 0);
}

async function* runsIn(target: string, flags: ExportFlags, everySession: boolean | undefined): AsyncGenerator<Report> {
  const attachment = await attachOnce(target, { ...monitorOptions(flags), unambiguous: true });
  const { sessionsInLog } = attachment.reader;
  const hasOthers = sessionsInLog.length > 1 && flags.session === undefined;
  if (hasOthers && everySession) {
    for (const id of sessionsInLog) yield reportOfSession(attachment, id);
    return;
  }
  if (hasOthers) printRemark(`left out ${counted(sessionsInLog.length - 1, 'earlier session')}: see --every-session`);
  yield* await earlierPartsOf(attachment, monitorOptions(flags));
  yield await completeReportOf(attachment);
}

/** A fault of one run or target is told, and the others are still exported. */
async function despiteFaults(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isInputError(error) || error instanceof NotDelivered) throw error;
    printRemark(error.message);
    process.exitCode = EXIT_FAILED;
  }
}

export async function exportRuns(targets: string[], flags: ExportFlags): Promise<void> {
  if (flags.again && flags.send === undefined) throw new InputError('--again needs --send');
  const destination = flags.send === undefined ? undefined : destinationOf(flags.send);
  const rules = policyForLogs(flags);
  const modelNames = new ModelNames(rules, monitorOptions(flags).prices);

  async function exportRun(report: Report, name: string): Promise<void> {
    const { complete, status } = report.session;
    if (!complete)
      throw new InputError(`${name}: ${nameOfRun(report)} is unfinished (${status}), so it is not exported`);
    modelNames.learnFrom(report);
    modelNames.check();
    const judgement = ruleNames(rules).length > 0 ? judge(report, rules) : undefined;
    await (destination ? sendRun(report, judgement, destination, flags) : printRun(report, judgement, flags));
  }

  for (const [index, { target, name }] of namedTargets(targets, flags.redact).entries()) {
    await despiteFaults(async () => {
      for await (const report of runsIn(target, flags, rules.everySession)) {
        await despiteFaults(() => exportRun(report, name));
      }
    }).catch((error) => {
      const left = targets.length - index - 1;
      if (error instanceof NotDelivered && left > 0) error.message += `. Not tried: ${counted(left, 'more target')}.`;
      throw error;
    });
  }
  tellUnmatchedPrices(flags, modelNames.used);
}
