// The store follows the client's files, and outlives them.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { decodeEntry, encodeEntry } from '../../src/runtime/history/format.ts';
import { bill, HAIKU, jsonl, launch, OTHER_SESSION, SESSION, SONNET, START, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { costsOf, deleteTranscripts, entryPath, historyIn, storeContent, writeSession } from './support.js';

const byAgent = async (home) => costsOf(await historyIn(home, { by: 'agent' }));
const totalOf = async (home, options) => (await historyIn(home, options)).total;
const costing = (usd, basis = 'computed') => ({ totalUsd: expect.closeTo(usd, 9), basis });

function withAgent(home, options) {
  const t = transcript({ cwd: home.cwd, ...options });
  const agent = t.subagent('a1');
  const opening = [t.prompt(), t.call(launch('c1', 'mapa'))];
  const own = [agent.prompt('Brief c1'), agent.reply({ model: HAIKU })];
  const path = home.write(home.transcriptPath(), [...opening, t.launched('c1', 'a1', 'completed')]);
  return { t, agent, path, own };
}

test('only what has changed is read and written again', async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  writeSession(home, { sessionId: OTHER_SESSION });
  await historyIn(home);
  const untouched = fs.statSync(entryPath(home, OTHER_SESSION)).ino;
  home.append(path, [t.reply()]);
  expect(await totalOf(home)).toMatchObject(costing(0.135));
  expect(fs.statSync(entryPath(home, OTHER_SESSION)).ino).toBe(untouched);
});

test("a subagent's file that appears or grows is noticed, though the transcript is the same", async () => {
  const home = scratch();
  const { agent, own } = withAgent(home);
  expect(await totalOf(home)).toMatchObject(costing(0.045, 'floor'));
  home.write(home.subagentPath('a1'), own);
  expect(await byAgent(home)).toEqual({ main: 0.045, mapa: 0.015 });
  home.append(home.subagentPath('a1'), [agent.reply({ model: HAIKU })]);
  expect(await byAgent(home)).toEqual({ main: 0.045, mapa: 0.03 });
});

test('so is one beside the transcript, as 2.0 clients wrote them', async () => {
  const home = scratch();
  const { agent, own, path } = withAgent(home, { version: '2.0.77' });
  const flat = home.write(`${dirname(path)}/agent-a1.jsonl`, own);
  expect(await byAgent(home)).toEqual({ main: 0.045, mapa: 0.015 });
  home.append(flat, [agent.reply({ model: HAIKU })]);
  expect(await byAgent(home)).toEqual({ main: 0.045, mapa: 0.03 });
});

test('a subagent whose file is cleaned up keeps its cost, while its session goes on and closes', async () => {
  const home = scratch();
  const { t, own, path } = withAgent(home);
  home.write(home.subagentPath('a1'), own);
  await historyIn(home);
  home.remove(home.subagentPath('a1'));
  expect(await totalOf(home)).toMatchObject(costing(0.06));
  home.append(path, [
    t.reply(),
    t.costState(0.11, { [SONNET]: bill(0.095, 21_000, 2000), [HAIKU]: bill(0.015, 10_000, 1000) }),
  ]);
  expect(await byAgent(home)).toEqual({ main: 0.09, mapa: 0.015, other: 0.005 });
});

test("a subagent's worktree counts for the branch that launched it, from the store too", async () => {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  const opening = [t.prompt(), t.call(launch('c1', 'mapa'), { gitBranch: 'main' })];
  home.write(home.subagentPath('a1'), [t.subagent('a1').reply({ model: HAIKU, gitBranch: 'worktree-agent-a1' })]);
  home.write(home.transcriptPath(), [...opening, t.launched('c1', 'a1', 'completed'), t.reply({ gitBranch: 'fix' })]);
  const byBranch = async () => costsOf(await historyIn(home, { by: 'branch' }));
  const [read, stored] = [await byBranch(), await byBranch()];
  home.remove(home.subagentPath('a1'));
  expect([read, stored, await byBranch()]).toEqual(Array(3).fill({ main: 0.06, fix: 0.045 }));
});

test('a subagent keeps the type that its launch gave, once the transcript is deleted', async () => {
  const home = scratch();
  const { own, path } = withAgent(home);
  home.write(home.subagentPath('a1'), own);
  home.write(home.subagentPath('a1').replace('.jsonl', '.meta.json'), { agentType: 'its-name' });
  await historyIn(home);
  home.remove(path);
  expect(await byAgent(home)).toEqual({ main: 0.045, mapa: 0.015 });
});

test('a transcript that moves, leaves a copy behind, or is copied under another name counts once', async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  await historyIn(home);
  const moved = home.write(home.transcriptPath(SESSION, `${home.cwd}/.claude/worktrees/fix`), fs.readFileSync(path));
  home.write(`${dirname(path)}/backup.jsonl`, fs.readFileSync(path));
  home.append(moved, [t.reply({ cwd: `${home.cwd}/.claude/worktrees/fix` })]);
  expect(costsOf(await historyIn(home, { by: 'project' }))).toEqual({ [home.cwd]: 0.09 });
  deleteTranscripts(home);
  expect(await totalOf(home)).toMatchObject({ ...costing(0.09), sessions: 1 });
});

test("a subagent's later replies count beside a transcript that is emptied", async () => {
  const home = scratch();
  const { agent, own, path } = withAgent(home);
  home.write(home.subagentPath('a1'), own);
  await historyIn(home);
  home.write(path, '');
  home.append(home.subagentPath('a1'), [agent.reply({ model: HAIKU })]);
  expect(await byAgent(home)).toEqual({ main: 0.045, mapa: 0.03 });
});

test("a subagent's reply is added after a cut that ends on a total, and stays through an upgrade", async () => {
  const home = scratch();
  const { t, agent, own, path } = withAgent(home);
  home.write(home.subagentPath('a1'), own);
  home.append(path, [t.costState(0.06, { [SONNET]: bill(0.045, 10_000, 1000), [HAIKU]: bill(0.015, 10_000, 1000) })]);
  const closed = fs.readFileSync(path);
  home.append(path, [t.prompt(), t.reply()]);
  await historyIn(home);
  home.write(path, closed);
  home.append(home.subagentPath('a1'), [agent.reply({ model: HAIKU, timestamp: '2026-12-02T10:00:00Z' })]);
  expect(await byAgent(home)).toEqual({ main: 0.09, mapa: 0.03 });
  const { entry } = decodeEntry(fs.readFileSync(entryPath(home), 'utf8'));
  home.write(entryPath(home), encodeEntry({ ...entry, reader: 'older' }));
  expect(await byAgent(home)).toEqual({ main: 0.09, mapa: 0.03 });
});

test('a reply after a total is not mistaken for a like one that a replaced transcript had', async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  await historyIn(home);
  home.write(path, [t.prompt(), t.reply(), t.costState(0.045, { [SONNET]: bill(0.045, 10_000, 1000) })]);
  expect((await totalOf(home)).totalUsd).toBeCloseTo(0.09, 9);
  home.append(path, [t.prompt(), t.reply()]);
  expect((await totalOf(home)).totalUsd).toBeCloseTo(0.135, 9);
});

test('a total does not go on from a lost one that it has no room for on one model', async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  home.append(path, [t.costState(0.045, { [SONNET]: bill(0.045, 10_000, 1000) })]);
  await historyIn(home);
  const replacement = jsonl([t.prompt(), t.reply({ model: HAIKU })]);
  home.write(path, replacement);
  await historyIn(home);
  home.write(path, `${replacement.slice(0, -100)}\n`);
  await historyIn(home);
  const bills = { [SONNET]: bill(0.045, 10_000, 1000), [HAIKU]: bill(0.015, 10_000, 1000) };
  home.append(path, [t.prompt(), t.reply(), t.costState(0.06, bills)]);
  expect((await totalOf(home)).totalUsd).toBeCloseTo(0.045 + 0.06, 9);
});

test('a total does not go on from a lost one if the lost replies explain it better', async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  home.append(path, [t.costState(0.045, { [SONNET]: bill(0.045, 10_000, 1000) })]);
  await historyIn(home);
  const prompt = t.prompt();
  home.write(path, [prompt, t.reply({ tokens: [30_000, 3000] })]);
  await historyIn(home);
  home.write(path, [prompt]);
  await historyIn(home);
  home.append(path, [t.prompt(), t.reply(), t.costState(0.18, { [SONNET]: bill(0.18, 40_000, 4000) })]);
  expect((await totalOf(home)).totalUsd).toBeCloseTo(0.045 + 0.18, 9);
});

test('a total includes the counts that were lowered, and not the transcript that was replaced before', async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  await historyIn(home);
  home.write(path, [t.prompt(), t.reply()]);
  await historyIn(home);
  home.write(path, fs.readFileSync(path, 'utf8').replace('"output_tokens":1000', '"output_tokens":200'));
  await historyIn(home);
  home.append(path, [t.prompt(), t.reply(), t.costState(0.09, { [SONNET]: bill(0.09, 20_000, 2000) })]);
  expect((await totalOf(home)).totalUsd).toBeCloseTo(3 * 0.045, 9);
});

test('a count that is lowered in place stays, though the file has grown too', async () => {
  const home = scratch();
  const { t, path } = writeSession(home, { replies: 40 });
  await historyIn(home);
  const edited = fs.readFileSync(path, 'utf8').replace('"output_tokens":1000', '"output_tokens":   1');
  home.write(path, edited + jsonl([t.reply()]));
  expect(await totalOf(home)).toMatchObject(costing(41 * 0.045));
});

test('a transcript that is emptied leaves its figures', async () => {
  const home = scratch();
  const { path } = writeSession(home);
  await historyIn(home);
  home.write(path, '');
  expect(await totalOf(home)).toMatchObject(costing(0.045));
});

test("a later build's correction lowers what the files still show, and leaves what they have lost", async () => {
  const home = scratch();
  const { t, agent, own, path } = withAgent(home);
  home.write(home.subagentPath('a1'), [...own, agent.reply({ model: HAIKU })]);
  home.append(path, [t.reply({ timestamp: '2026-12-02T10:00:00Z' })]);
  await historyIn(home);
  home.remove(home.subagentPath('a1'));
  await historyIn(home);
  const { entry } = decodeEntry(fs.readFileSync(entryPath(home), 'utf8'));
  const rows = [...entry.books.rows, entry.books.rows.at(-1)];
  home.write(entryPath(home), encodeEntry({ ...entry, reader: 'older', books: { ...entry.books, rows } }));
  expect(await byAgent(home)).toEqual({ main: 0.09, mapa: 0.03 });
});

test('a floor keeps its mark when the torn line is cut away, and loses it when a total covers that line', async () => {
  const [cut, covered] = [scratch(), scratch()];
  for (const home of [cut, covered]) {
    const { t, path } = writeSession(home);
    const whole = fs.readFileSync(path, 'utf8');
    home.write(path, `${whole}${JSON.stringify(t.reply()).replace(/"usage".*/, '')}\n${jsonl([t.title('VAT')])}`);
    expect(await totalOf(home)).toMatchObject(costing(0.045, 'floor'));
    if (home === cut) home.write(path, whole);
    home.append(path, home === cut ? [t.prompt(), t.reply()] : [t.costState(0.09)]);
  }
  expect(await totalOf(cut)).toMatchObject(costing(0.09, 'floor'));
  expect(await totalOf(covered)).toMatchObject(costing(0.09, 'reported'));
});

test("a relay's replies of one id count once when the first is cut away", async () => {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  const turns = [10_000, 20_000, 30_000].flatMap((input) => [t.prompt(), t.reply({ id: 'same', tokens: [input, 0] })]);
  for (const records of [turns, turns.slice(2)]) {
    home.write(home.transcriptPath(), records);
    expect((await totalOf(home)).totalUsd).toBeCloseTo(0.18, 9);
  }
});

test("a file that comes to hold another session leaves the first one's figures", async () => {
  const home = scratch();
  const path = home.transcriptPath('backup');
  for (const sessionId of [SESSION, OTHER_SESSION]) {
    fs.renameSync(writeSession(home, { sessionId }).path, path);
    await historyIn(home);
  }
  expect(await totalOf(home)).toMatchObject({ ...costing(0.09), sessions: 2 });
});

test.each([
  ['was never seen beside it', false],
  ['was seen beside it', true],
])('a fork with unmarked copies counts them once, when its deleted parent %s', async (_, wasSeen) => {
  const home = scratch();
  const parent = writeSession(home, { replies: 2 });
  await historyIn(home);
  const copies = fs.readFileSync(parent.path, 'utf8').replaceAll(SESSION, OTHER_SESSION);
  const t = transcript({ sessionId: OTHER_SESSION, cwd: home.cwd, start: START + 60_000 });
  const fork = home.write(home.transcriptPath(OTHER_SESSION), copies + jsonl([t.prompt(), t.reply()]));
  home.append(parent.path, [{ type: 'last-prompt', leafUuid: 'row_5e55_2', sessionId: SESSION }]);
  if (wasSeen) await historyIn(home);
  home.remove(parent.path);
  home.append(fork, [t.reply()]);
  expect(await totalOf(home)).toMatchObject({ ...costing(0.18), sessions: 2, prompts: 2 });
});

test("another build's entry is counted again while its transcript exists, and stands once that is gone", async () => {
  const home = scratch();
  writeSession(home, { replies: 2, start: Date.parse('2026-12-01T10:14:58Z') });
  await historyIn(home);
  const { entry } = decodeEntry(fs.readFileSync(entryPath(home), 'utf8'));
  const misread = encodeEntry({
    ...entry,
    reader: 'older',
    books: { ...entry.books, rows: entry.books.rows.slice(1) },
  });
  home.write(entryPath(home), misread);
  expect(await totalOf(home)).toMatchObject(costing(0.09));
  home.write(entryPath(home), misread);
  deleteTranscripts(home);
  expect(await totalOf(home)).toMatchObject(costing(0.045));
});

test('the store holds no title, prompt, command or reply', async () => {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  const secret = { type: 'tool_use', id: 'c2', name: 'Bash', input: { command: 'echo SECRET' } };
  home.write(home.transcriptPath(), [
    t.title('SECRET'),
    t.prompt('SECRET'),
    t.call(launch('c1', 'mapa', { description: 'SECRET', prompt: 'SECRET' })),
    t.launched('c1', 'a1'),
    t.call(secret),
    t.denial('c2'),
    t.consult(),
    t.reply({ content: [{ type: 'text', text: 'SECRET' }] }),
  ]);
  home.write(home.subagentPath('a1'), [t.subagent('a1').reply()]);
  expect(await totalOf(home)).toMatchObject({ denials: 1, consultations: 1 });
  expect(JSON.stringify(storeContent(home))).not.toMatch(/SECRET|Round last|approval/);
});

const rates = (input) => ({ input, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 });

test('later prices apply to a deleted session', async () => {
  const home = scratch();
  writeSession(home);
  await historyIn(home);
  deleteTranscripts(home);
  expect(await totalOf(home, { prices: { overrides: { [SONNET]: { rates: rates(100) } } } })).toMatchObject(costing(1));
  home.write(`${home.env.CREWTOP_MANAGED_DIR}/managed-settings.json`, { modelPricing: { multiplier: 2 } });
  expect(await totalOf(home)).toMatchObject(costing(0.09));
});

test.each([
  ['is counted again, if the transcript exists', false, costing(0.01 + 0.3)],
  ['gives a floor, if it does not', true, costing(0.04, 'floor')],
])('a sum that runs across a new long-prompt threshold %s', async (_, isDeleted, expected) => {
  const home = scratch();
  const { t, path } = writeSession(home);
  home.append(path, [t.reply({ tokens: [30_000, 0] })]);
  await historyIn(home);
  if (isDeleted) deleteTranscripts(home);
  const tariff = { rates: rates(1), longPrompt: { above: 20_000, rates: rates(10) } };
  expect(await totalOf(home, { prices: { overrides: { [SONNET]: tariff } } })).toMatchObject(expected);
});

test("subagents' files with no transcript count as a floor, unless they only outlasted it", async () => {
  const [never, deleted] = [scratch(), scratch()];
  for (const home of [never, deleted]) home.write(home.subagentPath('a1'), withAgent(home).own);
  await historyIn(deleted);
  for (const home of [never, deleted]) home.remove(home.transcriptPath());
  expect(await totalOf(never)).toMatchObject(costing(0.015, 'floor'));
  expect(await totalOf(deleted)).toMatchObject(costing(0.06));
});
