import { expect, test } from 'vitest';
import { pricesInWords } from '../../src/analysis/report/words.ts';
import { reportOf } from '../support/pipeline.js';
import { transcript } from '../support/records.js';

test('dollars are said to be at list price only when no other prices are in force', () => {
  const t = transcript();
  const [open, closed] = [[t.reply()], [t.reply(), t.costState(0.045)]];
  const prices = { multiplier: 0.5, overrides: {} };
  expect([reportOf(open), reportOf(open, { prices }), reportOf(closed, { prices })].map(pricesInWords)).toEqual([
    'at list price',
    'at your prices',
    'at your prices',
  ]);
});

test("an untitled session goes by its first prompt, and before that by the client's name for it", () => {
  const t = transcript();
  const client = { name: 'shop-39' };
  const names = [[t.system('start')], [t.prompt('Fix the VAT.')]].map(
    (records) => reportOf(records, { client }).session,
  );
  expect(names).toMatchObject([
    { title: undefined, opening: 'shop-39' },
    { title: undefined, opening: 'Fix the VAT.' },
  ]);
});
