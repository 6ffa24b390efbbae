// What `export` prints: the spans, their ids, and figures that add up to the report's.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sum } from '../../src/basics/lists.ts';
import { telemetryOf } from '../../src/outputs/export/run-telemetry.ts';
import { reportOf } from '../support/pipeline.js';
import { CASES, layCase } from '../support/scratch.js';

const flat = (attributes = []) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

async function exported(flags = [], { env, home = layCase('vat') } = {}) {
  const { status, stdout, stderr } = await home.run(['export', `${home.root}/job.jsonl`, ...flags], { env });
  expect([status, stderr]).toEqual([0, '']);
  const [{ resourceSpans }, { resourceMetrics }] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return {
    stdout,
    resource: flat(resourceSpans[0].resource.attributes),
    spans: resourceSpans[0].scopeSpans[0].spans.map((span) => ({ ...span, ...flat(span.attributes) })),
    metrics: resourceMetrics[0].scopeMetrics[0].metrics,
  };
}

const costOf = (spans) => sum(spans, (span) => span['crewtop.cost.usd'] ?? 0);
const inputOf = (spans) => sum(spans, (span) => Number(span['gen_ai.usage.input_tokens'] ?? 0));

describe('the vat run', () => {
  test('has a span for the run, each subagent and each consultation, under whoever asked', async () => {
    const { spans, stdout } = await exported();
    const nameOf = (id) => spans.find(({ spanId }) => spanId === id)?.name;
    expect(spans.map(({ name, parentSpanId }) => [name, nameOf(parentSpanId)])).toEqual([
      ['invoke_agent main', undefined],
      ...['mapa', 'usos', 'auditor', 'auditor'].map((type) => [`invoke_agent ${type}`, 'invoke_agent main']),
      ...['mapa', 'main', 'main'].map((asker) => ['chat claude-opus-5-5', `invoke_agent ${asker}`]),
    ]);
    expect(spans[3]).toMatchObject({
      'gen_ai.response.model': 'claude-sonnet-5-5',
      'crewtop.model.source': 'definition',
    });
    expect(costOf(spans)).toBeCloseTo(0.950411, 6);
    expect(spans[0]['crewtop.run.advisor.cost.usd']).toBeCloseTo(0.706, 6);
    expect(stdout).not.toMatch(/unittest|vat\.py|Audit the|shop/);
  });

  test('has findings, denials and verdicts as events, and a broken rule is still exit 0', async () => {
    const { spans } = await exported(['--max-cost', '0.5', '--succeeded']);
    const eventsOf = ({ events }) => events.map(({ attributes }) => Object.values(flat(attributes)).join(' '));
    expect(spans[0]['crewtop.verdict']).toBe('broken');
    expect(eventsOf(spans[0])).toEqual(
      expect.arrayContaining(['allow-rules-untrusted warning', 'max-cost broken', 'succeeded holds']),
    );
    expect(eventsOf(spans[3])).toEqual(['Bash no-rule', 'worktree-misses-changes warning']);
  });

  test('has cumulative sums that agree with its spans', async () => {
    const { metrics, spans } = await exported();
    const totalOf = (name) =>
      sum(metrics.find((metric) => metric.name === name).sum.dataPoints, ({ asDouble }) => asDouble);
    expect(metrics.map((metric) => metric.sum.aggregationTemporality)).toEqual(metrics.map(() => 2));
    expect(totalOf('crewtop.cost')).toBeCloseTo(0.950411, 6);
    expect(totalOf('gen_ai.client.inference.usage.input_tokens')).toBe(inputOf(spans));
  });

  test('counts nothing twice with --steps, and still holds no text', async () => {
    const [plain, steps] = await Promise.all([exported(), exported(['--steps'])]);
    expect(steps.spans.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['execute_tool Bash', 'chat claude-haiku-5-5']),
    );
    expect(new Set(steps.spans.map(({ spanId }) => spanId)).size).toBe(steps.spans.length);
    expect(costOf(steps.spans)).toBeCloseTo(costOf(plain.spans), 6);
    expect(inputOf(steps.spans)).toBe(inputOf(plain.spans));
    expect(steps.stdout).not.toMatch(/unittest|vat\.py|Audit the|shop/);
  });

  test('is the same at each export, and follows the standard variables', async () => {
    const home = layCase('vat');
    const [traceId, parentId] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7'];
    const env = {
      TRACEPARENT: `00-${traceId}-${parentId}-00`,
      OTEL_SERVICE_NAME: 'nightly',
      OTEL_RESOURCE_ATTRIBUTES: 'team=a',
    };
    const [first, second] = [await exported([], { home, env }), await exported([], { home, env })];
    expect(second.stdout).toBe(first.stdout);
    expect(first.spans.map((span) => span.traceId)).toEqual(Array(8).fill(traceId));
    expect(first.spans[0].parentSpanId).toBe(parentId);
    expect(first.resource).toMatchObject({ 'service.name': 'nightly', team: 'a' });
  });
});

const LOGS = fs.readdirSync(CASES, { recursive: true }).filter((path) => /^[^/]+\/[^/]+\.jsonl$/.test(path));

test.each(LOGS)('%s alone gives sums that add up to its cost, and spans inside its time', (path) => {
  const report = reportOf(fs.readFileSync(`${CASES}/${path}`));
  const { sums, spans, from, to } = telemetryOf(report, undefined, true);
  const points = sums.find(({ name }) => name === 'crewtop.cost')?.points ?? [];
  expect(sum(points, ({ value }) => value)).toBeCloseTo(report.cost.runUsd, 6);
  expect(from).toBeGreaterThan(0);
  expect(spans.filter((span) => !(from <= span.from && span.from <= span.to && span.to <= to))).toEqual([]);
  expect(new Set(spans.map(({ key }) => key)).size).toBe(spans.length);
});

test("a log alone marks each subagent's figure as a floor", () => {
  const { sums } = telemetryOf(reportOf(fs.readFileSync(`${CASES}/vat/job.jsonl`)));
  const { points } = sums.find(({ name }) => name === 'crewtop.cost');
  const bases = points.map(({ attributes }) => [attributes['gen_ai.agent.name'], attributes['crewtop.cost.basis']]);
  expect(Object.fromEntries(bases)).toMatchObject({ advisor: 'reported', auditor: 'floor', unknown: 'reported' });
});
