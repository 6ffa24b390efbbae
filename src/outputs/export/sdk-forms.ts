// A run's telemetry in the forms of OpenTelemetry's SDK, with fixed ids and the run's own times.
import {
  type Attributes,
  type Context,
  defaultTextMapGetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  TraceFlags,
  trace,
  ValueType,
} from '@opentelemetry/api';
import { millisToHrTime, W3CTraceContextPropagator } from '@opentelemetry/core';
import { detectResources, envDetector, type Resource, resourceFromAttributes } from '@opentelemetry/resources';
import { AggregationTemporality, DataPointType, type ResourceMetrics } from '@opentelemetry/sdk-metrics';
import { AlwaysOnSampler, BasicTracerProvider, type ReadableSpan } from '@opentelemetry/sdk-trace-base';
import manifest from '../../../package.json' with { type: 'json' };
import { maskSecrets } from '../../basics/secrets.ts';
import { ATTRIBUTE } from './conventions.ts';
import { shortSha256 } from './receipts.ts';
import { RUN_KEY, type RunSum, type Telemetry } from './telemetry.ts';

const SCOPE = { name: manifest.name, version: manifest.version };
const KINDS = { internal: SpanKind.INTERNAL, client: SpanKind.CLIENT };

/** Without what is unknown, and with secrets masked: protobuf passes none of the filters that printed text does. */
const exported = (attributes: Attributes): Attributes =>
  Object.fromEntries(
    Object.entries(attributes)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, typeof value === 'string' ? maskSecrets(value) : value]),
  );

/** Each run is an instance of its own, whatever the environment says. Else two runs would write to one series. */
const resourceOf = ({ runId }: Telemetry): Resource =>
  resourceFromAttributes({
    'service.name': SCOPE.name,
    ...exported(detectResources({ detectors: [envDetector] }).attributes),
    'service.instance.id': runId,
  });

function pipelineContext({ TRACEPARENT: traceparent, TRACESTATE: tracestate } = process.env): Context {
  return new W3CTraceContextPropagator().extract(ROOT_CONTEXT, { traceparent, tracestate }, defaultTextMapGetter);
}

export function sdkSpans(telemetry: Telemetry): ReadableSpan[] {
  const { runId, spans } = telemetry;
  const pipeline = pipelineContext();
  const outer = trace.getSpanContext(pipeline);
  const traceId = outer?.traceId ?? shortSha256(runId, 32);
  const idOf = (key: string) => shortSha256(`${runId} ${key}`, 16);
  const ended: ReadableSpan[] = [];
  let spanId = '';
  const provider = new BasicTracerProvider({
    resource: resourceOf(telemetry),
    sampler: new AlwaysOnSampler(),
    spanLimits: { eventCountLimit: 1000 },
    idGenerator: { generateTraceId: () => traceId, generateSpanId: () => spanId },
    spanProcessors: [
      { onStart() {}, onEnd: (span) => void ended.push(span), async forceFlush() {}, async shutdown() {} },
    ],
  });
  const tracer = provider.getTracer(SCOPE.name, SCOPE.version);
  const keys = new Set(spans.map(({ key }) => key));
  // A parent that the input does not hold is replaced by the run.
  const under = (parentKey: string) =>
    trace.setSpanContext(ROOT_CONTEXT, {
      ...outer,
      traceId,
      spanId: idOf(keys.has(parentKey) ? parentKey : RUN_KEY),
      traceFlags: TraceFlags.SAMPLED,
      isRemote: false,
    });

  for (const { key, parentKey, name, kind, from, to, errorType, attributes, events = [] } of spans) {
    spanId = idOf(key);
    const all = exported({ ...attributes, [ATTRIBUTE.errorType]: errorType });
    const options = { kind: KINDS[kind], startTime: new Date(from), attributes: all };
    const span = tracer.startSpan(maskSecrets(name), options, parentKey ? under(parentKey) : pipeline);
    for (const event of events) span.addEvent(event.name, exported(event.attributes), new Date(event.at));
    if (errorType) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end(new Date(to));
  }
  return ended;
}

/** `lowmemory` means delta for a counter. */
const prefersDelta = ({ OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE: preference = '' } = process.env) =>
  ['delta', 'lowmemory'].includes(preference.trim().toLowerCase());

/** Some back ends take a cumulative series' first point only as its start, so a zero goes before the run's one value. */
export function sdkMetrics(telemetry: Telemetry): ResourceMetrics {
  const isDelta = prefersDelta();
  // Two points of a series cannot share a time.
  const startTime = millisToHrTime(Math.min(telemetry.from, telemetry.to - 1));
  const pointsOf = ({ attributes, value }: RunSum['points'][number]) => {
    const last = { startTime, endTime: millisToHrTime(telemetry.to), attributes: exported(attributes), value };
    return isDelta ? [last] : [{ ...last, endTime: startTime, value: 0 }, last];
  };
  const metrics = telemetry.sums.map(({ points, ...descriptor }) => ({
    descriptor: { ...descriptor, valueType: ValueType.DOUBLE },
    aggregationTemporality: isDelta ? AggregationTemporality.DELTA : AggregationTemporality.CUMULATIVE,
    dataPointType: DataPointType.SUM as const,
    isMonotonic: true,
    dataPoints: points.flatMap(pointsOf),
  }));
  return { resource: resourceOf(telemetry), scopeMetrics: [{ scope: SCOPE, metrics }] };
}
