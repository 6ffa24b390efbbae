import { utimesSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { alertMessage } from '../../src/outputs/alert.ts';
import { alertsOfBoard } from '../../src/runtime/monitor/alerts.ts';
import { SessionList } from '../../src/runtime/monitor/session-list.ts';
import { SONNET, START, toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const HOUR = 3_600_000;
const idOf = (number) => `0000000${number}-0000-4000-8000-000000000000`;
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

/** Sessions 1 to `count`, each in a project of its own, an hour apart, and each for $0.045. */
function homeWith(count) {
  const home = scratch();
  const writers = {};
  for (let number = 1; number <= count; number++) {
    const [sessionId, cwd, start] = [idOf(number), `/home/dev/project${number}`, START + number * HOUR];
    const t = transcript({ sessionId, cwd, start });
    const path = home.write(home.transcriptPath(sessionId, cwd), [t.prompt(), t.reply(), t.title(`Title ${number}`)]);
    utimesSync(path, new Date(start), new Date(start));
    writers[number] = { t, path };
  }
  return { home, writers };
}

const ids = ({ sessions }) => sessions.map(({ id }) => Number(id.slice(0, 8)));

describe('crewtop sessions', () => {
  test('lists those that wait first, then the live, then the latest', async () => {
    const { home } = homeWith(4);
    home.register({
      sessionId: idOf(1),
      status: 'waiting',
      waitingFor: 'permission prompt',
      tmux: 'work:@1.%2',
      statusUpdatedAt: START + HOUR + 5000,
    });
    home.register({ sessionId: idOf(2), status: 'idle', pid: process.ppid });
    const listed = await home.json(['sessions']);
    expect(ids(listed)).toEqual([1, 2, 4, 3]);
    expect(listed.sessions[0]).toEqual({
      id: idOf(1),
      title: 'Title 1',
      cwd: '/home/dev/project1',
      status: 'waiting',
      waitingFor: 'permission prompt',
      waitingOn: null,
      statusSince: '2026-12-01T11:00:05.000Z',
      branch: null,
      contextTokens: 10_000,
      model: SONNET,
      totalUsd: expect.closeTo(0.045, 9),
      costBasis: 'computed',
      updatedAt: '2026-12-01T11:00:01.000Z',
      tmux: 'work:@1.%2',
      match: null,
      resume: `cd /home/dev/project1 && claude --resume ${idOf(1)}`,
    });
    expect(listed.sessions[2]).toMatchObject({ status: 'ended', waitingFor: null, tmux: null });
  });

  test('--limit never leaves out a live one', async () => {
    const { home } = homeWith(4);
    home.register({ sessionId: idOf(1) });
    expect(ids(await home.json(['sessions', '--limit', '2']))).toEqual([1, 4]);
    expect(ids(await home.json(['sessions', '--limit', '0']))).toEqual([1]);
  });

  test('--limit takes the latest by their records, though the files were copied in another order', async () => {
    const { home, writers } = homeWith(4);
    for (const [number, { path }] of Object.entries(writers)) utimesSync(path, 0, (START + 100 * HOUR) / 1000 - number);
    expect(ids(await home.json(['sessions', '--limit', '2']))).toEqual([4, 3]);
  });

  test('lists a client that has written nothing yet', async () => {
    const home = scratch();
    home.register({ status: 'idle' });
    expect((await home.json(['sessions'])).sessions).toMatchObject([{ cwd: home.cwd, status: 'idle', totalUsd: 0 }]);
  });

  test.for([
    ['other text', 'Buy milk.\n'],
    ['only a summary', [{ type: 'summary', summary: 'VAT', leafUuid: 'row' }]],
    ['only a snapshot', [{ type: 'file-history-snapshot', messageId: 'row', snapshot: {} }]],
    ['only a title', [transcript({ sessionId: idOf(3) }).title('VAT')]],
  ])('a file with %s is left out, and takes no place within --limit', async ([, content]) => {
    const { home } = homeWith(2);
    utimesSync(home.write(home.transcriptPath(idOf(3)), content), 0, (START + 3 * HOUR) / 1000);
    expect(ids(await home.json(['sessions', '--limit', '1']))).toEqual([2]);
  });

  test('--redact hides titles, folders and the name of the tmux session', async () => {
    const { home } = homeWith(1);
    home.register({ sessionId: idOf(1), tmux: 'secret:@1.%2' });
    for (const form of [[], ['--json']]) {
      const { stdout } = await home.run(['sessions', '--redact', ...form]);
      expect(stdout).toContain('sonnet-4-6');
      expect(stdout).not.toMatch(/Title|project1|secret/);
    }
  });

  test('with none, it says where it looked', async () => {
    expect(await scratch().run(['sessions'])).toMatchObject({
      status: 0,
      stdout: 'No session yet in ~/.claude/projects.\n',
    });
  });
});

describe('the live list', () => {
  function started(home) {
    const list = new SessionList({ home: home.clientHome });
    list.start(() => {});
    onTestFinished(() => list.stop());
    return list;
  }

  test('is there at once, gets every title, and reads only the sessions in sight', async () => {
    const list = started(homeWith(3).home);
    expect(list.listings.map(({ id }) => id)).toEqual([3, 2, 1].map(idOf));
    list.focusOn([idOf(3)]);
    await eventually(() => expect(list.listings.map(({ title }) => title)).toEqual(['Title 3', 'Title 2', 'Title 1']));
    await eventually(() => expect(list.listings.map(({ cost }) => cost !== undefined)).toEqual([true, false, false]));
  });

  test('follows a session as it starts to wait, and as it spends', async () => {
    const { home, writers } = homeWith(2);
    const list = started(home);
    list.focusOn([1, 2].map(idOf));
    home.register({ sessionId: idOf(1), status: 'waiting' });
    await eventually(() =>
      expect(list.listings[0]).toMatchObject({ id: idOf(1), cost: { usd: expect.closeTo(0.045, 9) } }),
    );
    home.append(writers[1].path, [writers[1].t.reply()]);
    await eventually(() => expect(list.listings[0].cost.usd).toBeCloseTo(0.09, 9));
  });
});

test('a wait in any session rings, also while the board is out of sight', async () => {
  const { home, writers } = homeWith(2);
  home.register({ sessionId: idOf(1) });
  const [list, heard] = [new SessionList({ home: home.clientHome }), []];
  onTestFinished(alertsOfBoard(list, (alert) => heard.push(alertMessage(alert))));
  await eventually(() => expect(list.listings[0].cost).toBeDefined());
  home.append(writers[1].path, [writers[1].t.call(toolUse('c1', 'Bash', { command: 'git push' }))]);
  home.register({ sessionId: idOf(1), status: 'waiting', waitingFor: 'permission prompt' });
  await eventually(() => expect(heard).toEqual(['project1: waiting for you: Bash git push']));
});

test('the board goes on when the clock steps back', async () => {
  const { home } = homeWith(1);
  const list = new SessionList({ home: home.clientHome });
  list.start(() => {});
  onTestFinished(() => list.stop());
  const { now } = Date;
  vi.spyOn(Date, 'now').mockImplementation(() => now() - HOUR);
  onTestFinished(() => vi.restoreAllMocks());
  home.register({ sessionId: idOf(1), status: 'waiting' });
  await eventually(() => expect(list.listings[0].status).toBe('waiting'));
});
