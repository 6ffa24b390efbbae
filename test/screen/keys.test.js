import { describe, expect, test } from 'vitest';
import { KEYS } from '../../src/screen/keys.ts';
import { PANES } from '../../src/screen/panes/index.ts';
import { busyRun, longDay, quietRun } from './runs.js';
import { channelOf, playing, stage } from './stage.js';

/** The screen of a run, after these keys. */
const screenAfter = async (keys, report = busyRun(), options = {}) => (await stage(report, options)).press(...keys);

describe('the key table', () => {
  test('has a digit for each pane', () => {
    expect([KEYS.focus.label, KEYS.focus.hint[0]]).toEqual(Array(2).fill(`1-${PANES.length}`));
  });

  test('gives the help, with the keys of the present view first', async () => {
    const [here, elsewhere] = (await screenAfter(['6', '?'], busyRun(), { size: [100, 60] }))
      .text()
      .split('Keys elsewhere');
    expect(here).toContain(KEYS.dismiss.help);
    expect(elsewhere).toContain(KEYS.pause.help);
    expect(Object.values(KEYS).filter(({ help }) => !(here + elsewhere).includes(help))).toEqual([]);
  });

  test('gives the footer only the keys that apply', async () => {
    const staged = await screenAfter([]);
    expect(staged.footer()).not.toMatch(/dismiss|back|pause|sessions/);
    await staged.press('6', 'enter');
    expect(staged.footer()).toMatch(/y copy fix +x dismiss.*esc back/);
  });

  test('keys that arrive together each act on the screen that the one before made', async () => {
    const staged = await screenAfter([]);
    await staged.type('3j\r');
    await expect.poll(staged.text, { timeout: 20_000 }).toContain('╭─ mapa');
  });

  test('Ctrl-C quits as an interrupt, and q does not', async () => {
    const { host } = await screenAfter(['q', 'ctrl+c']);
    expect(host.quit.mock.calls).toEqual([[false], [true]]);
  });
});

describe('moving', () => {
  test('digits, Tab and arrows choose a pane', async () => {
    const staged = await screenAfter([]);
    const order = [];
    for (const key of ['4', 'tab', 'right', 'left', 'shift+tab', '1', 'j'])
      order.push((await staged.press(key)).focused());
    expect(order).toEqual(['Advisor', 'Worktrees', 'Warnings', 'Worktrees', 'Advisor', 'Main', 'Cost']);
  });

  test('a list stops at its ends', async () => {
    const staged = await screenAfter(['3', 'k']);
    expect(staged.pointed()).toContain('auditor');
    await staged.press('j', 'j', 'j', 'j');
    expect(staged.pointed()).toContain('Explore');
  });

  test('a long list scrolls, and says what is out of sight', async () => {
    const staged = await screenAfter(['3', 'z'], longDay(), { size: [100, 24] });
    expect(staged.text()).toContain('+189 more');
    await staged.press('G');
    expect(staged.pointed()).toContain('Task cw0n0');
    expect(staged.text()).toContain('━ 189 above ━');
  });

  test('the pointer stays with its row when the list changes', async () => {
    const report = busyRun();
    const staged = await screenAfter(['3', 'j'], report);
    expect(staged.pointed()).toContain('mapa');
    await staged.show({ ...report, subagents: report.subagents.filter(({ type }) => type !== 'auditor') });
    expect(staged.pointed()).toContain('mapa');
  });

  test('Esc goes back one view at a time, to the row that was selected', async () => {
    const staged = await screenAfter(['t', 'j', 'enter']);
    expect(staged.text()).toContain('What chose its model');
    await staged.press('escape');
    expect(staged.pointed()).toContain('mapa');
    await staged.press('escape', 'escape');
    expect(staged.focused()).toBe('Main');
  });

  test('Enter on a pane that has only one line gives it the screen, until Esc', async () => {
    const staged = await screenAfter(['enter'], busyRun(), { size: [40, 9] });
    expect(staged.focused()).toBe('Main');
    expect(staged.text()).not.toContain('2 Cost');
    await staged.press('escape');
    expect(staged.text()).toContain('2 Cost');
  });

  test('long details scroll, and no further than their end', async () => {
    const staged = await screenAfter(['2', 'enter'], busyRun(), { size: [80, 14] });
    expect(staged.text()).not.toContain('most expensive');
    await staged.press('G', 'j', 'j');
    const last = /lines (\d+)-/.exec(staged.text())[1];
    expect(staged.text()).toContain('most expensive');
    await staged.press('k');
    expect(staged.text()).toContain(`lines ${last - 1}-`);
  });

  test('advice is read only once it is selected, and scrolls to its last line', async () => {
    const advice = Array.from({ length: 500 }, (_, index) => `- Step ${index + 1}.`).join('\n');
    const staged = await screenAfter([]);
    staged.host.readAdvice.mockReturnValue(advice);
    expect(staged.host.readAdvice).not.toHaveBeenCalled();
    await staged.press('4', 'enter');
    expect(staged.text()).toContain('Step 1.');
    await staged.press('G');
    expect(staged.text().match(/Step \d+/g)).toHaveLength(36);
    expect(staged.text()).toContain('Step 500.');
  });

  test('open details say so when their subject has gone', async () => {
    const report = busyRun();
    const staged = await screenAfter(['5', 'enter'], report);
    await staged.show({ ...report, worktrees: [] });
    expect(staged.text()).toContain('not on disk now');
  });
});

describe('the mouse', () => {
  test('a click focuses a pane and selects a row, and a second click opens it', async () => {
    const staged = await screenAfter([]);
    await staged.click('Explore');
    expect([staged.focused(), staged.pointed()]).toEqual(['Subagents', expect.stringContaining('Explore')]);
    await staged.click('Explore');
    expect(staged.text()).toContain('╭─ Explore');
    await staged.click('esc back');
    expect(staged.focused()).toBe('Subagents');
  });

  test('a pane without a list opens on the second click', async () => {
    const staged = await screenAfter([]);
    await staged.click('at list price');
    expect(staged.focused()).toBe('Cost');
    await staged.click('at list price');
    expect(staged.text()).toContain('By model');
  });

  test('the wheel scrolls a page, and nothing that lies beneath it', async () => {
    const staged = await screenAfter(['2', 'enter'], busyRun(), { size: [80, 14] });
    await staged.wheelDown('replies');
    expect(staged.text()).toContain('lines 4-13');
    await staged.press('escape');
    expect(staged.focused()).toBe('Cost');
  });
});

describe('warnings', () => {
  test('y copies the whole fix', async () => {
    const report = busyRun();
    const { host } = await screenAfter(['y', '6', 'y'], report);
    expect(host.copy.mock.calls).toEqual([[report.findings[0].fix]]);
  });

  test('x dismisses one through later reports, and X brings it back', async () => {
    const staged = await screenAfter(['6', 'enter', 'x']);
    await staged.show(busyRun());
    expect(staged.text()).toContain('1 dismissed');
    expect(staged.text()).not.toContain('is not trusted');
    await staged.press('X');
    expect(staged.text()).toContain('is not trusted');
  });

  test('a dismissal does not carry into another session', async () => {
    const report = busyRun();
    const staged = await screenAfter(['6', 'x'], report);
    await staged.show({ ...report, session: { ...report.session, id: 'other' } });
    expect(staged.text()).toContain('is not trusted');
  });

  test('a call that the person refused is no warning', async () => {
    const report = busyRun();
    const staged = await screenAfter([], report);
    expect(staged.text()).toContain('was denied');
    await staged.show({ ...report, denials: report.denials.map((denial) => ({ ...denial, cause: 'person' })) });
    expect(staged.text()).not.toContain('was denied');
  });
});

test('in a replay the arrows seek, and the other keys reach the player', async () => {
  const playback = playing();
  const staged = await screenAfter([' ', 'left', 'right', '+', '-', 'n', 'N'], busyRun(), { playback });
  expect(playback.togglePause).toHaveBeenCalledOnce();
  expect(playback.seek.mock.calls).toEqual([[-1], [1]]);
  expect(playback.changeSpeed.mock.calls).toEqual([[2], [0.5]]);
  expect(playback.jump.mock.calls).toEqual([[1], [-1]]);
  expect(staged.focused()).toBe('Main');
});

test('the header counts the other sessions that wait, and w goes to the next', async () => {
  const others = { waiting: 2, next: () => channelOf(busyRun()) };
  const staged = await screenAfter([], quietRun(), { others });
  expect(staged.text()).toContain('2 other sessions wait');
  await staged.press('w');
  expect(staged.text()).toContain('Fix the VAT rounding');
  expect(staged.channel.stop).toHaveBeenCalledOnce();
});

test("another session starts without this one's filter and place in a list", async () => {
  const report = busyRun();
  const staged = await screenAfter(['7', '/', ...'vat', 'up'], report);
  expect(staged.text()).toMatch(/\/vat.*G follows the end/s);
  await staged.show({ ...report, session: { ...report.session, id: 'other' } });
  expect(staged.text()).not.toMatch(/Activity · \/vat|G follows the end/);
});

test('a page opens at its top, however far the one before it was scrolled', async () => {
  const staged = await screenAfter(['3', 'enter', 'G', 't', 'j', 'enter'], busyRun(), { size: [80, 14] });
  expect(staged.text()).toContain('lines 1-');
});

test('keys work while a session is being read', async () => {
  const staged = await screenAfter(['enter', 'j', '3', '?'], { state: 'loading', name: 'job.jsonl', progress: 0.1 });
  expect(staged.text()).toContain('Keys here');
  await staged.press('q');
  expect(staged.host.quit).toHaveBeenCalledOnce();
});
