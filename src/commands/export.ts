// Prints finished runs as OTLP/JSON, or posts them to the endpoint that the user names.

import { judge } from '../analysis/guard/judge.ts';
import type { Judgement } from '../analysis/guard/rules.ts';
import type { Report } from '../analysis/report/report.ts';
import { causeOf, InputError, isInputError } from '../basics/errors.ts';
import { counted } from '../basics/figures.ts';
import { PriceList } from '../client/models/prices.ts';
import { type Destination, destinationOf, type Endpoint, shownUrl } from '../outputs/export/destination.ts';
import { Receipts } from '../outputs/export/receipts.ts';
import { identityOf, telemetryOf } from '../outputs/export/run-telemetry.ts';
import { reportOfSession } from '../runtime/monitor/log-sessions.ts';
import { attachOnce, completeReportOf, earlierPartsOf } from '../runtime/monitor/once.ts';
import { clientHome } from '../runtime/sources/client-home.ts';
import { ModelNames, modelsIn, policyForLogs, type RuleFlags, ruleNames } from './guard-rules.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { EXIT_FAILED, printJson, printRemark } from './output.ts';
import { namedTargets } from './targets.ts';

interface SendOptions {
  readonly again?: boolean;
  readonly steps?: boolean;
}

type ExportFlags = Flags & RuleFlags & SendOptions & { readonly send?: string | true };

/** The receiver is at fault, so the runs after this one would fare no better. */
class NotDelivered extends InputError {}

const nameOf = ({ session }: Report) => (session.id ? `session ${session.id}` : 'the run');
const placeOf = (endpoint: Endpoint) => `${endpoint.signal} to ${shownUrl(endpoint)}`;

/** Sends each signal that has not gone there yet. Throws with the cause if the run was refused, or did not all arrive. */
export async function sendRun(
  report: Report,
  judgement: Judgement | undefined,
  destination: Destination,
  { again, steps }: SendOptions = {},
): Promise<void> {
  if (destination.length === 0) return printRemark(`${nameOf(report)} was not sent: OTEL_* variables turn that off`);
  const { deliver, headersFor } = await import('../outputs/export/otlp.ts');
  const identity = identityOf(report);
  const owed: { endpoint: Endpoint; receipts: Receipts }[] = [];
  for (const endpoint of destination) {
    const receipts = new Receipts(clientHome().home, endpoint, await headersFor(endpoint));
    if (again || !receipts.has(identity)) owed.push({ endpoint, receipts });
  }
  if (owed.length === 0) {
    throw new InputError(
      `${nameOf(report)} was already sent there. With --again it is sent, and may be counted twice.`,
    );
  }

  const telemetry = telemetryOf(report, judgement, steps);
  const results = await Promise.all(owed.map(async (one) => ({ ...one, ...(await deliver(telemetry, one.endpoint)) })));
  const sent = results.flatMap(({ endpoint, fault }) => (fault ? [] : placeOf(endpoint)));
  if (sent.length > 0) printRemark(`${nameOf(report)}: sent ${sent.join(', and ')}`);
  try {
    for (const { receipts, wasTaken } of results) if (wasTaken) receipts.add(identity);
  } catch (error) {
    printRemark(`cannot note that it was sent, so a second send would not be refused: ${causeOf(error)}`);
  }
  const failures = results.flatMap(({ endpoint, fault }) => (fault ? `${placeOf(endpoint)}: ${fault}` : []));
  if (failures.length > 0) throw new NotDelivered(`${nameOf(report)}: cannot send ${failures.join('; nor ')}`);
}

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
  const modelNames = new ModelNames(rules, new PriceList(monitorOptions(flags).prices));
  const models = new Set<string>();

  async function exportRun(report: Report, name: string): Promise<void> {
    const { complete, status } = report.session;
    if (!complete) throw new InputError(`${name}: ${nameOf(report)} is unfinished (${status}), so it is not exported`);
    modelNames.learnFrom(report);
    modelNames.check();
    for (const model of modelsIn(report)) models.add(model);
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
  tellUnmatchedPrices(flags, models);
}
