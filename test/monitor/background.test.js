// Registry entries that must not be taken at face value: parked, spare, and from another container.
import { describe, expect } from 'vitest';
import { readRegistry } from '../../src/runtime/sources/registry.ts';
import { folder, here, reportOnce, startClient, test } from '../support/live.js';
import { OTHER_SESSION as JOB, SESSION, toolUse, transcript } from '../support/records.js';

const jobId = JOB.slice(0, 8);
const shownId = async (home, target) => (await reportOnce(target, { home: home.clientHome })).session.id;

function firstSession(home) {
  const t = transcript(here(home));
  const path = home.write(home.transcriptPath(), [t.prompt(), t.call(toolUse('c1', 'Read'))]);
  const handOver = () => home.append(path, [t.costState(0.045), t.row('continued-in', { continuedInSessionId: JOB })]);
  return { t, path, handOver };
}

describe.concurrent('a session that is sent to the background', () => {
  test.for([
    ['the left arrow', (client) => client.register({ parkedJobId: jobId })],
    ['/bg', (client) => client.exit()],
  ])('is followed after %s, though its job started first', async ([, leave], { home, follow }) => {
    const { handOver } = firstSession(home);
    const client = startClient(home);
    const screens = [follow(folder(home.cwd)), follow({ kind: 'session', id: SESSION })];
    for (const live of screens) await live.shows({ session: { id: SESSION } });
    startClient(home, { sessionId: JOB, jobId, status: 'waiting' });
    for (const live of screens) await live.later();
    handOver();
    await leave(client);
    for (const live of screens) await live.shows({ session: { id: JOB, status: 'waiting' } });
  });

  test('is followed to a finished job, unless it was resumed since or is named by its file', async ({ home }) => {
    const { t, path, handOver } = firstSession(home);
    handOver();
    expect(await shownId(home, SESSION)).toBe(SESSION);
    home.write(home.transcriptPath(JOB), [transcript(here(home, { sessionId: JOB })).prompt()]);
    expect([await shownId(home, SESSION), await shownId(home, home.cwd), await shownId(home, path)]).toEqual([
      JOB,
      JOB,
      SESSION,
    ]);
    home.append(path, [t.prompt()]);
    expect(await shownId(home, SESSION)).toBe(SESSION);
  });

  test('is followed though another home holds an earlier copy of it', async ({ home }) => {
    const { handOver } = firstSession(home);
    home.sh('cp -R ~/.claude ~/backup');
    handOver();
    home.write(home.transcriptPath(JOB), [transcript(here(home, { sessionId: JOB })).prompt()]);
    const homes = ['~/backup', '~/.claude'].flatMap((name) => ['--home', home.path(name)]);
    expect((await home.json(['report', SESSION, ...homes])).session.id).toBe(JOB);
  });

  test('loses none of what it spent before', async ({ home }) => {
    const { handOver } = firstSession(home);
    handOver();
    const job = transcript(here(home, { sessionId: JOB }));
    const ending = [job.prompt(), job.reply({ id: 'msg_job' }), job.costState(0.045)];
    home.write(home.transcriptPath(JOB), ending);
    const verdicts = async (target, cap) =>
      (await home.json(['guard', target, '--max-cost', cap, '--succeeded'])).rules.map(({ verdict }) => verdict);
    expect(await verdicts(SESSION, '0.06')).toEqual(['broken', 'holds']);
    expect(await verdicts(SESSION, '0.10')).toEqual(['holds', 'holds']);
    expect(await verdicts(JOB, '0.06')).toEqual(['holds', 'holds']);
    expect(await verdicts('.', '0.06')).toEqual(['broken', 'holds']);
    const client = startClient(home, { sessionId: JOB, jobId, status: 'idle' });
    expect((await verdicts('.', '0.06'))[0]).toBe('broken');
    await client.exit();
    for (const command of ['report', 'compare']) {
      expect((await home.run([command, SESSION])).stderr).toMatch(new RegExp(`${SESSION} spent \\$0.0[45]`));
    }
    const { stdout } = await home.run(['export', SESSION]);
    expect([SESSION, JOB].filter((id) => stdout.includes(id))).toHaveLength(2);
  });

  test('has ended, though it left in the middle of a turn', async ({ home }) => {
    const { path, handOver } = firstSession(home);
    handOver();
    expect((await reportOnce(path, { home: home.clientHome })).session.status).toBe('ended');
  });

  test('leaves its tmux pane to the job', ({ home }) => {
    const { pid } = startClient(home, { parkedJobId: jobId, tmux: '0:@1.%1' });
    startClient(home, { sessionId: JOB, jobId });
    startClient(home, { sessionId: 'spare', spare: true });
    expect(readRegistry(home.clientHome)).toMatchObject([{ sessionId: JOB, tmux: '0:@1.%1', terminalPid: pid }]);
  });
});

describe('a wait in another container', () => {
  const waitsSince = (home, statusUpdatedAt) => {
    home.register({ pidDomain: 'other:1', status: 'waiting', statusUpdatedAt });
    return readRegistry(home.clientHome).length === 1;
  };

  test('is believed for a day', ({ home }) => {
    expect([23, 25].map((hours) => waitsSince(home, Date.now() - hours * 3_600_000))).toEqual([true, false]);
  });

  test("is over once a subagent's record follows it", ({ home }) => {
    const { t } = firstSession(home);
    const since = Date.now() - 5000;
    expect(waitsSince(home, since)).toBe(true);
    home.write(home.subagentPath('a1'), [t.subagent('a1').reply({ timestamp: new Date().toISOString() })]);
    expect(waitsSince(home, since)).toBe(false);
  });
});
