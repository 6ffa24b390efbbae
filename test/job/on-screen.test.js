// `crewtop run` in a real terminal.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { log, toolUse } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { CREWTOP, hasTmux, terminalIn } from '../terminal/tmux.js';
import { costly, good, WAIT } from './support.js';

/** Opens the screen on a job that prints its stdin, on which `rest` comes once the file `go` exists. */
async function startJob(rest) {
  const job = log();
  const home = scratch().writeAll({
    'first.jsonl': [job.init(), job.reply()],
    'rest.jsonl': rest(job),
    'job.sh': `cat first.jsonl; ${WAIT}; cat`,
    'feed.sh': `${WAIT}; sleep 0.3; cat rest.jsonl`,
  });
  const terminal = terminalIn(home, [140, 50]);
  terminal.run(`${CREWTOP} run --log job.jsonl --max-cost 1 -- sh job.sh < <(sh feed.sh); echo "exit $?"`);
  await terminal.shows(/sonnet-4-6/);
  return { home, terminal };
}

describe.runIf(hasTmux)('the screen of a job', () => {
  test('closes when the job ends, which has had all of stdin', async () => {
    const { home, terminal } = await startJob((job) => [job.result()]);
    home.write('go', '');
    await terminal.shows(/holds +--max-cost.*exited with code 0.*exit 0/s);
    expect(terminal.state('#{alternate_on}')).toBe('0');
    expect(fs.readFileSync(home.path('job.jsonl'), 'utf8')).toContain('"result"');
  });

  test('q leaves it, and the rules still apply', async () => {
    const { home, terminal } = await startJob((job) => [job.call(toolUse('t1', 'Read'), { tokens: [1_000_000, 1] })]);
    terminal.press('q');
    await terminal.shows(/waiting for the job to end/);
    home.write('go', '');
    await terminal.shows(/broken +--max-cost.*exit 1/s);
  });

  test.each(['CI=true', 'TERM=dumb'])('gives way to plain lines under %s, and waits for no key', async (variable) => {
    const job = log();
    const terminal = terminalIn(
      scratch().writeAll({ 'job.jsonl': [job.init(), job.reply(), job.result()] }),
      [140, 50],
    );
    terminal.run(`cat job.jsonl | ${variable} ${CREWTOP} -; echo "exit $?"`);
    await terminal.shows(/is working.*exit 0/s);
    expect(terminal.state('#{alternate_on}')).toBe('0');
  });

  test('measures the sum of its sessions against the cap', async () => {
    const steps = ['a', 'b'].flatMap((sessionId) => good(log({ sessionId })));
    const terminal = terminalIn(
      scratch().writeAll({ 'steps.jsonl': steps, 'job.sh': `cat steps.jsonl; ${WAIT}` }),
      [140, 50],
    );
    terminal.run(`${CREWTOP} run --log job.jsonl --max-cost 0.1 -- sh job.sh`);
    await terminal.shows(/whole job .* 90% of \$0\.10/);
  });

  test('gives way to plain lines in the background, where the rules still apply', async () => {
    const home = scratch().writeAll({ 'costly.jsonl': costly(), 'job.sh': `sleep 1; cat costly.jsonl; ${WAIT}` });
    const terminal = terminalIn(home, [140, 50]);
    terminal.run(`${CREWTOP} run --log job.jsonl --max-cost 1 -- sh job.sh & wait $!; echo "exit $?"`);
    await terminal.shows(/is working.*was stopped.*exit 1\b/s);
  });

  test('a hang-up is passed on', async () => {
    const terminal = terminalIn(scratch().writeAll({ 'job.sh': `kill -HUP $PPID; ${WAIT}` }), [140, 50]);
    terminal.run(`${CREWTOP} run --log job.jsonl -- sh job.sh; echo "exit $?"`);
    await terminal.shows(/ended by SIGHUP.*exit 4/s);
    expect(terminal.state('#{alternate_on}')).toBe('0');
  });

  test('Ctrl-C interrupts the job', async () => {
    const { terminal } = await startJob(() => []);
    terminal.press('C-c');
    await terminal.shows(/ended by SIGINT.*exit 4/s);
  });
});
