import fs from 'node:fs';
import { expect, test } from 'vitest';
import { bill, log, OTHER_SESSION, SESSION, SONNET, START } from '../support/records.js';
import { layCase, scratch } from '../support/scratch.js';
import { costsOf, deleteTranscripts, writeSession } from './support.js';

const bySession = async (home, ...targets) => costsOf(await home.json(['history', '--by', 'session', ...targets]));

test('a folder narrows it to its repository, and a project or a session that is gone can still be named', async () => {
  const home = scratch().initGit();
  writeSession(home, { cwd: `${home.cwd}/.claude/worktrees/fix` });
  writeSession(home, { cwd: `${home.cwd}/src`, sessionId: 'aaaa', replies: 2 });
  writeSession(home, { cwd: `${home.cwd}-admin/src`, sessionId: OTHER_SESSION, replies: 3 });
  expect(await bySession(home, '.')).toEqual({ [SESSION]: 0.045, aaaa: 0.09 });
  deleteTranscripts(home);
  expect(await bySession(home, '../shop-admin', 'aa', '07be')).toEqual({ [OTHER_SESSION]: 0.135, aaaa: 0.09 });
});

test('a target that names nothing, and a folder of logs, are exit 2', async () => {
  const home = scratch().initGit();
  writeSession(home);
  const job = log();
  home.write('~/logs/night.jsonl', [job.init(), job.result()]);
  expect(await home.run(['history', 'typo.jsonl'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/typo.jsonl is no/),
  });
  expect(await home.run(['history', '../logs'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/history .*\*\.jsonl/),
  });
});

test('files are read alone, and nothing of them is stored', async () => {
  const home = scratch();
  writeSession(home, { sessionId: OTHER_SESSION });
  const job = log();
  const { total } = await home.json(['history', '-'], { input: [job.init(), job.reply(), job.result()] });
  expect(total).toMatchObject({ totalUsd: expect.closeTo(0.045, 9), sessions: 1, basis: 'reported' });
  expect(fs.existsSync(home.env.XDG_DATA_HOME)).toBe(false);
});

test('the runs of one session add up, and one that is in several inputs counts once', async () => {
  const home = scratch();
  const [first, second] = [log(), log({ start: START + 86_400_000 })];
  const run1 = [first.init(), first.reply({ id: 'm1' }), first.result()];
  const totals = { total_cost_usd: 0.09, modelUsage: { [SONNET]: bill(0.09, 20_000, 2000) } };
  const sinceLast = { model_usage_since_last_result: { [SONNET]: bill(0.045, 10_000, 1000) } };
  const run2 = [second.init(), second.reply({ id: 'm2' }), second.result({ ...totals, ...sinceLast, uuid: 'r2' })];
  home.writeAll({
    'a.jsonl': run1,
    'b.jsonl': run2,
    'copy.jsonl': run2,
    'cut.jsonl': run2.slice(0, 2),
    'bare.json': run1.slice(2),
  });
  const found = await home.json(['history', 'bare.json', 'cut.jsonl', 'a.jsonl', 'b.jsonl', 'copy.jsonl']);
  expect(costsOf(found)).toEqual({ '2026-12-01': 0.045, '2026-12-02': 0.045 });
  expect(found.total).toMatchObject({ sessions: 1, basis: 'reported' });
});

test('two runs of one session that cost the same both count', async () => {
  const home = scratch();
  const runOf = (id, job = log({ version: '2.1.177' })) => [job.init(), job.reply({ id }), job.result()];
  home.writeAll({ 'a.jsonl': runOf('m1'), 'b.jsonl': runOf('m2') });
  expect(await bySession(home, 'a.jsonl', 'b.jsonl')).toEqual({ [SESSION]: 0.09 });
});

test('a result with no time belongs to no day, and makes a floor of a period', async () => {
  const home = scratch();
  home.write('bare.json', [log().result()]);
  expect(costsOf(await home.json(['history', 'bare.json']))).toEqual({ unknown: 0.045 });
  expect((await home.json(['history', 'bare.json', '--since', '7d'])).total).toMatchObject({
    totalUsd: 0,
    basis: 'floor',
  });
});

test.each(['resumed', 'moved', 'legacy', 'nested'])(
  'each session of the case %s has the figures of its report, stored or not, and beside its logs',
  async (name) => {
    const home = layCase(name);
    const { rows, total } = await home.json(['history', '--by', 'session']);
    expect(rows).not.toHaveLength(0);
    for (const row of rows) {
      const { cost, advisor, denials } = await home.json(['report', row.key]);
      const counts = { consultations: advisor.total, denials: denials.length };
      expect(row).toMatchObject({ totalUsd: expect.closeTo(cost.runUsd, 8), basis: cost.basis, ...counts });
      expect(row.byRole.subagents).toBeCloseTo(cost.byRole.subagents, 8);
    }
    const logs = fs.readdirSync(home.root).flatMap((file) => (file.endsWith('.jsonl') ? `${home.root}/${file}` : []));
    // That client wrote its total, with $0.00051 of housekeeping, to the log alone.
    const onlyInLog = name === 'legacy' ? 0.00051 : 0;
    expect((await home.json(['history', '.', ...logs])).total.totalUsd).toBeCloseTo(total.totalUsd + onlyInLog, 8);
    deleteTranscripts(home);
    expect((await home.json(['history'])).total).toEqual(total);
  },
);

test('denials that a result only counts are counted', async () => {
  const home = scratch();
  home.write('ci.json', [log().result({ permission_denials: undefined, permission_denials_count: 3 })]);
  expect((await home.json(['history', 'ci.json'])).total.denials).toBe(3);
});

test('a transcript that holds only snapshots of files counts nothing, and costs the others nothing', async () => {
  const home = scratch();
  writeSession(home);
  home.write('blank.jsonl', [{ type: 'file-history-snapshot', messageId: 'a', snapshot: {} }]);
  expect(await bySession(home, 'blank.jsonl', home.transcriptPath())).toEqual({ [SESSION]: 0.045 });
});
