// Root can read any file, so the refusal is played by a stand-in for the system call.
import { expect, vi } from 'vitest';
import { file, here, test } from '../support/live.js';
import { withSubagent } from '../support/pipeline.js';
import { launch, transcript } from '../support/records.js';

const forbidden = vi.hoisted(() => new Set());

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const openSync = (path, ...rest) => {
    if (!forbidden.has(path)) return fs.openSync(path, ...rest);
    throw Object.assign(new Error(`EACCES: permission denied, open '${path}'`), { code: 'EACCES', syscall: 'open' });
  };
  return { ...fs, openSync };
});

test('a transcript that cannot be read is refused, with the cause', async ({ home, follow }) => {
  const path = home.write(home.transcriptPath(), [transcript(here(home)).reply()]);
  forbidden.add(path);
  await follow(file(path)).shows({ state: 'failed', fatal: true, message: expect.stringMatching(/permission denied/) });
});

test('one that becomes unreadable says so, and comes back whole', async ({ home, follow }) => {
  const t = transcript(here(home));
  const path = home.write(home.transcriptPath(), [t.prompt(), t.reply()]);
  const live = follow(file(path));
  await live.costs(0.045);
  forbidden.add(path);
  home.append(path, [t.reply()]);
  await live.shows({ state: 'failed', fatal: false, message: expect.stringMatching(/permission denied/) });
  forbidden.delete(path);
  await live.costs(0.09);
});

test("a subagent's unreadable file makes the total a floor until it can be read", async ({ home, follow }) => {
  const { main, agents } = withSubagent(transcript(here(home)), launch('c1', 'mapa'));
  const own = home.write(home.subagentPath('a1'), agents.a1);
  forbidden.add(own);
  const live = follow(file(home.write(home.transcriptPath(), main)));
  await live.shows({ cost: { basis: 'floor', totalUsd: expect.closeTo(0.09, 9) } });
  forbidden.delete(own);
  await live.shows({ cost: { basis: 'computed', totalUsd: expect.closeTo(0.135, 9) } });
});
