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
import { label } from '../../basics/plain.ts';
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

async function post<Request>(
  endpoint: Endpoint,
  requests: readonly Request[],
  serializer: ISerializer<Request, Response>,
  counter: IExporterMetricsHelper<Request>,
): Promise<string | undefined> {
  const { signal, url } = endpoint;
  const protobuf = { 'Content-Type': 'application/x-protobuf' };
  // This takes the headers, time limit, compression and certificates from the standard variables.
  const options = convertLegacyHttpOptions({ url }, signal.toUpperCase(), `v1/${signal}`, protobuf);
  const { 'Content-Type': _, ...headers } = await options.headers();
  const quote = (text: string) => withoutSecrets(text, headers, endpoint);

  // The SDK calls a partial success a success, so the response is kept as it is decoded.
  let partial: Response['partialSuccess'];
  function deserializeResponse(bytes: Uint8Array): Response {
    const response = serializer.deserializeResponse(bytes);
    partial = response.partialSuccess;
    return response;
  }
  const keeping = { ...serializer, deserializeResponse };
  const exporter = createOtlpHttpExportDelegate(options, keeping, `otlp_http_${signal}`, counter, undefined);
  try {
    for (const request of requests) {
      const { error } = await new Promise<ExportResult>((done) => exporter.export(request, done));
      if (error) return failureInWords(error, quote);
      const rejected = Number(partial?.rejectedSpans ?? partial?.rejectedDataPoints ?? 0);
      const said = quote(partial?.errorMessage ?? '');
      if (rejected > 0) return `it rejected ${rejected} of them${said && `: ${said}`}`;
    }
    return undefined;
  } finally {
    await exporter.shutdown();
  }
}

/** Posts one signal of a run, with the retries that the protocol asks for. Gives the cause if it did not all arrive. */
export const deliver = (telemetry: Telemetry, endpoint: Endpoint): Promise<string | undefined> =>
  endpoint.signal === 'traces'
    ? post(endpoint, spanBatches(telemetry), ProtobufTraceSerializer, TraceExporterMetricsHelper)
    : post(endpoint, [sdkMetrics(telemetry)], ProtobufMetricsSerializer, MetricsExporterMetricsHelper);
