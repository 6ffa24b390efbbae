import { describe, expect, test } from 'claude-code/testing';
import { Client, HAIKU, SONNET, stepResult } from './client.ts';

test('draws the whole line', async ($, on) => {
  const client = new Client($, on);
  client.costUsd = 0.54;
  await client.step({ model: SONNET, serverTools: { one: 'advisor' } });
  await client.launch('a', 'mapa');
  await client.step({ agentId: 'a', model: HAIKU, serverTools: { two: 'advisor' } });
  expect(await client.line()).toBe(
    'main sonnet-5-5 · advisor 2 (1 from subagents) · 1 running (mapa haiku-5-5) · $0.54',
  );
});

test('the main model is the last that really answered the main thread', async ($, on) => {
  const client = new Client($, on);
  await client.step({ model: 'claude-opus-5-5' });
  await client.step({ model: SONNET });
  await client.step({ agentId: 'a', model: HAIKU });
  await client.step({ model: '<synthetic>' });
  await client.step({});
  expect(await client.line()).toBe('main sonnet-5-5');
});

test('counts each consultation once, and no other server tool', async ($, on) => {
  const client = new Client($, on);
  await client.step({ serverTools: { one: 'advisor', search: 'web_search' } });
  await client.step({ serverTools: { one: 'advisor', two: 'advisor' } });
  await client.step({ agentId: 'fork', serverTools: { two: 'advisor' } });
  expect(await client.line()).toBe('advisor 2');
});

describe('a subagent', () => {
  test('shows the model it was launched on until another answers', async ($, on) => {
    const client = new Client($, on);
    await client.launch('a', 'mapa', HAIKU);
    expect(await client.line()).toBe('1 running (mapa haiku-5-5)');
    await client.step({ agentId: 'a', model: SONNET });
    expect(await client.line()).toBe('1 running (mapa sonnet-5-5)');
  });

  for (const reason of ['answer', 'error', 'aborted'] as const) {
    test(`outlives the main turn and ends with its own (${reason}), though the list lags`, async ($, on) => {
      const client = new Client($, on);
      client.listed = [{ id: 'a', type: 'mapa', status: 'running' }];
      await client.launch('a', 'mapa');
      await client.endTurn();
      expect(await client.line()).toBe('1 running (mapa haiku-5-5)');
      await client.endTurn('a', reason);
      expect(await client.line()).toBeUndefined();
    });
  }

  test('counts once when it is woken again', async ($, on) => {
    const client = new Client($, on);
    await client.launch('a', 'mapa');
    await client.endTurn('a');
    await client.launch('a', 'mapa');
    expect(await client.line()).toBe('1 running (mapa haiku-5-5)');
  });

  test('counts while it waits for a subagent of its own', async ($, on) => {
    const client = new Client($, on);
    await client.launch('a', 'lead', SONNET);
    await client.launch('b', 'mapa');
    client.listed = [{ id: 'a', type: 'lead', status: 'waiting' }];
    await client.endTurn('a');
    expect(await client.line()).toBe('2 running (lead sonnet-5-5, mapa haiku-5-5)');
  });

  test('does not count when its spawn is denied', async ($, on) => {
    const client = new Client($, on);
    expect(await client.spawn('a', 'forbidden')).toEqual({ deny: 'not allowed' });
    expect(await client.line()).toBeUndefined();
  });

  test('does not count when it ends before its spawn resolves', async ($, on) => {
    const client = new Client($, on);
    await client.startTurn('a');
    await client.endTurn('a', 'error');
    await client.spawn('a', 'mapa');
    expect(await client.line()).toBeUndefined();
  });

  test('counts without a spawn only if the client lists it as running', async ($, on) => {
    const client = new Client($, on);
    client.listed = [
      { id: 'a', type: 'review', status: 'running', model: HAIKU },
      { id: 'b', type: 'teammate', status: 'idle' },
    ];
    await client.startTurn('housekeeping');
    expect(await client.line()).toBe('1 running (review haiku-5-5)');
  });
});

for (const command of ['clear', 'resume'] as const) {
  test(`/${command} forgets all but the agents still at work`, async ($, on) => {
    const client = new Client($, on);
    client.costUsd = 0.54;
    await client.step({ model: SONNET, serverTools: { one: 'advisor' } });
    await client.launch('a', 'mapa');
    await client.endSession(command);
    expect(await client.line()).toBeUndefined();
    client.costUsd = 0.02;
    await client.startTurn();
    expect(await client.line()).toBe('1 running (mapa haiku-5-5) · $0.02');
  });
}

test('redraws at once after /compact, but not after /resume, when the cost is still the old one', async ($, on) => {
  const client = new Client($, on);
  client.costUsd = 0.54;
  await client.startSession('resume');
  expect(await client.line()).toBeUndefined();
  await client.startSession('compact');
  expect(await client.line()).toBe('$0.54');
});

describe('only observes', () => {
  for (const [failing, line] of [
    [undefined, 'main sonnet-5-5 · 1 running (mapa haiku-5-5) · $0.54'],
    ['agent.list', 'main sonnet-5-5 · 1 running (mapa haiku-5-5) · $0.54'],
    ['session.usage', 'main sonnet-5-5 · 1 running (mapa haiku-5-5)'],
    ['ui.status', undefined],
  ] as const) {
    test(`passes every result on when ${failing ?? 'nothing'} fails`, async ($, on) => {
      const client = new Client($, on);
      client.costUsd = 0.54;
      if (failing) client.failing.add(failing);
      expect(await client.startTurn()).toEqual({ turnId: 'turn' });
      expect(await client.launch('a', 'mapa')).toEqual({ agentId: 'a', model: HAIKU });
      expect(await client.step({ model: SONNET })).toEqual({
        chunks: [{ kind: 'text', index: 0, text: 'Done.' }],
        result: stepResult({ model: SONNET }),
      });
      expect(await client.endTurn()).toEqual({ text: 'Done.' });
      expect(await client.line()).toBe(line);
      expect(await client.endSession('clear')).toEqual({ sessionId: 'old' });
    });
  }

  test('a slow cost neither holds up a step nor replaces a newer one', async ($, on) => {
    const client = new Client($, on);
    client.costUsd = 0.1;
    client.usageDelayMs = 60_000;
    await client.step({ model: SONNET });
    expect(await client.line()).toBeUndefined();
    client.costUsd = 0.2;
    client.usageDelayMs = 0;
    await client.step({ model: SONNET });
    await client.clock.advance(60_000);
    expect(await client.line()).toBe('main sonnet-5-5 · $0.20');
  });
});
