// `export --send` against a receiver of our own: what arrives, what is retried, and what is refused.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { destinationOf } from '../../src/outputs/export/destination.ts';
import { shortSha256 } from '../../src/outputs/export/receipts.ts';
import { log as logOf, SESSION, SONNET, toolUse } from '../support/records.js';
import { layCase, scratch } from '../support/scratch.js';
import { leaksIn, SECRETS } from '../support/secrets.js';
import { partialSuccess, startReceiver } from './receiver.js';

const BOTH = ['/v1/metrics', '/v1/traces'];

async function withReceiver(answer) {
  const [home, receiver] = [layCase('vat'), await startReceiver(answer)];
  const log = `${home.root}/job.jsonl`;
  const send = (flags = [], env = {}) => home.run(['export', log, '--send', receiver.url, ...flags], { env });
  return { home, receiver, log, send };
}

test('posts protobuf to the standard endpoint, with its headers and compression', async () => {
  const { home, receiver, log } = await withReceiver();
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url,
    OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Bearer%20hunter2',
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
  };
  expect(await home.run(['export', log, '--send'], { env })).toMatchObject({ status: 0, stdout: '' });
  expect(receiver.paths()).toEqual(BOTH);
  for (const { path, headers, body } of receiver.requests) {
    expect(headers).toMatchObject({ 'content-type': 'application/x-protobuf', authorization: 'Bearer hunter2' });
    expect(body.includes(path.endsWith('traces') ? 'invoke_agent auditor' : 'crewtop.cost')).toBe(true);
  }
});

test('connects to nothing without --send', async () => {
  const { home, receiver, log } = await withReceiver();
  const { status } = await home.run(['export', log], { env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url } });
  expect([status, receiver.requests]).toEqual([0, []]);
});

test('refuses a run that went there before, as its log or its transcript, but for --again', async () => {
  const { home, receiver, log, send } = await withReceiver();
  await send();
  const refusal = { status: 2, stderr: expect.stringMatching(/already sent.*--again/) };
  expect(await send()).toMatchObject(refusal);
  expect(await home.run(['export', '.', '--send', receiver.url])).toMatchObject(refusal);
  expect(receiver.requests).toHaveLength(2);
  expect((await send(['--again'])).status).toBe(0);
  expect((await home.run(['export', log, '--send', `${receiver.url}/other`])).status).toBe(0);
  expect(receiver.requests).toHaveLength(6);
});

test('takes two tenants behind one URL for two destinations', async () => {
  const { send } = await withReceiver();
  const statusFor = async (headers) => (await send([], { OTEL_EXPORTER_OTLP_HEADERS: headers })).status;
  expect(await statusFor('')).toBe(0);
  expect(await statusFor('x-scope-orgid=billing,x-team=a')).toBe(0);
  expect(await statusFor('x-scope-orgid=search,x-team=a')).toBe(0);
  expect(await statusFor('x-team=a,X-Scope-OrgID=billing')).toBe(2);
});

test('refuses a run by a receipt of the first release, which names no tenant', async () => {
  const [job, receiver] = [logOf(), await startReceiver()];
  const home = scratch().writeAll({ 'job.jsonl': [job.init(), job.reply({ id: 'msg_1' }), job.result()] });
  for (const signal of ['traces', 'metrics']) {
    const folder = `${home.root}/state/crewtop/exported/${shortSha256(`${signal} ${receiver.url}/v1/${signal}`, 16)}`;
    home.write(`${folder}/${shortSha256(SESSION, 32)}`, `${shortSha256('msg_1', 16)}\n`);
  }
  const env = { OTEL_EXPORTER_OTLP_HEADERS: 'x-scope-orgid=billing' };
  const { status, stderr } = await home.run(['export', 'job.jsonl', '--send', receiver.url], { env });
  expect([status, stderr, receiver.requests]).toEqual([2, expect.stringContaining('already sent'), []]);
});

test('sends no secret, nor under --redact the name of an MCP server', async () => {
  const [job, receiver, [first, second, third]] = [logOf(), await startReceiver(), SECRETS.slice(2)];
  const calls = [toolUse('t1', 'mcp__payroll__query'), toolUse('t2', first.text)].flatMap((call) => [
    job.call(call, { model: `${SONNET} ${second.text}` }),
    job.denial(call.id),
  ]);
  const home = scratch().writeAll({ 'job.jsonl': [job.init(), ...calls, job.reply(), job.result()] });
  const env = { OTEL_RESOURCE_ATTRIBUTES: `team=${third.text}` };
  await home.run(['export', 'job.jsonl', '--steps', '--redact', '--send', receiver.url], { env });
  const sent = receiver.requests.map(({ body }) => body).join();
  expect(sent).toContain('execute_tool mcp__[hidden]__query');
  expect([leaksIn(sent), sent.includes('payroll')]).toEqual([[], false]);
});

test.each([
  ['', 2, [0, 1]],
  ['Delta', 1, [1]],
])(
  'under the temporality preference "%s", a series has the kind %i and the points %j',
  async (preference, kind, values) => {
    const home = layCase('vat');
    const env = { OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE: preference };
    const { stdout } = await home.run(['export', `${home.root}/job.jsonl`], { env });
    const { metrics } = JSON.parse(stdout.trim().split('\n').at(-1)).resourceMetrics[0].scopeMetrics[0];
    const { aggregationTemporality, dataPoints } = metrics.find(({ name }) => name === 'crewtop.runs').sum;
    expect([aggregationTemporality, dataPoints.map(({ asDouble }) => asDouble)]).toEqual([kind, values]);
  },
);

test('refuses an unfinished or unreadable target, and still sends the others', async () => {
  const { home, receiver, log } = await withReceiver();
  const cut = home.write(
    'cut.jsonl',
    `${fs.readFileSync(log, 'utf8').split('\n').slice(0, 5).join('\n')}\n`.replace(
      /"session_id":"\w/g,
      '"session_id":"x',
    ),
  );
  const { status, stderr } = await home.run(['export', cut, 'absent.jsonl', log, '--send', receiver.url]);
  expect([status, receiver.paths()]).toEqual([2, BOTH]);
  expect(stderr).toMatch(/unfinished.*absent\.jsonl.*sent traces/s);
});

describe('a fault of the receiver', () => {
  test.each([
    ['a 503, after its Retry-After', { status: 503, headers: { 'retry-after': '2' } }, 1900],
    ['a lost connection', 'hang up', 0],
  ])('is retried for %s', async (_, fault, pause) => {
    const { receiver, send } = await withReceiver(({ attempt }) => (attempt === 1 ? fault : undefined));
    expect((await send()).status).toBe(0);
    const [first, second] = receiver.requests.filter(({ path }) => path === '/v1/traces');
    expect(second.body).toEqual(first.body);
    expect(second.at - first.at).toBeGreaterThanOrEqual(pause);
  });

  test.each([
    ['a refusal', { status: 500, body: 'disk full' }, /HTTP 500: disk full/],
    ['a redirection', { status: 307, headers: { location: '/elsewhere' } }, /HTTP 307/],
    ['a page with status 200', { body: '<!doctype html><title>Sign in</title>' }, /no OTLP response/],
    ['such a page after a blank line', { body: `\n<html>${'x'.repeat(99)}</html>\n` }, /no OTLP response/],
    ['a pause beyond the time limit', { status: 429, headers: { 'retry-after': '60' } }, /stayed unavailable/],
  ])('is exit 2 for %s, and the next send makes up only what is owed', async (_, fault, cause) => {
    const { receiver, send } = await withReceiver(({ path }) => (path === '/v1/metrics' ? fault : undefined));
    expect(await send()).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    receiver.answer = () => {};
    expect((await send()).status).toBe(0);
    expect(receiver.paths()).toEqual(['/v1/metrics', ...BOTH]);
  });

  test.each([
    ['protobuf', partialSuccess(3, 'too old')],
    ['JSON', JSON.stringify({ partialSuccess: { rejectedSpans: '3', errorMessage: 'too old' } })],
  ])('is exit 2 for a partial success in %s, which is never sent again', async (_, body) => {
    const { receiver, send } = await withReceiver(() => ({ body }));
    expect(await send()).toMatchObject({ status: 2, stderr: expect.stringContaining('rejected 3 of them: too old') });
    expect(await send()).toMatchObject({ status: 2, stderr: expect.stringContaining('already sent') });
    expect(receiver.paths()).toEqual(BOTH);
  });

  test('is exit 2 for silence', async () => {
    const { send } = await withReceiver(() => 'hang');
    expect(await send([], { OTEL_EXPORTER_OTLP_TIMEOUT: '300' })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/timed out/),
    });
  });

  test('is none where it warns and rejects nothing', async () => {
    const { send } = await withReceiver(() => ({ body: partialSuccess(0, 'old names') }));
    expect((await send()).status).toBe(0);
  });
});

test.each(['authorization=Bearer hunter2', 'Authorization: Bearer hunter2==x', 'key=hunter2%0Ax'])(
  'never prints the value in %s',
  async (header) => {
    const { send } = await withReceiver(({ headers }) => ({ status: 401, body: `bad key ${headers.authorization}` }));
    const { status, stdout, stderr } = await send([], { OTEL_EXPORTER_OTLP_HEADERS: header });
    expect(status).toBe(2);
    expect(stdout + stderr).not.toContain('hunter2');
  },
);

describe('the destination', () => {
  const BASE = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://a.test/otel/' };

  test.each([
    [true, BASE, ['http://a.test/otel/v1/traces', 'http://a.test/otel/v1/metrics']],
    [
      true,
      { ...BASE, OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: 'http://b.test/m' },
      ['http://a.test/otel/v1/traces', 'http://b.test/m'],
    ],
    [true, { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'http://b.test/t' }, ['http://b.test/t']],
    [true, { ...BASE, OTEL_TRACES_EXPORTER: 'none' }, ['http://a.test/otel/v1/metrics']],
    [true, { ...BASE, OTEL_SDK_DISABLED: 'true' }, []],
    ['http://b.test/v1/metrics', BASE, ['http://b.test/v1/metrics']],
    ['http://b.test/v1/traces/', {}, ['http://b.test/v1/traces/']],
  ])('of --send %s under %j is %j', (send, env, urls) => {
    expect(destinationOf(send, env).map(({ url }) => url)).toEqual(urls);
  });

  test.each([
    [true, {}, /needs a URL/],
    ['job.jsonl', {}, /http or https URL/],
    [true, { ...BASE, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, /grpc/],
  ])('of --send %s under %j is refused', (send, env, cause) => {
    expect(() => destinationOf(send, env)).toThrow(cause);
  });
});
