// One named file or pipe, as it grows and as things happen to it. A default reply costs $0.045.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect } from 'vitest';
import { file, here, test } from '../support/live.js';
import { jsonl, launch, log, OPUS, OTHER_SESSION, SESSION, SONNET, transcript } from '../support/records.js';

describe.concurrent('a transcript', () => {
  test('shows each reply as it is appended', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt()]);
    const live = follow(file(path));
    await live.shows({ state: 'ready', over: false, session: { status: 'working' }, cost: { totalUsd: 0 } });
    home.append(path, [t.reply({ stop: 'tool_use' })]);
    await live.costs(0.045);
    home.append(path, [t.reply(), t.costState(0.1)]);
    await live.shows({ over: true, session: { status: 'ended' }, cost: { totalUsd: 0.1, basis: 'reported' } });
  });

  test('keeps a half-written line until its end comes', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt()]);
    const live = follow(file(path));
    const [whole, next] = [jsonl([t.reply()]), Buffer.from(jsonl([t.title('Año'), t.reply()]))];
    const insideTheLetter = next.indexOf('ñ') + 1;
    home.append(path, Buffer.concat([Buffer.from(whole), next.subarray(0, insideTheLetter)]));
    await live.costs(0.045);
    home.append(path, next.subarray(insideTheLetter));
    expect((await live.costs(0.09)).session.title).toBe('Año');
    expect(live.views.filter(({ session }) => session?.damagedLines > 0)).toEqual([]);
  });

  test('reads a whole last line before its line feed, and only once', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), jsonl([t.prompt(), t.reply()]).trimEnd());
    const live = follow(file(path));
    await live.costs(0.045);
    home.append(path, `\n${jsonl([t.reply()])}`);
    expect((await live.costs(0.09)).session.damagedLines).toBe(0);
  });

  test('is read afresh once truncated', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt(), t.reply(), t.reply()]);
    const live = follow(file(path));
    await live.costs(0.09);
    fs.truncateSync(path);
    await live.shows({ state: 'waiting' });
    home.append(path, [t.prompt(), t.reply()]);
    await live.costs(0.045);
  });

  test('is read afresh once overwritten with something longer', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt(), t.reply({ model: OPUS })]);
    const live = follow(file(path));
    await live.costs(0.075);
    home.write(path, [t.prompt(), t.reply(), t.reply()]);
    expect(Object.keys((await live.costs(0.09)).cost.byModel)).toEqual([SONNET]);
  });

  test('doubles nothing when an editor saves a copy over it', async ({ home, follow }) => {
    const t = transcript(here(home));
    const records = [t.prompt(), t.reply(), t.reply()];
    const path = home.write(home.transcriptPath(), records);
    const live = follow(file(path));
    await live.costs(0.09);
    fs.renameSync(home.write('copy', [...records, t.title('Saved')]), path);
    expect((await live.shows({ session: { title: 'Saved' } })).cost.totalUsd).toBeCloseTo(0.09, 9);
    home.append(path, [t.reply()]);
    await live.costs(0.135);
  });

  test('keeps its figures once removed', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt(), t.reply({ stop: 'tool_use' })]);
    const live = follow(file(path));
    await live.costs(0.045);
    home.remove(path);
    expect(await live.later()).toMatchObject({ state: 'ready', cost: { totalUsd: expect.closeTo(0.045, 9) } });
  });

  test('is followed after its folder is removed and made again', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt(), t.reply(), t.reply()]);
    const live = follow(file(path));
    await live.costs(0.09);
    home.remove('~/.claude');
    await live.later();
    home.write(path, [t.prompt(), t.reply()]);
    await live.costs(0.045);
    home.append(path, [t.reply({ model: OPUS })]);
    await live.costs(0.12);
  });

  test('brings in subagent files as they appear', async ({ home, follow }) => {
    const t = transcript(here(home));
    const path = home.write(home.transcriptPath(), [t.prompt(), t.call(launch('c1', 'mapa')), t.launched('c1', 'a1')]);
    const live = follow(file(path));
    await live.shows({ subagents: [{ id: 'a1', status: 'running', costUsd: null }], cost: { basis: 'floor' } });

    const [first, second] = [t.subagent('a1'), t.subagent('a2')];
    home.write(home.subagentPath('a1'), [first.prompt('Brief c1'), first.call(launch('c2', 'usos'))]);
    expect((await live.costs(0.09)).subagents[0].costUsd).toBeCloseTo(0.045, 9);

    home.write(home.subagentPath('a2').replace('.jsonl', '.meta.json'), { toolUseId: 'c2', parentAgentId: 'a1' });
    home.write(home.subagentPath('a2'), [second.prompt('Brief c2'), second.reply()]);
    await live.shows({ subagents: [{ id: 'a1' }, { id: 'a2', parentId: 'a1', type: 'usos', model: SONNET }] });

    home.append(home.subagentPath('a1'), [first.answer('c2'), first.reply()]);
    home.append(path, [t.finished('a1')]);
    await live.shows({ subagents: [{ status: 'completed' }, { status: 'completed' }] });
    await live.costs(0.18);
  });

  test("takes back what a subagent's truncated file no longer holds", async ({ home, follow }) => {
    const t = transcript(here(home));
    const agent = t.subagent('a1');
    const path = home.write(home.transcriptPath(), [t.prompt(), t.call(launch('c1', 'mapa')), t.launched('c1', 'a1')]);
    const opening = [agent.prompt('Brief c1'), agent.reply()];
    home.write(home.subagentPath('a1'), [...opening, agent.reply()]);
    const live = follow(file(path));
    await live.costs(0.135);
    home.write(home.subagentPath('a1'), opening);
    await live.costs(0.09);
  });
});

describe.concurrent('a log', () => {
  test('is awaited before it exists, and its folder too', async ({ home, follow }) => {
    const job = log(here(home));
    const path = home.path('logs/job.jsonl');
    const live = follow(file(path));
    expect((await live.shows({ state: 'waiting' })).awaited.kind).toBe('file');
    home.write(path, '');
    await live.shows({ awaited: { kind: 'record' } });
    home.append(path, [job.init(OPUS)]);
    await live.shows({ over: false, main: { model: OPUS, basis: 'init' } });
    home.append(path, [job.reply(), job.result()]);
    await live.shows({ over: true, session: { outcome: 'success' }, cost: { totalUsd: 0.045 } });
  });

  test('is followed to the new file after rotation', async ({ home, follow }) => {
    const [first, second] = [log(here(home)), log(here(home, { sessionId: OTHER_SESSION }))];
    const path = home.write('job.log', [first.init(), first.reply(), first.result()]);
    const live = follow(file(path));
    await live.shows({ session: { id: SESSION }, over: true });
    fs.renameSync(path, `${path}.1`);
    home.write(path, [second.init(OPUS)]);
    await live.shows({ session: { id: OTHER_SESSION }, over: false, cost: { totalUsd: 0 } });
    home.append(path, [second.reply({ model: OPUS })]);
    await live.costs(0.075);
  });

  test('moves on to a second job appended to it', async ({ home, follow }) => {
    const [first, second] = [log(here(home)), log(here(home, { sessionId: OTHER_SESSION }))];
    const path = home.write('job.jsonl', [first.init(), first.reply(), first.result()]);
    const [last, picked] = [follow(file(path)), follow(file(path), { session: '5e55' })];
    home.append(path, [second.init(OPUS)]);
    await last.shows({ session: { id: OTHER_SESSION }, cost: { totalUsd: 0 } });
    expect(await picked.later()).toMatchObject({ session: { id: SESSION }, cost: { totalUsd: 0.045 } });
  });

  test('takes true token counts from its transcript once that is written', async ({ home, follow }) => {
    const options = here(home);
    const [job, t] = [log(options), transcript(options)];
    const path = home.write('job.jsonl', [job.init(), job.reply({ id: 'm1', tokens: [10_000, 1], stop: null })]);
    const live = follow(file(path));
    await live.shows({ cost: { basis: 'floor' } });
    home.write(home.transcriptPath(), [t.prompt(), t.reply({ id: 'm1' })]);
    expect((await live.costs(0.045)).cost.basis).toBe('computed');
  });

  test("from another machine never wears the findings of this machine's last one", async ({ home, follow }) => {
    const options = here(home);
    const [job, t, foreign] = [log(options), transcript(options), log({ ...options, sessionId: OTHER_SESSION })];
    home.write('.claude/settings.json', '{,}');
    home.write(home.transcriptPath(), [t.prompt(), t.reply({ id: 'm1' })]);
    const path = home.write('job.jsonl', [job.init(), job.reply({ id: 'm1' })]);
    const live = follow(file(path));
    await live.finds(['settings-invalid']);
    home.append(path, [foreign.init()]);
    expect((await live.shows({ session: { id: OTHER_SESSION } })).findings).toEqual([]);
  });
});

describe.concurrent('a file of something else', () => {
  test('is a fatal failure from the start, and stays one', async ({ home, follow }) => {
    const live = follow(file(home.write('notes.txt', 'Buy milk.\n')));
    expect((await live.shows({ state: 'failed', fatal: true })).message).toMatch(/notes\.txt is no Claude Code/);
    expect(await live.later()).toMatchObject({ state: 'failed', fatal: true });
  });

  test('may still become a log, if it was awaited', async ({ home, follow }) => {
    const live = follow(file(home.path('ci.log')));
    home.write('ci.log', 'Installing the client\n');
    await live.shows({ state: 'failed', fatal: false });
    home.append('ci.log', [log(here(home)).init()]);
    await live.shows({ state: 'ready', session: { id: SESSION } });
  });

  test('is not named under --redact', async ({ home, follow }) => {
    const path = home.path('secret plans/ci.log');
    const live = follow(file(path), { redact: true });
    home.write(path, 'Installing the client\n');
    await live.shows({ state: 'failed' });
    home.remove(dirname(path));
    fs.mkdirSync(path, { recursive: true });
    await live.until(({ message }) => expect(message).toMatch(/it is a folder/));
    expect(JSON.stringify(live.views)).not.toMatch(/secret|plans/);
  });
});

describe.concurrent('a pipe', () => {
  const piped = (follow, options) => {
    const stream = new PassThrough();
    return { stream, live: follow({ kind: 'pipe', stream }, options) };
  };

  test('is shown as it flows, and is over only once it closes', async ({ home, follow }) => {
    const job = log(here(home));
    const { stream, live } = piped(follow);
    await live.shows({ state: 'waiting' });
    stream.write(jsonl([job.init(), job.reply(), job.result()]));
    await live.shows({ over: false, cost: { totalUsd: 0.045 } });
    stream.end();
    await live.shows({ over: true, session: { status: 'ended' } });
  });

  test('that closes mid-line has lost its run', async ({ home, follow }) => {
    const job = log(here(home));
    const { stream, live } = piped(follow);
    stream.end(jsonl([job.init(), job.reply(), job.reply()]).slice(0, -40));
    await live.shows({ over: true, session: { status: 'lost', damagedLines: 1 }, cost: { basis: 'floor' } });
  });

  test('that is torn down without an end has closed too', async ({ home, follow }) => {
    const { stream, live } = piped(follow);
    stream.write(jsonl([log(here(home)).init()]));
    await live.shows({ session: { status: 'working' } });
    stream.destroy();
    await live.shows({ over: true, session: { status: 'lost' } });
  });

  test('that closes with no record is a fatal failure', async ({ follow }) => {
    const { stream, live } = piped(follow);
    stream.end('claude: command not found\n');
    expect((await live.shows({ state: 'failed', fatal: true })).message).toMatch(/no Claude Code transcript or log/);
  });

  test('waits for the session that --session names', async ({ home, follow }) => {
    const { stream, live } = piped(follow, { session: '07be' });
    stream.write(jsonl([log(here(home)).init()]));
    expect((await live.later()).state).toBe('waiting');
    stream.write(jsonl([log(here(home, { sessionId: OTHER_SESSION })).init()]));
    await live.shows({ session: { id: OTHER_SESSION } });
  });

  test('is still drained after the monitor stops, and nobody is told', async ({ home, follow }) => {
    const { stream, live } = piped(follow);
    live.monitor.stop();
    const told = live.views.length;
    await new Promise((drained) => stream.on('end', drained).end(jsonl([log(here(home)).init()])));
    expect(live.views).toHaveLength(told);
  });
});
