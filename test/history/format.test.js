// The entries in fixtures/history are what users have on disk. Their figures are those that `report` gave for the sessions.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { decodeEntry, encodeEntry } from '../../src/runtime/history/format.ts';
import { usdPerPrompt } from '../../src/runtime/history/totals.ts';
import { OTHER_SESSION, SESSION, START, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { costsOf, deleteTranscripts, historyIn, storeContent, storeOf, writeSession } from './support.js';

const FORMAT_1 = fileURLToPath(new URL('../../fixtures/history/format-1', import.meta.url));
const FORMAT_2 = fileURLToPath(new URL('../../fixtures/history/format-2', import.meta.url));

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

test('a deleted session of format 1 has no skill, prompts or pauses, and is not taken to have none', async () => {
  const home = scratch();
  fs.cpSync(FORMAT_1, storeOf(home), { recursive: true });
  writeSession(home, { sessionId: OTHER_SESSION });
  const { rows, total, avoidable } = await historyIn(home, { by: 'skill' });
  expect(rows.map(({ key }) => key)).toEqual(['unknown', 'none']);
  expect(usdPerPrompt(total)).toBeCloseTo(0.045, 9);
  expect(avoidable.map(({ code }) => code)).not.toContain('cache-lifetime');
});

test.each(fs.readdirSync(FORMAT_1))('%s loses nothing when it is written in format 2', (name) => {
  const { entry } = decodeEntry(fs.readFileSync(`${FORMAT_1}/${name}`, 'utf8'));
  expect(decodeEntry(encodeEntry(entry)).entry).toEqual(entry);
});

test.each(fs.readdirSync(FORMAT_2))('%s is written again byte for byte, so reading it drops nothing', (name) => {
  const text = fs.readFileSync(`${FORMAT_2}/${name}`, 'utf8');
  expect(encodeEntry(decodeEntry(text).entry)).toBe(text);
});

test('a store of format 2 opens whole', async () => {
  const home = scratch();
  fs.cpSync(FORMAT_2, storeOf(home), { recursive: true });
  expect(costsOf(await historyIn(home, { by: 'session' }))).toMatchInlineSnapshot(`
    {
      "22222222-0000-4000-8000-000000000002": 0.0375,
      "4ca8d9b1-23cc-496a-82be-1d0b50affe94": 1.000411,
      "5e551011-0000-4000-8000-000000000001": 2.0295,
    }
  `);
});

describe('an entry of format 1 whose transcript exists', () => {
  /** The entry's three replies of $0.6765, an hour or two apart. */
  function cacheMisses(change) {
    const home = scratch();
    const [name] = fs.readdirSync(FORMAT_1).filter((file) => file.startsWith(SESSION));
    home.write(`${storeOf(home)}/${name}`, fs.readFileSync(`${FORMAT_1}/${name}`));
    const t = transcript();
    const reply = (hours) =>
      t.reply({ tokens: [0, 100, 0, 180_000], timestamp: new Date(START + hours * 3_600_000).toISOString() });
    home.write(home.transcriptPath(), [t.prompt('.'.repeat(3000)), ...change.map(reply)]);
    return home;
  }

  test.each([
    ['has grown', [0, 2, 4, 6], 4],
    ['has lost its end', [0], 3],
    ['has lost its end, and grown again', [0, 6, 8], 5],
    ['has been replaced', [6], 4],
  ])('and %s counts each reply once', async (_, hours, replies) => {
    const home = cacheMisses(hours);
    expect((await historyIn(home)).total.totalUsd).toBeCloseTo(replies * 0.6765, 9);
    deleteTranscripts(home);
    expect((await historyIn(home)).total.totalUsd).toBeCloseTo(replies * 0.6765, 9);
  });
});

test("a store's folder keeps its name", () => {
  const folderOf = (config) => storeOf({ clientHome: { home: '/nowhere/dev', config }, env: {} });
  expect(['/nowhere/dev/.claude', '/nowhere/work'].map(folderOf)).toMatchInlineSnapshot(`
    [
      "/nowhere/dev/.local/share/crewtop/history/claude-834ad116",
      "/nowhere/dev/.local/share/crewtop/history/nowhere-work-1100def8",
    ]
  `);
});

test.each([
  ['is where it was', (home) => home.clientHome.home, 1],
  ['has moved since', () => '/nowhere/dev', 1],
  ["is another user's", (home) => dirname(dirname(home.write('other/.claude/x', ''))), 0],
])("format 1's folder, named by the whole path of a home that %s", async (_, userFolder, sessions) => {
  const home = scratch();
  const then = userFolder(home);
  const { entry } = decodeEntry(fs.readFileSync(`${FORMAT_1}/${SESSION}.json`, 'utf8'));
  const oldName = storeOf({ clientHome: { home: '/outside', config: `${then}/.claude` }, env: home.env });
  home.write(`${oldName}/${SESSION}.json`, encodeEntry({ ...entry, project: `${then}/shop` }));
  expect((await historyIn(home)).total.sessions).toBe(sessions);
});
