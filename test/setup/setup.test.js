import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openTerminal } from '../../rig/terminal.mjs';
import { PROGRAM, scratch } from '../support/scratch.js';

const SETTINGS = '~/.claude/settings.json';
const MINE = '{\n    "model":   "opus"\n}\n';

/** A home with these settings, and with `crewtop` on the PATH. */
function installed(settings) {
  const home = scratch();
  if (settings !== undefined) home.write(SETTINGS, settings);
  fs.mkdirSync(home.path('~/bin'));
  fs.symlinkSync(PROGRAM, home.path('~/bin/crewtop'));
  home.env.PATH = `${home.path('~/bin')}:${home.env.PATH}`;
  return home;
}

const textIn = (home, path = SETTINGS) => fs.readFileSync(home.path(path), 'utf8');
const commandIn = (home, path) => JSON.parse(textIn(home, path)).statusLine.command;

test('outside a terminal it only says what it would change', async () => {
  const home = installed(MINE);
  const { status, stdout } = await home.run(['setup'], { input: 'y\n' });
  expect([status, textIn(home)]).toEqual([0, MINE]);
  expect(stdout).toMatch(
    /"crewtop line"[\s\S]*setup --yes[\s\S]*line --all --tmux[\s\S]*display-popup[\s\S]*--completions bash/,
  );
});

test.each([
  ['y', true],
  ['Enter', false],
  ['C-d', false],
])('in a terminal it asks, and %s makes the change: %s', async (key, changes) => {
  const home = installed(MINE);
  const terminal = openTerminal([PROGRAM, 'setup'], { socket: join(home.root, 'tmux'), cwd: home.cwd, env: home.env });
  onTestFinished(terminal.close);
  await terminal.until('[y/N]');
  terminal.press(key);
  if (changes) terminal.press('Enter');
  await terminal.until('[exit 0]');
  expect(textIn(home) !== MINE).toBe(changes);
});

test('--yes sets it once, and --undo restores the file', async () => {
  const home = installed(MINE);
  await home.run(['setup', '--yes']);
  const once = textIn(home);
  expect(commandIn(home)).toBe('crewtop line');
  expect([(await home.run(['setup', '--yes'])).stdout, textIn(home)]).toEqual([
    expect.stringContaining('already'),
    once,
  ]);
  await home.run(['setup', '--undo']);
  expect(textIn(home)).toBe(MINE);
});

test('in an empty home, a crewtop that is not on the PATH is named by its path', async () => {
  const home = scratch();
  await home.run(['setup', '--yes'], { env: { PATH: '/nowhere', CLAUDE_CONFIG_DIR: home.path('~/work') } });
  expect(home.sh(`${commandIn(home, '~/work/settings.json')} </dev/null`)).toContain('no session');
});

test.each([true, false])('it writes through a link, and keeps the mode (the target exists: %s)', async (exists) => {
  const home = installed();
  if (exists) fs.chmodSync(home.write('~/dotfiles/claude.json', MINE), 0o664);
  fs.mkdirSync(home.path('~/.claude'));
  fs.symlinkSync('../dotfiles/claude.json', home.path(SETTINGS));
  await home.run(['setup', '--yes']);
  expect([fs.readlinkSync(home.path(SETTINGS)), commandIn(home)]).toEqual(['../dotfiles/claude.json', 'crewtop line']);
  expect(fs.statSync(home.path(SETTINGS)).mode & 0o777).toBe(exists ? 0o664 : 0o600);
  expect(fs.readdirSync(home.path('~/dotfiles'))).toEqual(['claude.json']);
});

test.each(['{"model": "opus",}', '// mine\n{}', '[]', Buffer.from('{"a":"\xf1"}', 'latin1')])(
  'a file that does not parse is refused (%#)',
  async (content) => {
    const home = installed(content);
    const { status, stderr } = await home.run(['setup', '--yes']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('~/.claude/settings.json does not parse')]);
    expect(fs.readFileSync(home.path(SETTINGS))).toEqual(Buffer.from(content));
  },
);

test('another status line stays, and the command for both gives each the input', async () => {
  const theirs = JSON.stringify({ statusLine: { type: 'command', command: `tr -d '\\n' | sed "s/^/mine /" # note` } });
  const home = installed(theirs);
  const { stdout } = await home.run(['setup', '--yes']);
  await home.run(['setup', '--undo']);
  expect(textIn(home)).toBe(theirs);
  home.write('both.sh', JSON.parse(`{${/"statusLine".*/.exec(stdout)[0]}}`).statusLine.command);
  expect(home.sh('echo {} | sh both.sh')).toMatch(/^mine \{\}\n.+\n$/);
});

test("--undo leaves a line that the user wrote, even if it is crewtop's", async () => {
  const theirs = JSON.stringify({ statusLine: { type: 'command', command: 'crewtop line --budget 5' } });
  const home = installed(theirs);
  await home.run(['setup', '--undo']);
  expect(textIn(home)).toBe(theirs);
});

test('tmux takes the lines that it prints', async () => {
  const home = installed();
  const { stdout } = await home.run(['setup']);
  home.write('tmux.conf', stdout.match(/^ {2}(set|bind-key) .*/gm).join('\n'));
  const shown = home.sh(
    'tmux -S ../tmux -f /dev/null start-server \\; source-file tmux.conf \\; show -gv status-right \\; list-keys -T prefix T',
  );
  expect(shown).toMatch(/^#\(crewtop line --all --tmux\)\n.*display-popup -EE.*crewtop/);
});

test("bash completes commands, their flags and a flag's values", () => {
  const home = installed();
  home.write(
    'try.sh',
    `eval "$(crewtop setup --completions bash)"
    offered() { COMP_WORDS=(crewtop "$@"); COMP_CWORD=$#; _crewtop; echo "\${COMPREPLY[*]}"; }
    offered hi; offered history --si; offered history --by m; offered --bu; offered report job`,
  );
  expect(home.sh('bash try.sh').split('\n')).toEqual(['history', '--since', 'month model', '--budget', '', '']);
});
