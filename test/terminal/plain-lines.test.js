// What the live commands print where there is no terminal.
import { expect, test, vi } from 'vitest';
import { Ticker } from '../../src/outputs/ticker.ts';
import { reportOf } from '../support/pipeline.js';
import { launch, log, START, toolUse, transcript } from '../support/records.js';
import { layCase, scratch } from '../support/scratch.js';
import { eventually } from './tmux.js';

const kindsIn = (text) => [...text.matchAll(/^\d\d:\d\d:\d\d (\w+)/gm)].map(([, kind]) => kind);

test('a finished run gives one timed line for each event, in order, and then the totals', async () => {
  const home = layCase('vat');
  const { status, stdout } = await home.run([`${home.root}/job.jsonl`]);
  const count = (kind) => kindsIn(stdout).filter((other) => other === kind).length;
  expect(status).toBe(0);
  expect(['launch', 'finish', 'advisor', 'denied', 'warning', 'ended'].map(count)).toEqual([4, 4, 3, 2, 2, 1]);
  const times = stdout.match(/^\d\d:\d\d:\d\d/gm);
  expect(times).toEqual(times.toSorted());
  expect(stdout).toMatch(/^Cost {3}\$0\.95 at list price.*\n {2}main +\$0\.16.*\n {2}advisor +\$0\.71/m);
});

test('a pipe gives the same lines as the file', async () => {
  const home = layCase('vat');
  const fromFile = await home.run([`${home.root}/job.jsonl`]);
  const { stdout } = await home.run(['-'], { input: home.sh('cat ../../job.jsonl') });
  expect(stdout.split('\n').sort()).toEqual(fromFile.stdout.split('\n').sort());
});

test('a pipe is told as it comes, each event once', async () => {
  const job = log({ start: Date.now() });
  const { child, output, ended } = scratch().start(['-']);
  const send = (...records) => child.stdin.write(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  send(job.init(), job.reply());
  await eventually(() => expect(kindsIn(output.stdout)).toEqual(['session', 'main']));
  send(job.result());
  child.stdin.end();
  expect(kindsIn((await ended).stdout)).toEqual(['session', 'main', 'ended']);
});

test('when nobody reads the lines any more, the job still runs to its end', async () => {
  const home = scratch();
  const job = log({ start: Date.now() });
  const { child, ended } = home.start(['-']);
  child.stdout.destroy();
  const records = [job.init(), ...Array.from({ length: 2000 }, () => job.reply()), job.result()];
  const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const failure = await new Promise((done) => child.stdin.on('error', done).end(text, done));
  expect(failure).toBeFalsy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('a launch waits a moment for its model, and no longer', () => {
  const t = transcript();
  const report = reportOf([t.prompt(), t.call(launch('c1', 'mapa'))]);
  const ticker = new Ticker();
  vi.useFakeTimers({ toFake: ['performance'] });
  const told = [0, 1000, 3000, 1000].map((later) => {
    vi.advanceTimersByTime(later);
    return kindsIn(ticker.linesFor(report, START, false).join('\n'));
  });
  vi.useRealTimers();
  expect(told).toEqual([['session', 'main'], [], ['launch'], []]);
});

test("a finish waits for the subagent's last reply, so that its cost is whole", () => {
  const t = transcript();
  const agent = t.subagent('a1');
  const main = [t.prompt(), t.call(launch('c1', 'mapa')), t.launched('c1', 'a1')];
  const own = [agent.prompt('Brief c1'), agent.call(toolUse('r1', 'Read')), agent.reply()];
  main.push(t.finished('a1'));
  const ticker = new Ticker();
  const finishes = [own.slice(0, 2), own].map((a1) =>
    ticker.linesFor(reportOf(main, { agents: { a1 } }), START, false).filter((told) => told.includes('finish')),
  );
  expect(finishes).toEqual([[], [expect.stringMatching(/\$0\.09$/)]]);
});
