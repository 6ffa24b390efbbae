// What happens when a new client writes its records differently.
import { expect, test } from 'vitest';
import { jsonOf } from '../support/pipeline.js';
import { transcript } from '../support/records.js';

const withMessage = (change) => (reply) => ({ ...reply, message: { ...reply.message, ...change(reply.message) } });

const DRIFTS = {
  'usage is renamed': withMessage(({ usage }) => ({ usage: undefined, tokens: usage })),
  'its counts are renamed': withMessage(() => ({ usage: { inputTokens: 10_000, outputTokens: 1000 } })),
  'a count becomes a string': withMessage(({ usage }) => ({ usage: { ...usage, cache_read_input_tokens: '9' } })),
  'the model becomes an object': withMessage(({ model }) => ({ model: { id: model } })),
  'the message is renamed': ({ message, ...reply }) => ({ ...reply, response: message }),
  'the record is renamed': (reply) => ({ ...reply, type: 'model-reply' }),
};

test.each(Object.keys(DRIFTS))('when %s, the total is a floor and a warning names the version', (drift) => {
  const t = transcript({ version: '2.9.1' });
  const { cost, advisor, findings } = jsonOf([t.prompt(), t.reply(), DRIFTS[drift](t.reply())]);
  expect(cost).toMatchObject({ totalUsd: expect.closeTo(0.045, 9), basis: 'floor' });
  expect(advisor.basis).toBe('floor');
  expect(findings).toMatchObject([
    { code: 'format-changed', severity: 'warning', message: expect.stringContaining('2.9.1') },
  ]);
});

test("the client's own total still stands over replies that cannot be read", () => {
  const t = transcript();
  const { cost } = jsonOf([t.prompt(), DRIFTS['usage is renamed'](t.reply()), t.costState(0.5)]);
  expect(cost).toMatchObject({ totalUsd: 0.5, basis: 'reported' });
});

test('a total of zero beside replies that cannot be read is no confident $0', () => {
  const t = transcript();
  const { cost } = jsonOf([t.prompt(), DRIFTS['usage is renamed'](t.reply()), t.costState(0)]);
  expect(cost).toMatchObject({ totalUsd: 0, basis: 'floor' });
});

test('unknown records, fields and blocks are passed over', () => {
  const t = transcript();
  const { cost, session, findings } = jsonOf([
    t.prompt('Go', { origin: 7, permissionMode: { name: 'new' } }),
    t.row('weather', { sky: 'clear' }),
    t.system('new_subtype'),
    t.reply({ content: [{ type: 'hologram' }, { type: 'text', text: 'Done.' }], mood: 'calm' }),
  ]);
  expect(cost).toMatchObject({ totalUsd: expect.closeTo(0.045, 9), basis: 'computed' });
  expect([session.damagedLines, findings]).toEqual([0, []]);
});
