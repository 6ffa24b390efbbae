// Posts one run to the endpoint that the user names, for `export --send` and `run --send`.
import type { Judgement } from '../analysis/guard/rules.ts';
import type { Report } from '../analysis/report/report.ts';
import { causeOf, InputError } from '../basics/errors.ts';
import { type Destination, type Endpoint, shownUrl } from '../outputs/export/destination.ts';
import { Receipts } from '../outputs/export/receipts.ts';
import { identityOf, telemetryOf } from '../outputs/export/run-telemetry.ts';
import { clientHome } from '../runtime/sources/client-home.ts';
import { printRemark } from './output.ts';

export interface SendOptions {
  readonly again?: boolean;
  readonly steps?: boolean;
}

/** The receiver is at fault, so the runs after this one would fare no better. */
export class NotDelivered extends InputError {}

export const nameOfRun = ({ session }: Report) => (session.id ? `session ${session.id}` : 'the run');
const placeOf = (endpoint: Endpoint) => `${endpoint.signal} to ${shownUrl(endpoint)}`;

/** Sends each signal that has not gone there yet. Throws with the cause if the run was refused, or did not all arrive. */
export async function sendRun(
  report: Report,
  judgement: Judgement | undefined,
  destination: Destination,
  { again, steps }: SendOptions = {},
): Promise<void> {
  if (destination.length === 0) return printRemark(`${nameOfRun(report)} was not sent: OTEL_* variables turn that off`);
  const { deliver, headersFor } = await import('../outputs/export/otlp.ts');
  const identity = identityOf(report);
  const owed: { endpoint: Endpoint; receipts: Receipts }[] = [];
  for (const endpoint of destination) {
    const receipts = new Receipts(clientHome().home, endpoint, await headersFor(endpoint));
    if (again || !receipts.has(identity)) owed.push({ endpoint, receipts });
  }
  if (owed.length === 0) {
    throw new InputError(
      `${nameOfRun(report)} was already sent there. With --again it is sent, and may be counted twice.`,
    );
  }

  const telemetry = telemetryOf(report, judgement, steps);
  const results = await Promise.all(owed.map(async (one) => ({ ...one, ...(await deliver(telemetry, one.endpoint)) })));
  const sent = results.flatMap(({ endpoint, fault }) => (fault ? [] : placeOf(endpoint)));
  if (sent.length > 0) printRemark(`${nameOfRun(report)}: sent ${sent.join(', and ')}`);
  try {
    for (const { receipts, wasTaken } of results) if (wasTaken) receipts.add(identity);
  } catch (error) {
    printRemark(`cannot note that it was sent, so a second send would not be refused: ${causeOf(error)}`);
  }
  const failures = results.flatMap(({ endpoint, fault }) => (fault ? `${placeOf(endpoint)}: ${fault}` : []));
  if (failures.length > 0) throw new NotDelivered(`${nameOfRun(report)}: cannot send ${failures.join('; nor ')}`);
}
