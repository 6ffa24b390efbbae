import { readFileSync } from 'node:fs';
import { render } from 'ink-testing-library';
import { createElement } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BINDINGS } from '../../src/ui/keys.ts';
import { Keyboard } from '../../src/ui/terminal/keyboard.tsx';
import { busyRun, longDay, quietRun } from './runs.js';
import { listOf, playing, ready, someSessions, stage } from './stage.js';

const focused = ({ text }) => /┏━ \d (\w+)/.exec(text())?.[1];

describe('the key table', () => {
  test("gives the manual's list", () => {
    const rows = BINDINGS.map(({ label, help }) => `| \`${label}\` | ${help} |`);
    expect(readFileSync(new URL('../../docs/screen.md', import.meta.url), 'utf8')).toContain(rows.join('\n'));
  });

  test('gives the help screen', () => {
    const text = stage(quietRun()).press('?').text();
    expect(BINDINGS.filter(({ help }) => !text.includes(help))).toEqual([]);
  });

  test('gives the footer only the keys that apply', () => {
    const staged = stage(busyRun());
    const footer = () => staged.text().split('\n').at(-1);
    expect(footer()).not.toMatch(/dismiss|back|pause|sessions/);
    staged.press('6', 'enter');
    expect(footer()).toMatch(/y copy fix +x dismiss.*esc back/);
  });

  test.each([
    ['\u001b[B', ['down']],
    ['\u001b[Z', ['shift+tab']],
    ['\u001b[6~', ['pagedown']],
    ['\r', ['enter']],
    ['\u007f', ['backspace']],
    ['\u0003', ['ctrl+c']],
    ['3j\r', ['3', 'j', 'enter']],
    ['\u001bt', ['escape', 't']],
  ])('knows %j as %j', async (bytes, names) => {
    const heard = [];
    const { stdin, unmount } = render(createElement(Keyboard, { onKey: (name) => heard.push(name) }));
    onTestFinished(unmount);
    await vi.waitFor(() => expect(stdin.listenerCount('readable')).toBe(1));
    stdin.write(bytes);
    await vi.waitFor(() => expect(heard).toEqual(names));
  });
});

describe('moving', () => {
  test('digits, Tab and arrows choose a pane', () => {
    const staged = stage(busyRun());
    const order = ['4', 'tab', 'right', 'right', 'left', '1', 'j'].map((key) => focused(staged.press(key)));
    expect(order).toEqual(['Advisor', 'Worktrees', 'Warnings', 'Main', 'Warnings', 'Main', 'Cost']);
  });

  test('a list stops at its ends', () => {
    const staged = stage(busyRun()).press('3');
    expect(staged.press('k').pointed()).toContain('auditor');
    expect(staged.press('j', 'j', 'j', 'j').pointed()).toContain('Explore');
  });

  test('a long list scrolls, and says what is out of sight', () => {
    const staged = stage(longDay(), { size: [100, 24] }).press('3');
    expect(staged.text()).toMatch(/\+\d+ more/);
    expect(staged.press('G').pointed()).toContain('Task cw0n0');
    expect(staged.text()).toMatch(/\d+ above/);
    expect(staged.text()).not.toMatch(/\+\d+ more/);
  });

  test('the pointer stays with its row when the list changes', () => {
    const report = busyRun();
    const staged = stage(report).press('3', 'j');
    expect(staged.pointed()).toContain('mapa');
    staged.show({ ...report, subagents: report.subagents.filter(({ type }) => type !== 'auditor') });
    expect(staged.pointed()).toContain('mapa');
  });

  test('Esc goes back one view at a time', () => {
    const staged = stage(busyRun()).press('t', 'j', 'enter');
    expect(staged.text()).toContain('What chose its model');
    expect(staged.press('escape').text()).toContain('╭─ Timeline');
    expect(focused(staged.press('escape', 'escape'))).toBe('Main');
  });

  test('long details scroll, and no further than their end', () => {
    const staged = stage(busyRun(), { size: [80, 14] }).press('2', 'enter');
    expect(staged.text()).not.toContain('Cache misses');
    const last = /lines (\d+)-/.exec(staged.press('G', 'j', 'j').text())[1];
    expect(staged.text()).toContain('Cache misses');
    expect(staged.press('k').text()).toContain(`lines ${last - 1}-`);
  });

  test('advice is read only once its details are open', () => {
    const staged = stage(busyRun()).press('4');
    expect(staged.host.readAdvice).not.toHaveBeenCalled();
    expect(staged.press('enter').text()).toContain('Round last.');
  });

  test('open details say so when their subject has gone', () => {
    const report = busyRun();
    const staged = stage(report).press('5', 'enter');
    expect(staged.show({ ...report, worktrees: [] }).text()).toContain('not on disk now');
  });
});

describe('warnings', () => {
  test('y copies the whole fix', () => {
    const report = busyRun();
    const { host } = stage(report).press('y', '6', 'y');
    expect(host.copy.mock.calls).toEqual([[report.findings[0].fix]]);
  });

  test('x dismisses one through later reports, and X brings it back', () => {
    const staged = stage(busyRun()).press('6', 'enter', 'x').show(busyRun());
    expect(staged.text()).toContain('1 dismissed');
    expect(staged.text()).not.toContain('is not trusted');
    expect(staged.press('X').text()).toContain('is not trusted');
  });

  test('a dismissal does not carry into another session', () => {
    const report = busyRun();
    const staged = stage(report).press('6', 'x');
    expect(staged.show({ ...report, session: { ...report.session, id: 'other' } }).text()).toContain('is not trusted');
  });

  test('a call that the person refused is no warning', () => {
    const report = busyRun();
    const refused = { ...report, denials: report.denials.map((denial) => ({ ...denial, cause: 'person' })) };
    expect(stage(report).text()).toContain('was denied');
    expect(stage(refused).text()).not.toContain('was denied');
  });
});

test('in a replay the arrows seek, and the other keys reach the player', () => {
  const playback = playing();
  const staged = stage(busyRun(), { playback }).press(' ', 'left', 'right', '+', '-');
  expect(playback.togglePause).toHaveBeenCalledOnce();
  expect(playback.seek.mock.calls).toEqual([[-1], [1]]);
  expect(playback.changeSpeed.mock.calls).toEqual([[2], [0.5]]);
  expect(focused(staged)).toBe('Main');
});

test('keys work while a session is being read', () => {
  const staged = stage({ state: 'loading', name: 'job.jsonl', progress: 0.1 });
  expect(staged.press('enter', 'j', '3', '?').text()).toContain('Keys');
  expect(staged.press('q').host.quit).toHaveBeenCalledOnce();
});

describe('the list of sessions', () => {
  const opened = (host) => {
    const list = listOf(someSessions());
    return { list, staged: stage(quietRun(), { listSessions: () => list, ...host }).press('s') };
  };

  test('/ filters by every word, and takes letters that are otherwise keys', () => {
    const { staged } = opened();
    expect(staged.press('/', ...'OPUS bill').text()).toContain('1 of 3');
    expect(staged.pointed()).toContain('billing');
    expect(staged.press('q').text()).toContain('No session matches "OPUS billq"');
    expect(staged.host.quit).not.toHaveBeenCalled();
    expect(staged.press('escape').text()).toContain('3 sessions');
  });

  test('Enter attaches, and stops both the list and the session before', () => {
    const { list, staged } = opened();
    list.channelFor.mockReturnValue({ scene: ready(busyRun()), now: 0, start: vi.fn(), stop: vi.fn() });
    expect(staged.press('j', 'enter').text()).toContain('3 Subagents · 1 running');
    expect(list.channelFor).toHaveBeenCalledWith('22222222-b');
    expect(list.stop).toHaveBeenCalledOnce();
    expect(staged.channel.stop).toHaveBeenCalledOnce();
  });

  test('p jumps to a pane only where the session has one', () => {
    const jumpToPane = vi.fn(() => true);
    opened({ jumpToPane }).staged.press('p', 'j', 'p');
    expect(jumpToPane.mock.calls).toEqual([['work:@1.%3']]);
  });
});
