import { expect, test } from 'vitest';
import { widthOf } from '../../src/basics/width.ts';
import { historyCsv, textCell } from '../../src/outputs/history/csv.ts';
import { historyJson } from '../../src/outputs/history/json.ts';
import { historyMarkdown } from '../../src/outputs/history/markdown.ts';
import { progressBar } from '../../src/outputs/history/progress.ts';
import { historyText } from '../../src/outputs/history/text.ts';
import { GROUPINGS } from '../../src/runtime/history/groupings.ts';
import { parsePeriod, periodBefore } from '../../src/runtime/history/period.ts';
import { launch, OPUS, OTHER_SESSION, START, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { deleteTranscripts, historyIn, writeSession } from './support.js';

const HOUR = 3_600_000;

/** Opus works, is advised, sends Explore out and misses its cache after a pause. The next day's session is a floor. */
function busyHome(gitBranch = 'fix-vat') {
  const home = scratch();
  const t = transcript({ cwd: '/home/dev/shop' });
  const reply = { model: OPUS, gitBranch };
  const later = new Date(START + 2 * HOUR).toISOString();
  const opening = [t.title('Fix the VAT'), t.prompt(), t.call(launch('c1', 'Explore'), reply)];
  home.write(home.subagentPath('a1'), [t.subagent('a1').reply({ ...reply, tokens: [90_000, 1000] })]);
  home.write(home.transcriptPath(), [
    ...opening,
    t.launched('c1', 'a1', 'completed'),
    t.consult({ ...reply, advisorTokens: [100_000, 2000] }),
    t.reply({ ...reply, tokens: [0, 1000, 0, 160_000] }),
    t.reply({ ...reply, tokens: [0, 1000, 0, 160_000], timestamp: later }),
  ]);
  const next = writeSession(home, { sessionId: OTHER_SESSION, cwd: '/home/dev/商店', start: START + 24 * HOUR });
  home.append(next.path, [next.t.reply({ model: 'claude-unheard-of' })]);
  return home;
}

test('the table has bars by role, keeps floors marked, and ends with the avoidable costs', async () => {
  const { stdout } = await busyHome().run(['history'], { env: { COLUMNS: '100' } });
  expect(stdout).toMatchInlineSnapshot(`
    "By day, all time (UTC): ≥$3.27 in 2 sessions, 2 prompts, 1 consultation; ≥$1.64 a prompt

    DAY               COST                  MAIN  ADVISOR  SUBAGENTS  CACHE MISSES  SESSIONS  PER PROMPT
    2026-12-01 Tue  ≈$3.23  █████████▓▓▒▒  $2.20    $0.55      $0.47         $0.92         1      ≈$3.23
    2026-12-02 Wed  ≥$0.04  █              $0.04                                 -         1      ≥$0.04
    Total           ≥$3.27                 $2.25    $0.55      $0.47         $0.92         2      ≥$1.64

    █ main $2.25   ▓ advisor $0.55   ▒ subagents $0.47
    Dollars are at list price, which is not what a subscriber pays.
    ≈ includes replies that no total of the client covers yet.
    ≥ is at least that much: 1 session may have cost more (07be1000): no price for claude-unheard-of.

    Avoidable costs (they overlap, so do not add them)
    $0.92  Cache misses after a pause
           The cache lasts 5 minutes or an hour. Run /compact before a long break, or start afresh with
           /clear after it.
    $0.55  The advisor
           Turn it off with /advisor off, or use /model opusplan for planning only.
    $0.47  Explore subagents, beyond the same tokens on haiku
           Write .claude/agents/explore.md with "name: Explore", a description and "model: haiku".

    What if (prices alone: another model would have used other tokens)
    $1.32  The main model, beyond the same tokens on sonnet
           Use /model sonnet for routine work, or /model opusplan to keep Opus for planning only.
    "
  `);
});

test('it fits any width, by every key', async () => {
  const home = busyHome('a-branch-with-a-very-long-name-'.repeat(4));
  for (const by of GROUPINGS) {
    const history = await historyIn(home, { by });
    for (const width of [24, 40, 61, 80, 200]) {
      const lines = historyText(history, width, 1);
      expect(lines.filter((line) => widthOf(line) > width)).toEqual([]);
      expect(lines.find((line) => line.startsWith('Total'))).toContain('≥$');
    }
  }
});

test('the avoidable costs are those of the period, largest first', async () => {
  const home = busyHome();
  const costs = async (period) =>
    (await historyIn(home, { period })).avoidable.map(({ code, usd }) => [code, Number(usd.toFixed(4))]);
  expect((await costs({})).map(([code]) => code)).toEqual(['cache-misses', 'advisor', 'subagent-model']);
  // 160,000 tokens written at $6.25 and not read at $0.50.
  expect(await costs({ since: START + HOUR })).toEqual([['cache-misses', 0.92]]);
});

test('Sonnet for the main thread is a what-if', async () => {
  const { whatIf } = await historyIn(busyHome(), { period: { since: START + HOUR } });
  // On Sonnet 5.6, $0.41 in place of $1.025.
  expect(whatIf).toMatchObject([{ code: 'main-model', usd: expect.closeTo(0.615, 9) }]);
});

// A context of 100,000 tokens on Sonnet costs $0.375 to write for five minutes, $0.60 for an hour, and $0.03 to read.
const [WRITTEN_5M, WRITTEN_1H, READ] = [
  [0, 0, 0, 100_000],
  [0, 0, 0, 0, 100_000],
  [0, 0, 100_000],
];

test.each([
  ['short pauses favour the hour', { 0: WRITTEN_5M, 20: WRITTEN_5M, 40: WRITTEN_5M }, ['1h', 3 * 0.375 - 0.66]],
  ['pauses of over an hour do not', { 0: WRITTEN_5M, 90: WRITTEN_5M, 180: WRITTEN_5M }, undefined],
  ['steady work favours five minutes', { 0: WRITTEN_1H, 1: READ, 2: READ }, ['5m', 0.225]],
  ['work with a short pause does not', { 0: WRITTEN_1H, 1: READ, 30: READ }, undefined],
])("the cache's other lifetime, replayed from the store: %s", async (_, tokensByMinute, expected) => {
  const home = scratch();
  const t = transcript();
  const turns = Object.entries(tokensByMinute).flatMap(([minute, tokens]) => {
    const timestamp = new Date(START + minute * 60_000).toISOString();
    return [t.prompt('Go on.', { timestamp }), t.reply({ tokens, timestamp })];
  });
  home.write(home.transcriptPath(), turns);
  await historyIn(home);
  deleteTranscripts(home);
  const advice = (await historyIn(home)).avoidable.filter(({ code }) => code === 'cache-lifetime');
  const [lifetime, usd] = expected ?? [];
  expect(advice).toMatchObject(
    expected ? [{ usd: expect.closeTo(usd, 4), fix: expect.stringContaining(`"${lifetime}"`) }] : [],
  );
});

test('every form gives the cost of a prompt, and all but CSV the period before', async () => {
  const home = scratch();
  writeSession(home, { replies: 4 });
  writeSession(home, { sessionId: OTHER_SESSION, start: START - 24 * HOUR, replies: 2 });
  const period = parsePeriod({ since: '2026-12-01', until: '2026-12-01' }, 0);
  const history = await historyIn(home, { period, before: periodBefore(period, 0) });
  const trends = 'up 100% from ≈$0.09 in the period before; ≈$0.18 a prompt, from ≈$0.09';
  expect(historyText(history, 200, 9)[0]).toContain(trends);
  expect(historyMarkdown(history, 9)[2]).toContain(trends);
  expect(historyJson(history).previous).toMatchObject({ prompts: 1, usdPerPrompt: expect.closeTo(0.09, 9) });
  expect(historyCsv(history)[1]).toMatch(/,1,0\.18$/);
});

test('sessions have their titles while their transcripts exist', async () => {
  const home = busyHome();
  expect((await home.run(['history', '--by', 'session'])).stdout).toContain('5e551011 shop Fix the VAT');
  home.remove(home.transcriptPath());
  expect((await home.run(['history', '--by', 'session'])).stdout).toContain('5e551011 shop (deleted)');
});

test('--redact hides projects, branches and titles in every form, and keeps the rows apart', async () => {
  const home = busyHome();
  for (const by of ['project', 'branch', 'session']) {
    const history = await historyIn(home, { by, redact: true });
    const forms = [
      historyText(history, 100, 9),
      historyMarkdown(history, 9),
      historyCsv(history),
      historyJson(history),
    ];
    expect(JSON.stringify(forms)).not.toMatch(/shop|商店|fix-vat/);
    expect(new Set(history.rows.map(({ key }) => key)).size).toBe(history.rows.length);
  }
  expect((await home.run(['history', '--by', 'session', '--redact'])).stdout).not.toContain('VAT');
});

test.each([
  ['fix-vat', 'fix-vat'],
  ['=1+1', `"'=1+1"`],
  ['-2', `"'-2"`],
  ['+cmd', `"'+cmd"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['\t=1', `"' =1"`],
  ['＝1', `"'＝1"`],
  ['a,"b";=1\n', '"a,""b"";=1 "'],
])('in CSV, %j is text', (text, cell) => expect(textCell(text)).toBe(cell));

test('CSV has a line for each row, with plain numbers and the basis', async () => {
  expect(historyCsv(await historyIn(busyHome(), { by: 'project' }))).toMatchInlineSnapshot(`
    [
      "key,totalUsd,basis,mainUsd,advisorUsd,subagentsUsd,otherUsd,cacheMissUsd,inputTokens,outputTokens,cacheReadTokens,cacheWriteTokens,sessions,consultations,denials,prompts,usdPerPrompt",
      "/home/dev/shop,3.225,computed,2.2,0.55,0.475,0,0.92,210000,7000,0,320000,1,1,0,1,3.225",
      ""/home/dev/商店",0.045,floor,0.045,0,0,0,0,20000,2000,0,0,1,0,0,1,0.045",
    ]
  `);
});

test('in Markdown, a branch is neither markup nor a new cell', async () => {
  const page = historyMarkdown(await historyIn(busyHome('`x` | [a](b) @me'), { by: 'branch' }), 9);
  expect(page.find((line) => line.includes('@me'))).toMatch(/^\| `` `x` ¦ \[a\]\(b\) @me `` \| ≈\$/);
});

test('the progress bar is drawn on a terminal only, and leaves nothing behind', async () => {
  const written = { true: [], false: [] };
  const bars = [true, false].map((isTTY) =>
    progressBar({ isTTY, columns: 80, write: (text) => written[isTTY].push(text) }),
  );
  await expect
    .poll(() => {
      for (const bar of bars) bar.show({ sessions: 10, sessionsDone: 4, share: 0.5 });
      return written.true[0];
    })
    .toMatch(/█{10}░{10} 50% {2}reading 4 of 10 sessions/);
  for (const bar of bars) bar.clear();
  expect([written.true.at(-1), written.false]).toEqual(['\r\u001b[K', []]);
});
