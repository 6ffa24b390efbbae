// OTLP, as JSON to print or as protobuf to post. With the OpenTelemetry packages, this is a bundle of its own.
import type { ExportResult } from '@opentelemetry/core';
import { OTLPExporterError } from '@opentelemetry/otlp-exporter-base';
import { convertLegacyHttpOptions, createOtlpHttpExportDelegate } from '@opentelemetry/otlp-exporter-base/node-http';
import {
  type IExporterMetricsHelper,
  type IExportMetricsServiceResponse,
  type IExportTraceServiceResponse,
  type ISerializer,
  JsonMetricsSerializer,
  JsonTraceSerializer,
  MetricsExporterMetricsHelper,
  ProtobufMetricsSerializer,
  ProtobufTraceSerializer,
  TraceExporterMetricsHelper,
} from '@opentelemetry/otlp-transformer';
import { attempt } from '../../basics/errors.ts';
import { label } from '../../basics/excerpt.ts';
import { counted } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { Endpoint } from './destination.ts';
import { sdkMetrics, sdkSpans } from './sdk-forms.ts';
import type { Telemetry } from './telemetry.ts';

/** Keeps a request to about a megabyte. Receivers commonly refuse one over four. */
const SPANS_PER_REQUEST = 2000;

function spanBatches(telemetry: Telemetry) {
  const spans = sdkSpans(telemetry);
  return Array.from({ length: Math.ceil(spans.length / SPANS_PER_REQUEST) }, (_, index) =>
    spans.slice(index * SPANS_PER_REQUEST, (index + 1) * SPANS_PER_REQUEST),
  );
}

/** The run's OTLP/JSON requests: its spans, then its metrics. */
export const jsonRequests = (telemetry: Telemetry): unknown[] =>
  [
    ...spanBatches(telemetry).map((spans) => JsonTraceSerializer.serializeRequest(spans)),
    JsonMetricsSerializer.serializeRequest(sdkMetrics(telemetry)),
  ].map((bytes) => JSON.parse(new TextDecoder().decode(bytes)));

type Response = IExportTraceServiceResponse & IExportMetricsServiceResponse;

/** A receiver's words may repeat what it was sent, so every word of every header's value is taken out. */
function withoutSecrets(text: string, headers: Record<string, string>, { url }: Endpoint): string {
  const { password, searchParams } = new URL(url);
  const secrets = [...Object.values(headers), password, ...searchParams.values()].flatMap((value) =>
    value.split(/\s+/),
  );
  const longestFirst = secrets.filter(Boolean).sort((a, b) => b.length - a.length);
  return label(longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '…'), text));
}

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was lost',
  ENOTFOUND: 'there is no such host',
  ERR_INVALID_CHAR: 'OTEL_EXPORTER_OTLP_HEADERS has a value that no header may have',
  ERR_INVALID_HTTP_TOKEN: 'OTEL_EXPORTER_OTLP_HEADERS must have the form name=value,name=value',
};

/** Node's own message is not used, since for a malformed header it quotes the header. */
function failureInWords(error: Error, quote: (text: string) => string): string {
  if (error instanceof OTLPExporterError) {
    if (error.code === undefined) return 'it stayed unavailable (HTTP 429, 502, 503 or 504) through every retry';
    const said = quote(error.data ?? '');
    return `it answered HTTP ${error.code}${said && `: ${said}`}`;
  }
  const { code } = error as NodeJS.ErrnoException;
  if (code) return NETWORK_FAULTS[code] ?? `the connection failed with ${code}`;
  return /timed out/.test(error.message) ? 'it timed out' : quote(error.message);
}

/** This takes the headers, time limit, compression and certificates from the standard variables. */
const optionsFor = ({ signal, url }: Endpoint) =>
  convertLegacyHttpOptions({ url }, signal.toUpperCase(), `v1/${signal}`, { 'Content-Type': 'application/x-protobuf' });

/** Those that the user gave. */
export async function headersFor(endpoint: Endpoint): Promise<Record<string, string>> {
  const { 'Content-Type': _, ...headers } = await optionsFor(endpoint).headers();
  return headers;
}

/** An export response in protobuf is empty, or opens with its one field: the partial success. */
const PARTIAL_SUCCESS_TAG = 0x0a;

/** Undefined for a body that is no export response, such as a proxy's sign-in page. Some receivers answer in JSON. */
function responseIn(body: Uint8Array, serializer: ISerializer<never, Response>): Response | undefined {
  const text = new TextDecoder().decode(body).trim();
  if (text === '') return {};
  // That tag is also a line feed, with which a page may begin.
  const isPage = /^<[!?a-z].*>$/is.test(text);
  if (body[0] === PARTIAL_SUCCESS_TAG && !isPage) return attempt(() => serializer.deserializeResponse(body));
  const json = attempt(() => JSON.parse(text));
  return json?.constructor === Object ? json : undefined;
}

interface Delivery {
  /** The receiver took the request, if only in part. The protocol then forbids sending it again. */
  readonly wasTaken: boolean;
  /** Why it did not all arrive. */
  readonly fault?: string;
}

async function post<Request>(
  endpoint: Endpoint,
  requests: readonly Request[],
  serializer: ISerializer<Request, Response>,
  counter: IExporterMetricsHelper<Request>,
): Promise<Delivery> {
  const headers = await headersFor(endpoint);
  const quote = (text: string) => withoutSecrets(text, headers, endpoint);
  // The SDK calls any answer with status 200 a success, so the answers are kept and read here.
  const responses: (Response | undefined)[] = [];
  const deserializeResponse = (body: Uint8Array): Response => {
    responses.push(responseIn(body, serializer));
    return {};
  };
  const [keeping, name] = [{ ...serializer, deserializeResponse }, `otlp_http_${endpoint.signal}`];
  const exporter = createOtlpHttpExportDelegate(optionsFor(endpoint), keeping, name, counter, undefined);
  try {
    for (const [index, request] of requests.entries()) {
      const { error } = await new Promise<ExportResult>((done) => exporter.export(request, done));
      if (!error && !responses.includes(undefined)) continue;
      const fault = error ? failureInWords(error, quote) : 'its answer is no OTLP response, but perhaps a sign-in page';
      return { wasTaken: index > 0, fault: index > 0 ? `after ${counted(index, 'request')}, ${fault}` : fault };
    }
  } finally {
    await exporter.shutdown();
  }
  const partials = responses.flatMap((response) => response?.partialSuccess ?? []);
  const rejected = sum(partials, (partial) => Number(partial.rejectedSpans ?? partial.rejectedDataPoints ?? 0));
  const said = quote(String(partials.find(({ errorMessage }) => errorMessage)?.errorMessage ?? ''));
  return { wasTaken: true, fault: rejected > 0 ? `it rejected ${rejected} of them${said && `: ${said}`}` : undefined };
}

/** Posts one signal of a run, with the retries that the protocol asks for. */
export const deliver = (telemetry: Telemetry, endpoint: Endpoint): Promise<Delivery> =>
  endpoint.signal === 'traces'
    ? post(endpoint, spanBatches(telemetry), ProtobufTraceSerializer, TraceExporterMetricsHelper)
    : post(endpoint, [sdkMetrics(telemetry)], ProtobufMetricsSerializer, MetricsExporterMetricsHelper);
