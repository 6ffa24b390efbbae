import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { log, OTHER_SESSION, toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { CREWTOP, eventually, hasTmux, terminalIn } from './tmux.js';

/** A live session that has cost $0.30. */
function session(size) {
  const home = scratch();
  const t = transcript({ cwd: home.cwd, start: Date.now() - 10_000 });
  home.write(home.transcriptPath(), [t.prompt(), t.title('Fix the VAT'), t.reply({ tokens: [100_000, 0] })]);
  home.register({ status: 'idle' });
  return { home, t, terminal: terminalIn(home, size) };
}

/** The screen, with its process id noted so that the test can signal it. */
async function opened({ flags = '', env = '', size } = {}) {
  const made = session(size);
  made.terminal.run(`echo before; ${env} sh -c "echo \\$\\$ > ../pid; exec ${CREWTOP} ${flags}"; echo "exit $?"`);
  // The first frame comes before the terminal is in raw mode and the signals are handled. The footer's keys come after.
  await made.terminal.shows(/≈\$0\.30.*q quit/s);
  return { ...made, pid: Number(readFileSync(made.home.path('../pid'), 'utf8')) };
}

async function expectIntact(terminal, status) {
  await terminal.shows(new RegExp(`^before$[^]*^exit ${status}$`, 'm'));
  expect(terminal.state('#{alternate_on} #{cursor_flag}')).toBe('0 1');
  expect(terminal.text()).not.toContain('1 Main');
  terminal.run('stty -a | grep -o " .\\?icanon"');
  await terminal.shows(/^ icanon$/m);
}

const isRunning = (pid) => existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');

describe.skipIf(!hasTmux)('in a real terminal', () => {
  test('it finds the session, follows it, opens details, and never scrolls', async () => {
    const { home, t, terminal } = await opened();
    home.append(home.transcriptPath(), [t.prompt(), t.reply({ tokens: [100_000, 0] })]);
    await terminal.shows(/Fix the VAT.*≈\$0\.60/);
    terminal.press('2', 'Enter');
    await terminal.shows(/By model/);
    terminal.press('Escape');
    await terminal.shows(/┏━ 2 Cost/);
    expect(terminal.state('#{history_size}')).toBe('0');
  });

  test('it fills the pane again after each resize', async () => {
    const { terminal } = await opened();
    for (const [width, height] of [
      [40, 10],
      [160, 12],
      [50, 40],
      [120, 20],
    ]) {
      terminal.tmux('resize-window', '-x', `${width}`, '-y', `${height}`);
      await eventually(() => {
        const rows = terminal.text().split('\n');
        expect([rows[0], rows[height - 1]]).toEqual([
          expect.stringMatching(/^ .*shop.*0\.30$/),
          expect.stringContaining('q quit'),
        ]);
        expect(rows[0]).toHaveLength(width - 1);
      });
    }
  });

  test.each([
    ['q', ({ terminal }) => terminal.press('q'), 0],
    ['Ctrl-C', ({ terminal }) => terminal.press('C-c'), 0],
    ['SIGTERM', ({ pid }) => process.kill(pid, 'SIGTERM'), 143],
  ])('the terminal comes back intact after %s', async (_, leave, status) => {
    const made = await opened();
    leave(made);
    await expectIntact(made.terminal, status);
  });

  test('the terminal comes back intact after a crash, with the error on it', async () => {
    const { terminal, pid } = await opened({
      env: `echo "process.on('SIGUSR2', () => { throw new Error('boom'); })" > ../fault.cjs; NODE_OPTIONS='-r ../fault.cjs'`,
    });
    process.kill(pid, 'SIGUSR2');
    await expectIntact(terminal, 2);
    expect(terminal.text()).toContain('Error: boom');
  });

  test('a component that throws ends the program with its error', async () => {
    const { home, terminal } = session();
    // Activity calls this for each row's time.
    home.write('../fault.cjs', "Date.prototype.toDateString = () => { throw new Error('boom'); };");
    terminal.run(`echo before; NODE_OPTIONS='-r ../fault.cjs' ${CREWTOP}; echo "exit $?"`);
    await expectIntact(terminal, 2);
    expect(terminal.text()).toContain('Error: boom');
  });

  test('Ctrl-L mends what another program wrote over it', async () => {
    const { terminal } = await opened();
    writeFileSync(terminal.state('#{pane_tty}'), '\nstray words');
    await terminal.shows(/stray words/);
    terminal.press('C-l');
    await terminal.shows(/^(?!.*stray).*1 Main.*q quit/s);
  });

  test('Ctrl-Z gives the terminal to the shell, and fg takes it back', async () => {
    const { terminal } = await opened();
    terminal.press('C-z');
    await terminal.shows(/Stopped/);
    expect(terminal.state('#{alternate_on} #{cursor_flag}')).toBe('0 1');
    terminal.run('fg');
    await terminal.shows(/1 Main[\s\S]*q quit/);
    terminal.press('t');
    await terminal.shows(/╭─ Timeline/);
  });

  test('after Ctrl-Z and a resize, fg fills the new size', async () => {
    const { terminal } = await opened();
    terminal.press('C-z');
    await terminal.shows(/Stopped/);
    terminal.tmux('resize-window', '-x', '60', '-y', '20');
    terminal.run('until [ "$(stty size)" = "20 60" ]; do sleep 0.1; done; fg');
    await terminal.shows(/^ shop.{49}\$0\.30\n(.*\n){18}.*q quit\n$/);
  });

  test('rows whose width the terminal measures otherwise leave nothing behind', async () => {
    const { home, t, terminal } = await opened();
    const read = (id, name) => [t.call(toolUse(id, 'Read', { file_path: name })), t.answer(id)];
    const rows = (name) => Array.from({ length: 30 }, (_, index) => read(name + index, `⚠️ क्षेत्र 👩‍💻 ${name}${index}`));
    for (const name of ['XXXXXXXXXXXX', 'y']) {
      home.append(home.transcriptPath(), rows(name).flat());
      await terminal.shows(new RegExp(`${name}29`));
    }
    expect(terminal.text()).not.toContain('X');
  });

  test.runIf(process.platform === 'linux').each([12, 14, 16, 24])('under a ulimit -v of %i GB', async (gigabytes) => {
    const { terminal } = session([140, 30]);
    terminal.run(`ulimit -v ${gigabytes}000000; ${CREWTOP}`);
    await terminal.shows(gigabytes < 14 ? /^crewtop: the screen needs a ulimit.*\n.*sonnet-4-6/ms : /1 Main/);
  });

  test.skipIf(process.platform !== 'linux')('it ends when its terminal is lost', async () => {
    const { terminal, pid } = await opened();
    terminal.tmux('kill-server');
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  test('colour comes from the sixteen of the palette, and NO_COLOR takes it away', async () => {
    const colours = ({ terminal }) =>
      [...terminal.text('-e').matchAll(/\[(?:\d+;)*([349][0-8])[;m]/g)].map(([, code]) => code);
    const coloured = await opened();
    await eventually(() => expect(new Set(colours(coloured))).toEqual(new Set(['36'])));
    expect(colours(await opened({ env: 'NO_COLOR=1' }))).toEqual([]);
  });

  test('on a pipe keys work, and quitting lets the job finish', async () => {
    const home = scratch();
    const job = log();
    home.write('opening', [job.init(), job.reply()]);
    home.write('job.sh', 'cat opening; until [ -e go ]; do sleep 0.1; done; seq 200000 && echo finished > done\n');
    const terminal = terminalIn(home);
    terminal.run(`sh job.sh | ${CREWTOP} -; echo "exit \${PIPESTATUS[*]}"`);
    await terminal.shows(/sonnet-4-6.*q quit/s);
    terminal.press('?');
    await terminal.shows(/╭─ Help/);
    terminal.press('q');
    await terminal.shows(/still running/);
    home.write('go', '');
    await terminal.shows(/^exit 0 0$/m);
    expect(readFileSync(home.path('done'), 'utf8')).toBe('finished\n');
  });

  test('a file that is no log gets exit 2 and its cause, and no screen', async () => {
    const home = scratch().writeAll({ 'notes.txt': 'Buy milk.\n' });
    const terminal = terminalIn(home, [200, 20]);
    terminal.run(`${CREWTOP} notes.txt; echo "exit $?"`);
    await terminal.shows(/is no Claude Code transcript or log.*\nexit 2/);
  });

  test('--notify rings tmux when the session starts to wait', async () => {
    const { home, terminal } = await opened({ flags: '--notify' });
    expect(terminal.state('#{window_bell_flag}')).toBe('0');
    home.register({ status: 'waiting', waitingFor: 'permission prompt' });
    await terminal.shows(/waiting for you[\s\S]*permission prompt/);
    await eventually(() => expect(terminal.state('#{window_bell_flag}')).toBe('1'));
  });

  test("y puts a fix on tmux's clipboard", async () => {
    const { terminal } = await opened({ flags: '--budget 0.1' });
    terminal.press('6', 'y');
    await eventually(() => expect(terminal.tmux('show-buffer')).toContain('--budget'));
  });

  test('y works in a popup', async () => {
    const { home, terminal } = session();
    // A popup needs a client, so a second server runs in the pane.
    const socket = join(home.root, 'inner');
    const inner = (...args) => spawnSync('tmux', ['-S', socket, ...args], { encoding: 'utf8' }).stdout;
    onTestFinished(() => void inner('kill-server'));
    home.write('../popup.sh', `${CREWTOP} --budget 0.1`);
    terminal.run(`TMUX= tmux -u -S ${socket} -f /dev/null new cat \\; popup -E -w 90 -h 26 -d "$PWD" 'sh ../popup.sh'`);
    await terminal.shows(/6 Warnings.*q quit/s);
    terminal.press('6', 'y');
    await eventually(() => expect(inner('show-buffer')).toContain('--budget'));
  });

  test("p goes to the attached session's pane", async () => {
    const { home, terminal } = session();
    const place = terminal.tmux('new-window', '-d', '-P', '-F', '#S:#{window_id}.#{pane_id}', 'cat').trim();
    home.register({
      status: 'idle',
      tmux: place,
      pid: Number(terminal.tmux('display', '-p', '-t', place, '#{pane_pid}')),
    });
    terminal.run(CREWTOP);
    await terminal.shows(/p its pane/);
    terminal.press('p');
    await eventually(() => expect(terminal.state('#S:#{window_id}.#{pane_id}')).toBe(place));
  });

  test("the list filters, jumps to a session's pane, and attaches", async () => {
    const { home, terminal } = session();
    const other = transcript({ sessionId: OTHER_SESSION, cwd: '/home/dev/blog' });
    home.write(home.transcriptPath(OTHER_SESSION, '/home/dev/blog'), [
      other.prompt(),
      other.title('Write a post'),
      other.reply(),
    ]);
    const place = terminal.tmux('new-window', '-d', '-P', '-F', '#S:#{window_id}.#{pane_id}', 'cat').trim();
    const pid = Number(terminal.tmux('display', '-p', '-t', place, '#{pane_pid}'));
    home.register({ status: 'idle', tmux: place, pid });
    terminal.run(`${CREWTOP} sessions`);
    await terminal.shows(/idle .*shop +Fix the VAT.*≈\$0\.30.*\n.*ended .*blog +Write a post/);
    terminal.press('p');
    await eventually(() => expect(terminal.state('#S:#{window_id}.#{pane_id}')).toBe(place));
    terminal.tmux('last-window');
    terminal.press('/', 'post', 'Enter');
    await terminal.shows(/crewtop {2}blog · Write a post[\s\S]*1 Main/);
  });
});
