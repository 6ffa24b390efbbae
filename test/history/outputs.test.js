import { expect, test } from 'vitest';
import { widthOf } from '../../src/basics/width.ts';
import { historyCsv, textCell } from '../../src/outputs/history/csv.ts';
import { historyJson } from '../../src/outputs/history/json.ts';
import { historyMarkdown } from '../../src/outputs/history/markdown.ts';
import { progressBar } from '../../src/outputs/history/progress.ts';
import { historyText } from '../../src/outputs/history/text.ts';
import { GROUPINGS } from '../../src/runtime/history/groupings.ts';
import { launch, OPUS, OTHER_SESSION, START, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { historyIn, writeSession } from './support.js';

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
    "By day, all time (UTC): ≥$3.27 in 2 sessions, 1 consultation

    DAY               COST                      MAIN  ADVISOR  SUBAGENTS  CACHE MISSES  TOKENS  SESSIONS
    2026-12-01 Tue  ≈$3.23  ████████████▓▓▒▒▒  $2.20    $0.55      $0.47         $0.92    537k         1
    2026-12-02 Wed  ≥$0.04  █                  $0.04                                 -     22k         1
    Total           ≥$3.27                     $2.24    $0.55      $0.47         $0.92    559k         2

    █ main $2.24   ▓ advisor $0.55   ▒ subagents $0.47
    Dollars are at list price, which is not what a subscriber pays.
    ≈ includes replies that no total of the client covers yet.
    ≥ is at least that much: 1 session may have cost more (07be1000): no price for claude-unheard-of.

    Largest avoidable costs. These overlap, so do not add them. A saving prices the same tokens at other
    rates: another model would have used other tokens.
    $1.32  The main model, beyond the same tokens on sonnet
           Fix: Use /model sonnet for routine work, or /model opusplan to keep Opus for planning only.
    $0.92  Cache misses after a pause
           Fix: The cache lasts 5 minutes or an hour. Run /compact before a long break, or start afresh
           with /clear after it.
    $0.55  The advisor
           Fix: Turn it off with /advisor off, or use /model opusplan for planning only.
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
  expect((await costs({})).map(([code]) => code)).toEqual(['main-model', 'cache-misses', 'advisor']);
  // 160,000 tokens written at $6.25 and not read at $0.50; and on Sonnet 5.6, $0.41 in place of $1.025.
  expect(await costs({ since: START + HOUR })).toEqual([
    ['cache-misses', 0.92],
    ['main-model', 0.615],
  ]);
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
      "key,totalUsd,basis,mainUsd,advisorUsd,subagentsUsd,otherUsd,cacheMissUsd,inputTokens,outputTokens,cacheReadTokens,cacheWriteTokens,sessions,consultations,denials",
      "/home/dev/shop,3.225,computed,2.2,0.55,0.475,0,0.92,210000,7000,0,320000,1,1,0",
      ""/home/dev/商店",0.045,floor,0.045,0,0,0,0,20000,2000,0,0,1,0,0",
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
