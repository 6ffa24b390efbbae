// Several targets at once. A default reply costs $0.045.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { JobList } from '../../src/runtime/monitor/job-list.ts';
import { log, OTHER_SESSION } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

function job(fields, result) {
  const l = log({ start: Date.now() - 5000, ...fields });
  return { opening: [l.init(), l.reply()], ending: [l.result(result)] };
}

function night() {
  const [good, bad] = [job(), job({ sessionId: OTHER_SESSION }, { is_error: true, result: 'Out of credit' })];
  const home = scratch();
  home.writeAll({ 'logs/a.jsonl': [...good.opening, ...good.ending], 'logs/b.jsonl': bad.opening });
  return { home, finish: () => home.append('logs/b.jsonl', bad.ending) };
}

function started(home, names, options) {
  const board = new JobList(
    names.map((name) => home.path(name)),
    { home: home.clientHome, ...options },
  );
  board.start(() => {});
  onTestFinished(() => board.stop());
  return board;
}

describe('the board of jobs', () => {
  test('keeps the order given, follows each job, and waits for a log to appear', async () => {
    const { home, finish } = night();
    const board = started(home, ['logs/b.jsonl', 'logs/a.jsonl', 'logs/c.jsonl']);
    await eventually(() =>
      expect(board.listings).toMatchObject([
        { name: 'b.jsonl', status: 'working' },
        { name: 'a.jsonl', status: 'ended', cost: { usd: 0.045, basis: 'reported' } },
        { name: 'c.jsonl', isUnwritten: true },
      ]),
    );
    finish();
    home.write('logs/c.jsonl', job().opening);
    await eventually(() =>
      expect(board.listings).toMatchObject([{ status: 'ended', outcome: 'error' }, {}, { status: 'working' }]),
    );
  });

  test("gives a job the cost of all its log's sessions, and a floor while the last one runs", async () => {
    const [first, second] = [job(), job({ sessionId: OTHER_SESSION })];
    const home = scratch();
    home.write('steps.jsonl', [...first.opening, ...first.ending, ...second.opening]);
    const board = started(home, ['steps.jsonl']);
    await eventually(() => expect(board.listings[0].cost.basis).toBe('floor'));
    home.append('steps.jsonl', second.ending);
    await eventually(() => expect(board.listings[0].cost).toEqual({ usd: 0.09, basis: 'reported' }));
  });

  test('opens the job of a row', async () => {
    const board = started(night().home, ['logs/a.jsonl', 'logs/b.jsonl']);
    const channel = board.channelFor(board.listings[1].id);
    onTestFinished(() => channel.stop());
    channel.start(() => {});
    await eventually(() => expect(channel.scene.report.session.id).toBe(OTHER_SESSION));
  });

  test('names logs of one name by their folders, and none under --redact', async () => {
    const names = ['mon/job.jsonl', 'tue/job.jsonl'];
    expect(started(scratch(), names).listings.map(({ name }) => name)).toEqual(['mon', 'tue']);
    const hidden = started(scratch(), names, { redact: true });
    await eventually(() => expect(hidden.listings[0].fault).toBeDefined());
    expect(JSON.stringify(hidden.listings)).not.toMatch(/mon|jsonl/);
  });
});

describe('several targets, where stdout is no terminal', () => {
  test('give lines under their names until all are over, and then a table', async () => {
    const { home, finish } = night();
    const { output, ended } = home.start(['logs/a.jsonl', 'logs/b.jsonl']);
    await eventually(() => expect(output.stdout).toMatch(/^a\.jsonl .* ended .*^b\.jsonl .* session /ms));
    finish();
    const { status, stdout } = await ended;
    expect(status).toBe(0);
    expect(stdout).toMatch(/^JOB .*\na\.jsonl +ended .*\$0\.0[45].*\nb\.jsonl +failed /m);
  });

  test('one that is no log is named, and costs the others nothing', async () => {
    const { home } = night();
    home.write('notes.txt', 'Buy milk.\n');
    const { status, stdout, stderr } = await home.run(['logs/a.jsonl', 'notes.txt']);
    expect([status, stdout]).toEqual([2, expect.stringMatching(/a\.jsonl +ended.*\nnotes\.txt +unreadable/)]);
    expect(stderr).toContain('notes.txt is no Claude Code transcript or log');
  });

  test('stdin cannot be one of them', async () => {
    expect(await night().home.run(['logs/a.jsonl', '-'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('pipe'),
    });
  });
});

test.for([[[]], [['replay']]])('a folder of logs says how to name them, with %j', async ([command]) => {
  const { status, stderr } = await night().home.run([...command, 'logs']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('crewtop logs/*.jsonl')]);
});
