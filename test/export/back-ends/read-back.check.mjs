// The `vat` run cost $0.95, of which $0.71 is the advisor's. Real back ends must give those figures back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { layCase } from '../../support/scratch.js';

const [TOTAL, ADVISOR] = [0.950411, 0.706];
const SLOW_START = { timeout: 200_000, interval: 500 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server in a process group of its own, which ends with the test. Gives its address once it is healthy. */
async function serve(home, program, argsFor, env) {
  const port = await freePort();
  const options = { cwd: home.root, env: { ...home.env, ...env }, stdio: 'ignore', detached: true };
  const child = spawn(program, argsFor(port), options);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    process.kill(-child.pid, 'SIGKILL');
    await exited;
  });
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/health`)).status, SLOW_START).toBe(200);
  return url;
}

/** The queries in the manual, each under the comment that names it. */
const documentedQueries = () =>
  [.../```promql\n(.*?)```/s.exec(fs.readFileSync('docs/export.md', 'utf8'))[1].matchAll(/^[^#\n].*$/gm)].map(
    ([query]) => query,
  );

test("VictoriaMetrics answers the manual's queries with the run's figures", async () => {
  const home = layCase('vat');
  const url = await serve(home, 'victoria-metrics', (port) => [
    `-httpListenAddr=127.0.0.1:${port}`,
    ...['-storageDataPath=data', '-retentionPeriod=100y', '-search.latencyOffset=0s', '-search.disableCache'],
  ]);
  const env = {
    OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: `${url}/opentelemetry/v1/metrics`,
    OTEL_RESOURCE_ATTRIBUTES: 'team=billing',
  };
  const send = (...flags) =>
    home.run(['export', `${home.root}/job.jsonl`, '--max-cost', '0.5', '--send', ...flags], { env });
  expect(await send()).toMatchObject({ status: 0 });
  // The queries must not count a repeat twice.
  expect(await send('--again')).toMatchObject({ status: 0 });

  const { session } = await home.json(['report']);
  async function ask(query) {
    await fetch(`${url}/internal/force_flush`);
    const time = Date.parse(session.updatedAt) / 1000 + 3600;
    const { data } = await (await fetch(`${url}/api/v1/query?${new URLSearchParams({ query, time })}`)).json();
    return Object.fromEntries(data.result.map(({ metric, value }) => [Object.values(metric).join(), Number(value[1])]));
  }
  const [byTeam, byRole, byAgent, broken] = documentedQueries();
  await expect.poll(() => ask(byTeam), SLOW_START).toEqual({ billing: expect.closeTo(TOTAL, 6) });
  expect((await ask(byRole)).advisor).toBeCloseTo(ADVISOR, 6);
  expect((await ask(byAgent))['auditor,claude-sonnet-5-5']).toBeCloseTo(0.08004, 6);
  expect(await ask(broken)).toEqual({ billing: 1 });
});

test('MLflow gives back the trace, whose spans add up to the run', async () => {
  const home = layCase('vat');
  const quiet = { MLFLOW_DISABLE_TELEMETRY: 'true', DO_NOT_TRACK: 'true', MLFLOW_SERVER_ENABLE_JOB_EXECUTION: 'false' };
  const store = ['--backend-store-uri', 'sqlite:///mlflow.db', '--artifacts-destination', 'artifacts'];
  const url = await serve(
    home,
    'mlflow',
    (port) => ['server', '--host', '127.0.0.1', '--port', port, '--workers', '1', ...store],
    quiet,
  );
  const log = `${home.root}/job.jsonl`;
  const env = { OTEL_EXPORTER_OTLP_HEADERS: 'x-mlflow-experiment-id=0' };
  expect(await home.run(['export', log, '--send', `${url}/v1/traces`], { env })).toMatchObject({ status: 0 });

  const [, traceId] = /"traceId":"(\w+)"/.exec((await home.run(['export', log])).stdout);
  const { trace } = await (await fetch(`${url}/api/3.0/mlflow/traces/get?trace_id=tr-${traceId}`)).json();
  const attribute = ({ attributes }, name) => Object.values(attributes.find(({ key }) => key === name).value)[0];
  const costOf = (spans) => spans.reduce((usd, span) => usd + Number(attribute(span, 'crewtop.cost.usd')), 0);
  expect(trace.trace_info.state).toBe('OK');
  expect(trace.spans).toHaveLength(8);
  expect(costOf(trace.spans)).toBeCloseTo(TOTAL, 6);
  expect(costOf(trace.spans.filter((span) => attribute(span, 'crewtop.role') === 'advisor'))).toBeCloseTo(ADVISOR, 6);
});
