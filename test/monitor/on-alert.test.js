import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { log, OTHER_SESSION } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const alertsIn = (home) =>
  fs
    .readFileSync(home.path('alerts'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Watches logs of jobs that fail with `error` once they are on show. */
async function failWith(home, error, command, names = ['a.jsonl']) {
  const jobs = names.map((name, index) => ({
    name,
    l: log({ start: Date.now(), ...(index && { sessionId: OTHER_SESSION }) }),
  }));
  for (const { name, l } of jobs) home.write(name, [l.init(), l.reply()]);
  const { output, ended } = home.start([...names, '--on-alert', command]);
  await eventually(() => expect(output.stdout.match(/ session /g)).toHaveLength(names.length));
  for (const { name, l } of jobs) home.append(name, [l.result({ is_error: true, result: error })]);
  return ended;
}

test("the command gets the alert as a line of JSON, and the session's text is never run", async () => {
  const home = scratch();
  const error = "$(touch ran) '; touch ran; '";
  expect((await failWith(home, error, 'cat >> alerts')).status).toBe(0);
  await eventually(() =>
    expect(alertsIn(home)).toMatchObject([
      {
        schemaVersion: 1,
        kind: 'error',
        code: 'run-failed',
        cwd: '/home/dev/shop',
        message: expect.stringContaining(error),
      },
    ]),
  );
  expect(fs.existsSync(home.path('ran'))).toBe(false);
});

test('a board raises the alerts of each row', async () => {
  const home = scratch();
  await failWith(home, 'No credit', 'cat >> alerts', ['a.jsonl', 'b.jsonl']);
  await eventually(() => expect(new Set(alertsIn(home).map(({ sessionId }) => sessionId)).size).toBe(2));
});

test('a command that fails changes no exit code and writes nothing among the lines', async () => {
  const { status, stdout } = await failWith(scratch(), 'No credit', 'echo noise; exit 7');
  expect([status, stdout]).toEqual([0, expect.not.stringContaining('noise')]);
});

test('a command that hangs holds the exit only for a while', async () => {
  const home = scratch();
  expect((await failWith(home, 'No credit', 'echo $$ > pid; exec sleep 600')).status).toBe(0);
  expect(process.kill(await eventually(() => Number(home.sh('grep . pid'))))).toBe(true);
});
