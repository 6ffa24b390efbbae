// What the screen says of the work: whether it needs me, the activity, the context and the limits.
import { describe, expect, test } from 'vitest';
import { reportOf, workspaceOf } from '../support/pipeline.js';
import { launch, START, toolUse, transcript } from '../support/records.js';
import { everydayRun, longDay, restingRun } from './runs.js';
import { stage } from './stage.js';

const MINUTE = 60_000;
const WAITING = { kind: 'live', status: 'waiting', waitingFor: 'permission prompt', since: START };

const textOf = async (report, options, ...keys) => (await (await stage(report, options)).press(...keys)).text();

describe('a session that waits', () => {
  test.each([[[60, 1]], [[28, 4]], [[40, 10]], [[160, 12]]])(
    'names who asks, what and how long, at %j',
    async (size) => {
      const text = (await textOf(everydayRun(), { size })).replace(/\s+/g, ' ');
      expect(text).toContain('main asks: Bash git push --force origin main');
      expect(text).toMatch(/(waits|waiting for you) 1m/);
    },
  );

  const asking = (options) => {
    const t = transcript();
    const records = [t.prompt(), t.call(toolUse('b1', 'Bash', { command: 'npm test | tail -5' }))];
    return reportOf(records, { workspace: workspaceOf(), presence: WAITING, ...options });
  };

  test.each([[[40, 10]], [[80, 24]], [[160, 12]]])('says why it asks, and y copies the rule, at %j', async (size) => {
    const staged = await stage(asking(), { size });
    expect(staged.text()).toMatch(/^ why `npm test` has no rule/m);
    await staged.press('y');
    expect(staged.host.copy.mock.calls).toEqual([['"Bash(npm test)"']]);
  });

  test('has no rule to copy under --redact', async () => {
    const staged = await (await stage(asking({ redact: true }))).press('y');
    expect(staged.host.copy).not.toHaveBeenCalled();
  });

  test('says so in other views too', async () => {
    expect(await textOf(everydayRun(), {}, 't')).toContain('main asks: Bash git push');
  });

  test('says where several calls could be the one', async () => {
    const t = transcript();
    const asking = (id, command) => [t.subagent(id).call(toolUse(`b${id}`, 'Bash', { command }))];
    const main = [
      t.prompt(),
      ...['a1', 'a2'].flatMap((id) => [t.call(launch(`c${id}`, 'helper')), t.launched(`c${id}`, id)]),
    ];
    const agents = { a1: asking('a1', 'rm -r build'), a2: asking('a2', 'git push') };
    expect(await textOf(reportOf(main, { agents, presence: WAITING }))).toMatch(
      /one of 2 calls: .*rm -r build.*git push/,
    );
  });
});

test('a session at rest shows its last words and the command that still runs', async () => {
  expect(await textOf(restingRun(), { size: [140, 30] })).toMatch(/said +The fix is pushed[\s\S]*running +npm run dev/);
});

describe('Activity', () => {
  const calls = (count) => {
    const t = transcript();
    const step = (index) => [
      t.call(toolUse(`r${index}`, 'Read', { file_path: `m${index}.py` })),
      t.answer(`r${index}`),
    ];
    return reportOf([t.prompt(), ...Array.from({ length: count }, (_, index) => step(index)).flat()]);
  };

  test('follows the end until it is scrolled, and again after G', async () => {
    const staged = await stage(calls(40), { size: [80, 20] });
    await staged.press('7');
    await staged.show(calls(41));
    expect(staged.pointed()).toContain('m40.py');
    await staged.wheelUp('m40.py');
    await staged.show(calls(60));
    expect(staged.pointed()).toContain('m37.py');
    expect(staged.text()).not.toContain('m59.py');
    await staged.press('G');
    await staged.show(calls(61));
    expect(staged.pointed()).toContain('m60.py');
  });

  test('f keeps only the failures, and / filters', async () => {
    const staged = await stage(everydayRun());
    await staged.press('7', 'z', 'f');
    expect(staged.text().match(/^┃.\d.*/gm)).toEqual([expect.stringMatching(/✗ Bash npm test.*×2 exit 1/)]);
    await staged.press('f', '/', ...'edit test');
    expect(staged.text().match(/^┃.\d.*/gm)).toEqual([expect.stringMatching(/✓ Edit test_vat.py +\+2 −1/)]);
  });

  test("a call's text is read only once it is selected, for a preview that Enter opens", async () => {
    const staged = await stage(everydayRun(), { size: [120, 40] });
    staged.host.readCall.mockImplementation(({ callId }) => ({
      input: 'the input',
      output: `the \u001b[2Joutput of ${callId}`,
      diff: ['-old', '+new'],
    }));
    expect(staged.host.readCall).not.toHaveBeenCalled();
    await staged.press('7', 'k');
    expect(staged.text()).toContain('the output of t9');
    await staged.press('k');
    expect(staged.text()).toMatch(/7 Activity[\s\S]*the output of t8/);
    await staged.press('enter');
    expect(staged.text()).toMatch(/Diff[\s\S]*-old[\s\S]*\+new[\s\S]*the input[\s\S]*the output of t8/);
  });

  test('a preview lays out only the start of a long output, and Enter all of it', async () => {
    const output = `${'a line\n'.repeat(2000)}the end`;
    const staged = await stage(everydayRun(), { size: [120, 40], readCall: () => ({ input: 'cat', output }) });
    const length = () => Number(/lines 1-\d+ of (\d+)/.exec(staged.text())[1]);
    await staged.press('7');
    expect(length()).toBeLessThan(1000);
    await staged.press('enter', 'G');
    expect(staged.text()).toContain('the end');
  });

  test('an old session has its date once, and again where the day changes', async () => {
    const t = transcript({ start: Date.parse('2026-12-01T23:59:57Z') });
    const read = (id) => [t.call(toolUse(id, 'Read', { file_path: id })), t.answer(id)];
    const report = reportOf([t.prompt(), ...['a', 'b', 'c'].flatMap(read)], { now: START + 9 * 24 * 60 * MINUTE });
    const text = await textOf(report, {}, '7', 'z');
    expect(text.match(/^┏━ 7.*Tue 1 Dec|(?<=^┃.)[\d:]+( Dec)?/gm)).toEqual([
      expect.stringContaining('Tue 1 Dec'),
      ...['23:59:57', '23:59:58', '2 Dec', '00:00:02'],
    ]);
  });

  test('what the person typed when refusing stands beside the call', async () => {
    const t = transcript();
    const refusal =
      "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file). To tell you how to proceed, the user said:\nUse pnpm here";
    const call = t.call(toolUse('b1', 'Bash', { command: `npm install ${'left-pad '.repeat(20)}` }));
    const text = await textOf(reportOf([t.prompt(), call, t.denial('b1', refusal)]), { size: [80, 24] });
    expect(text).toMatch(/✗ Bash npm install.*you: Use pnpm here/);
  });
});

describe('Cost', () => {
  const costing = (options) => {
    const t = transcript();
    return reportOf([t.prompt(), t.reply({ tokens: [100_000, 0] })], { workspace: workspaceOf(), ...options });
  };

  test("a floor's caveat waits in the details", async () => {
    const report = costing();
    const floor = { ...report, cost: { ...report.cost, basis: 'floor', gaps: ['a reply has no price'] } };
    expect(await textOf(floor)).toMatch(/^(?!.*no price).*≥\$0\.30 at list price/s);
    expect(await textOf(floor, {}, '2', 'enter')).toContain('a reply has no price');
  });

  test('a budget that is exactly spent is not over', async () => {
    expect(await textOf(costing({ budget: 0.3 }))).toContain('100% of $0.30');
    expect(await textOf(costing({ budget: 0.29 }))).toContain('over $0.29');
  });

  test('a sum is rounded alike as a floor and as its part', async () => {
    const report = costing();
    const cost = {
      ...report.cost,
      basis: 'floor',
      gaps: [],
      totalUsd: 101.299,
      runUsd: 101.299,
      byRole: { main: 0, advisor: 0, subagents: 101.299, other: 0 },
    };
    expect(await textOf({ ...report, cost })).toMatch(/≥\$101\.30 at list price[\s\S]*subagents.* \$101\.30/);
  });

  test('plan limits have their reset, pace and age, and one that was reset is left out', async () => {
    const reading = (window, used, minutes) => ({ window, used, resetsAt: START + minutes * MINUTE, seenAt: START });
    const text = await textOf(costing({ keptLimits: [reading('five_hour', 0.5, 240), reading('seven_day', 0.2, 1)] }));
    expect(text).toMatch(/5 hours .* 50%, resets 14:00[\s\S]*full at 11:00 at this pace[\s\S]*limits as of 5m ago/);
    expect(text).not.toContain('7 days');
  });

  test('without limits, the details say how to get them', async () => {
    expect(await textOf(costing(), {}, '2', 'enter')).toContain('`crewtop line` your status line');
  });

  test("today's total over all sessions comes from the host", async () => {
    const total = { usd: 18.2, basis: 'computed', sessions: 6 };
    const today = { subscribe: () => () => {}, get: () => total };
    expect(await textOf(costing(), { today })).toMatch(/today +≈\$18\.20 in 6 sessions/);
  });
});

test('finished subagents fold into a count', async () => {
  expect(await textOf(longDay(), { size: [120, 40] })).toMatch(/\+195 finished, \$/);
});

test('the timeline of many days has dates, few folds, and runs up to now', async () => {
  const records = Array.from({ length: 12 }, (_, index) => {
    const t = transcript({ start: START + index * 7 * 60 * MINUTE });
    return [t.prompt(), t.reply({ id: `m${index}` })].map((record) => ({ ...record, uuid: `${index}:${record.uuid}` }));
  });
  const report = reportOf(records.flat(), {
    presence: { kind: 'live', status: 'idle' },
    now: START + 90 * 60 * MINUTE,
  });
  const rows = (await textOf(report, { size: [160, 20] }, 't')).split('\n');
  expect(rows.at(-3)).toMatch(/Dec \d\d:\d\d.*[2-4] Dec.*now╵/);
  expect(rows.at(-3).match(/┊/g).length).toBeLessThanOrEqual(6);
});
