// A project folder, as clients start, clear, resume and exit in it. A default reply costs $0.045.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect } from 'vitest';
import { readRegistry } from '../../src/runtime/sources/registry.ts';
import { folder, here, startClient, test } from '../support/live.js';
import { definition, HAIKU, launch, OTHER_SESSION, SESSION, toolUse, transcript } from '../support/records.js';

const THIRD_SESSION = '33333333-0000-4000-8000-000000000003';

/** Writes a session with one finished turn, and gives its builder. */
function record(home, sessionId, fields) {
  const t = transcript(here(home, { sessionId, ...fields }));
  home.write(home.transcriptPath(sessionId, fields?.cwd), [t.prompt(), t.reply()]);
  return t;
}

describe.concurrent('finding the session', () => {
  test('says where it looks, and attaches when a client starts', async ({ home, follow }) => {
    const live = follow(folder(home.cwd));
    const waiting = await live.shows({ state: 'waiting' });
    expect(waiting.awaited).toEqual({ kind: 'session', folder: '~/shop', places: ['~/.claude'] });

    startClient(home, { status: 'idle' });
    await live.shows({ over: false, session: { id: SESSION, status: 'idle', cwd: home.cwd }, main: { model: null } });
    record(home, SESSION);
    await live.costs(0.045);
  });

  test('names no folder while it waits under --redact', async ({ home, follow }) => {
    const view = await follow(folder(home.cwd), { redact: true }).shows({ state: 'waiting' });
    expect(JSON.stringify(view)).not.toMatch(/shop|\.claude/);
  });

  test("passes over another project's client", async ({ home, follow }) => {
    const live = follow(folder(home.cwd));
    startClient(home, { sessionId: OTHER_SESSION, cwd: home.path('~/blog') });
    expect((await live.later()).state).toBe('waiting');
    startClient(home);
    await live.shows({ session: { id: SESSION } });
  });

  test('shows the last recorded session until a client starts', async ({ home, follow }) => {
    record(home, OTHER_SESSION);
    const live = follow(folder(home.cwd));
    await live.shows({ session: { id: OTHER_SESSION, status: 'ended' } });
    startClient(home);
    await live.shows({ session: { id: SESSION, status: 'working' }, cost: { totalUsd: 0 } });
  });

  test('finds clients that keep no registry by their transcripts', async ({ home, follow }) => {
    const live = follow(folder(home.cwd));
    record(home, SESSION, { version: '2.0.77' });
    await live.shows({ session: { id: SESSION, status: 'ended' } });
    record(home, OTHER_SESSION, { version: '2.0.77', start: Date.now() });
    await live.shows({ session: { id: OTHER_SESSION } });
  });

  test('waits again when a client exits without a word', async ({ home, follow }) => {
    const client = startClient(home, { status: 'idle' });
    const live = follow(folder(home.cwd));
    await live.shows({ session: { id: SESSION } });
    await client.exit();
    await live.shows({ state: 'waiting' });
    startClient(home, { sessionId: OTHER_SESSION });
    await live.shows({ session: { id: OTHER_SESSION } });
  });

  test('a session named by id is over when its client exits without a word', async ({ home, follow }) => {
    const client = startClient(home, { status: 'idle' });
    const live = follow({ kind: 'session', id: SESSION });
    await live.shows({ session: { status: 'idle' } });
    await client.exit();
    await live.shows({ state: 'failed', fatal: true });
  });
});

describe.concurrent('staying with the client', () => {
  test('shows when it waits for you, and when it was killed', async ({ home, follow }) => {
    const t = transcript(here(home));
    home.write(home.transcriptPath(), [t.prompt(), t.call(toolUse('c1', 'Bash'))]);
    const client = startClient(home);
    const live = follow(folder(home.cwd));
    await live.shows({ session: { status: 'working' } });
    client.register({ status: 'waiting', waitingFor: 'permission prompt' });
    await live.shows({ session: { status: 'waiting', waitingFor: 'permission prompt' } });
    await client.kill();
    await live.shows({ over: true, session: { status: 'lost', waitingFor: null } });
  });

  test('is not shaken by an entry caught half rewritten', async ({ home, follow }) => {
    record(home, SESSION);
    const client = startClient(home);
    const live = follow(folder(home.cwd));
    home.write(client.register(), '{"pid":');
    expect(await live.later()).toMatchObject({ over: false, session: { status: 'working' } });
  });

  test('follows /clear, and /resume back again', async ({ home, follow }) => {
    const t = record(home, SESSION);
    const client = startClient(home);
    const live = follow(folder(home.cwd));
    await live.costs(0.045);

    home.append(home.transcriptPath(), [t.costState(0.05)]);
    client.register({ sessionId: OTHER_SESSION });
    await live.shows({ session: { id: OTHER_SESSION }, cost: { totalUsd: 0 } });
    record(home, OTHER_SESSION);
    await live.costs(0.045);

    client.register({ sessionId: SESSION });
    home.append(home.transcriptPath(), [t.prompt(), t.reply()]);
    expect((await live.costs(0.095)).session.id).toBe(SESSION);
    expect(live.views.filter(({ over }) => over)).toEqual([]);
  });

  test('follows /clear on a client that leaves the old id in the registry', async ({ home, follow }) => {
    const version = '2.1.177';
    record(home, SESSION, { version });
    startClient(home, { version });
    const live = follow(folder(home.cwd));
    await live.costs(0.045);
    const t = transcript(here(home, { sessionId: OTHER_SESSION, version, start: Date.now() }));
    home.write(home.transcriptPath(OTHER_SESSION), [t.command('clear'), t.prompt(), t.reply()]);
    await live.shows({ session: { id: OTHER_SESSION } });
    expect((await live.later()).session.id).toBe(OTHER_SESSION);
    expect(live.views.filter(({ over }) => over)).toEqual([]);
  });

  test("does not take a neighbour's finished job for such a /clear", async ({ home, follow }) => {
    const version = '2.1.177';
    record(home, SESSION, { version });
    startClient(home, { version });
    const live = follow(folder(home.cwd));
    const job = startClient(home, { version, sessionId: OTHER_SESSION });
    record(home, OTHER_SESSION, { version, start: Date.now() });
    await live.later();
    await job.exit();
    expect((await live.later()).session.id).toBe(SESSION);
  });

  test('follows a resume by a new process', async ({ home, follow }) => {
    const t = record(home, SESSION);
    const client = startClient(home);
    const live = follow(folder(home.cwd));
    home.append(home.transcriptPath(), [t.costState(0.05)]);
    await client.exit();
    await live.shows({ over: true, session: { status: 'ended' } });
    startClient(home);
    home.append(home.transcriptPath(), [t.prompt(), t.reply()]);
    await live.shows({ over: false, session: { status: 'working' }, cost: { totalUsd: expect.closeTo(0.095, 9) } });
  });

  test('leaves it only once it has gone, and only for a client that starts later', async ({ home, follow }) => {
    record(home, SESSION);
    const client = startClient(home);
    const live = follow(folder(home.cwd));
    startClient(home, { sessionId: OTHER_SESSION });
    record(home, OTHER_SESSION, { start: Date.now() });
    expect((await live.later()).session.id).toBe(SESSION);

    await client.exit();
    await live.shows({ session: { id: SESSION, status: 'ended' } });
    expect((await live.later()).session.id).toBe(SESSION);
    startClient(home, { sessionId: THIRD_SESSION });
    await live.shows({ session: { id: THIRD_SESSION } });
  });

  test('stays with the client that it is given, though another is more active', async ({ home, follow }) => {
    const { pid } = startClient(home, { updatedAt: 1 });
    startClient(home, { sessionId: OTHER_SESSION });
    expect((await follow(folder(home.cwd)).shows({ state: 'ready' })).session.id).toBe(OTHER_SESSION);
    const pinned = follow(
      folder(home.cwd),
      {},
      readRegistry(home.clientHome).find((client) => client.pid === pid),
    );
    expect((await pinned.shows({ state: 'ready' })).session.id).toBe(SESSION);
  });

  test('follows the transcript into a worktree, subagents and all', async ({ home, follow }) => {
    const t = transcript(here(home));
    const agent = t.subagent('a1');
    const before = home.write(home.transcriptPath(), [t.prompt(), t.call(launch('c1', 'x')), t.launched('c1', 'a1')]);
    home.write(home.subagentPath('a1'), [agent.prompt('Brief c1'), agent.reply()]);
    const client = startClient(home);
    const live = follow(folder(home.cwd));
    await live.costs(0.09);

    const cwd = home.path('.claude/worktrees/rework');
    const after = home.transcriptPath(SESSION, cwd);
    fs.mkdirSync(dirname(after));
    fs.renameSync(before, after);
    client.register({ cwd });
    home.append(after, [t.reply({ cwd })]);
    expect((await live.costs(0.135)).session.cwd).toBe(cwd);

    fs.renameSync(before.replace('.jsonl', ''), after.replace('.jsonl', ''));
    home.append(home.subagentPath('a1', SESSION, cwd), [agent.reply()]);
    expect((await live.costs(0.18)).subagents).toHaveLength(1);
  });
});

test('counts the other sessions that wait, and goes round them from the longest wait', async ({ home, follow }) => {
  const waits = (sessionId, statusUpdatedAt) => ({
    sessionId,
    statusUpdatedAt,
    status: 'waiting',
    cwd: home.path('~/blog'),
  });
  startClient(home);
  const live = follow(folder(home.cwd));
  startClient(home, waits(OTHER_SESSION, 2));
  startClient(home, waits(THIRD_SESSION, 1));
  await live.until(() => expect(live.monitor.others.waiting).toBe(2));

  const visited = [];
  for (let channel = live.monitor; visited.length < 3; channel.stop()) {
    channel = channel.others.next();
    channel.start(() => {});
    visited.push([channel.scene.report.session.id, channel.others.waiting]);
  }
  expect(visited).toEqual([THIRD_SESSION, OTHER_SESSION, THIRD_SESSION].map((id) => [id, 1]));
});

describe.concurrent("the project's set-up", () => {
  test('is read again as settings, trust and definitions change', async ({ home, follow }) => {
    record(home, SESSION);
    startClient(home);
    const live = follow(folder(home.cwd));
    await live.finds([]);
    home.write('.claude/settings.json', '{"model": "opus",}');
    await live.finds(['settings-invalid']);
    home.write('.claude/settings.json', { permissions: { allow: ['Bash(npm test)'] } });
    await live.finds(['allow-rules-untrusted']);
    home.write('~/.claude.json', { projects: { [home.cwd]: { hasTrustDialogAccepted: true } } });
    home.write('.claude/agents/mapa.md', '---\nname: mapa\n---\n');
    await live.finds(['agent-definition-invalid']);
    home.write('.claude/agents/mapa.md', definition('mapa', { model: HAIKU }));
    await live.finds([]);
  });

  test('shows a worktree from when it is made until it is removed', async ({ home, follow }) => {
    home.write('vat.py', 'RATE = 0.2\n');
    home.initGit().write('vat.py', 'RATE = 0.21\n');
    const t = record(home, SESSION);
    startClient(home);
    const live = follow(folder(home.cwd));
    await live.shows({ worktrees: [] });

    home.sh('git worktree add -q .claude/worktrees/agent-a1');
    home.append(home.transcriptPath(), [t.call(launch('c1', 'x', { isolation: 'worktree' })), t.launched('c1', 'a1')]);
    await live.shows({ worktrees: [{ name: 'agent-a1', agentId: 'a1', unseenFiles: ['vat.py'], unseenCommits: 0 }] });

    home.sh('git commit -qam Fix');
    home.append(home.transcriptPath(), [t.call(toolUse('c2', 'Bash', { command: 'git commit -a' })), t.answer('c2')]);
    await live.shows({ worktrees: [{ unseenFiles: [], unseenCommits: 1 }] });

    home.sh('git worktree remove .claude/worktrees/agent-a1');
    await live.shows({ worktrees: [] });
  });

  test("a finished run is not over until git's answer is in its report", async ({ home, follow }) => {
    home.initGit().sh('git worktree add -q .claude/worktrees/spike');
    record(home, SESSION);
    const live = follow(folder(home.cwd));
    await live.shows({ over: true });
    expect(live.views.find(({ over }) => over).worktrees).toMatchObject([{ name: 'spike' }]);
  });
});
