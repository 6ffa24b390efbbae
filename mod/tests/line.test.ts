import { expect, test } from 'claude-code/testing';
import type { Summary } from '../hooks/crew.ts';
import { formatLine } from '../hooks/line.ts';
import { shortModel } from '../hooks/names.ts';

const line = (summary: Partial<Summary>, costUsd?: number) =>
  formatLine({ consultations: 0, subagentConsultations: 0, running: [], ...summary }, costUsd);

test('says nothing before anything has happened', () => {
  expect(line({})).toBeUndefined();
  expect(line({}, 0)).toBeUndefined();
});

test("gives the subagents' share of consultations only when they have one", () => {
  expect(line({ consultations: 2 })).toBe('advisor 2');
  expect(line({ consultations: 2, subagentConsultations: 1 })).toBe('advisor 2 (1 from subagents)');
});

test('names two agents and counts the rest', () => {
  const running = [{ type: 'a', model: 'claude-haiku-5-5' }, { type: 'b' }, { type: 'c' }, { type: 'd' }];
  expect(line({ running: running.slice(0, 2) })).toBe('2 running (a haiku-5-5, b)');
  expect(line({ running })).toBe('4 running (a haiku-5-5, b, +2)');
});

test('rounds the cost to cents, but never down to nothing', () => {
  expect([0.004, 0.006, 0.536, 12].map((usd) => line({}, usd))).toEqual(['<$0.01', '$0.01', '$0.54', '$12.00']);
});

test('keeps control characters out of the line', () => {
  const running = [{ type: '\u001b[31mmy\u009bown\u202emapa', model: 'claude-haiku-5-5\u001b]0;title\u0007' }];
  expect(line({ mainModel: 'a\nlocal\u2028model', running })).toBe(
    'main a local model · 1 running (my own mapa haiku-5-5)',
  );
});

for (const [id, short] of [
  ['claude-opus-5-5[1m]', 'opus-5-5'],
  ['claude-3-5-sonnet-20241022', '3-5-sonnet'],
  ['claude-haiku-4-5@20251001', 'haiku-4-5'],
  ['anthropic.claude-opus-4-6-v1', 'opus-4-6'],
  ['us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0[1m]', 'sonnet-4-5'],
  ['arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-5', 'opus-5'],
  ['anthropic/claude-sonnet-5.5', 'sonnet-5-5'],
  ['claude-opus-4-0', 'opus-4'],
  ['claude-3-5-haiku-latest', '3-5-haiku'],
  ['other-model-v3', 'other-model-v3'],
] as const) {
  test(`shortens ${id} to ${short}`, () => {
    expect(shortModel(id)).toBe(short);
  });
}
