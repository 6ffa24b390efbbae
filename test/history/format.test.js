// The entries in fixtures/history are what users have on disk. Their figures are those that `report` gave for the sessions.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { decodeEntry, encodeEntry } from '../../src/runtime/history/format.ts';
import { scratch } from '../support/scratch.js';
import { costsOf, historyIn, storeContent, storeOf } from './support.js';

const FORMAT_1 = fileURLToPath(new URL('../../fixtures/history/format-1', import.meta.url));

test('a store of format 1 opens whole, and is left as it is', async () => {
  const home = scratch();
  fs.cpSync(FORMAT_1, storeOf(home), { recursive: true });
  const before = storeContent(home);
  const by = (key) => historyIn(home, { by: key });

  const { rows, total, problems } = await by('session');
  expect(problems).toEqual([]);
  expect(
    rows.map(({ key, basis, totalUsd, cacheMissUsd }) => [
      key.slice(0, 8),
      basis,
      totalUsd.toFixed(6),
      cacheMissUsd.toFixed(6),
    ]),
  ).toEqual([
    ['f1a95000', 'floor', '3.461315', '0.192720'],
    ['5e551011', 'computed', '2.029500', '1.242000'],
    ['4ca8d9b1', 'reported', '0.950411', '0.000000'],
    ['0e1b19db', 'reported', '0.209440', '0.097450'],
    ['e8042f56', 'reported', '0.099016', '0.000000'],
  ]);
  expect(total).toMatchObject({
    tokens: { input: 149_163, output: 22_961, cacheRead: 433_200, cacheWrite: 761_500 },
    consultations: 3,
    denials: 2,
  });
  expect(costsOf(await by('agent'))).toEqual({
    main: 5.923607,
    advisor: 0.706,
    auditor: 0.08004,
    other: 0.03776,
    mapa: 0.001395,
    usos: 0.00088,
  });
  expect(costsOf(await by('branch'))).toEqual({ iva: 3.461315, unknown: 2.0295, main: 1.258867 });
  expect(costsOf(await by('project'))).toEqual({ '/home/dev/tienda-año': 3.461315, '/home/dev/shop': 3.288367 });
  expect(costsOf(await by('day'))).toEqual({ '2026-12-01': 5.490815, '2026-12-25': 1.258867 });
  expect(storeContent(home)).toEqual(before);
});

test.each(fs.readdirSync(FORMAT_1))('%s is written again byte for byte, so reading it drops nothing', (name) => {
  const text = fs.readFileSync(`${FORMAT_1}/${name}`, 'utf8');
  expect(encodeEntry(decodeEntry(text).entry)).toBe(text);
});

test("a store's folder keeps its name", () => {
  const clientHome = { home: '/nowhere/dev', config: '/nowhere/dev/.claude' };
  expect(storeOf({ clientHome, env: {} })).toMatchInlineSnapshot(
    `"/nowhere/dev/.local/share/crewtop/history/nowhere-dev--claude-c9e7104f"`,
  );
});
