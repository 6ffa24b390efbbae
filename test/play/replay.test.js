import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { HOUR, SECOND } from '../../src/basics/figures.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { attachOnce } from '../../src/runtime/monitor/once.ts';
import { replayLoader } from '../../src/runtime/monitor/replay.ts';
import { advice, askAdvisor, jsonl, launch, log, START, toolUse, transcript } from '../support/records.js';
import { layCase, scratch } from '../support/scratch.js';
import { course, framesOf, lastFrame, load } from './support.js';

function replayOf(records, options) {
  const home = scratch();
  return load(home, home.write(home.transcriptPath(), records), options);
}

const cents = ({ cost }) => Math.round(cost.totalUsd * 1000) / 10;

test('each frame is the report of the files as they stood at its moment', async () => {
  const STEPS = {
    prompt: (main) => [main.prompt()],
    reply: (main) => [main.reply()],
    consult: (main) => [main.consult()],
    denial: (main, id) => [main.call(toolUse(id, 'Bash', { command: 'make' })), main.denial(id)],
    resume: (main, _, index) => [main.reply(), main.costState(10 + index)],
    subagent: (main, id) => {
      const own = main.subagent(id);
      return [
        main.call(launch(id, 'helper')),
        main.launched(id, id),
        own.prompt(`Brief ${id}`),
        own.consult(),
        main.finished(id),
      ];
    },
  };
  const figures = (report) => {
    const { session, ...rest } = reportJson(report);
    return { ...rest, outcome: session.outcome, updatedAt: session.updatedAt };
  };
  const home = scratch();
  home.register();
  const write = (records) => {
    home.remove(home.clientHome.projects);
    for (const record of records)
      home.append(record.agentId ? home.subagentPath(record.agentId) : home.transcriptPath(), [record]);
    return home.transcriptPath();
  };

  const steps = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(steps, fc.nat(99), async (names, hundredths) => {
    const main = transcript({ cwd: home.cwd });
    const records = [main.prompt(), ...names.flatMap((name, index) => STEPS[name](main, `a${index}`, index))];
    const recording = load(home, write(records));
    const { now, report } = recording.frameAt((recording.length * hundredths) / 100);

    const written = records.slice(
      0,
      records.findIndex(({ timestamp }) => Date.parse(timestamp) > now),
    );
    const then = await attachOnce(write(written), { home: home.clientHome });
    expect(figures(report)).toEqual(figures(then.report(now)));
  });
  await fc.assert(property, { seed: 4, numRuns: 80 });
});

test('a consultation is in progress, and unpaid, until the reply that holds it is whole', () => {
  const main = transcript();
  const part = (content) => main.consult({ id: 'msg_1', content, stop: 'end_turn' });
  const recording = replayOf([
    main.prompt(),
    part([askAdvisor('srv_1')]),
    part([advice('srv_1')]),
    part([{ type: 'text', text: 'Done.' }]),
  ]);
  expect(course(recording, (report) => [report.consultations[0]?.outcome, cents(report), report.cost.basis])).toEqual([
    [undefined, 0, 'computed'],
    ['pending', 0, 'computed'],
    ['readable', 19.5, 'computed'],
  ]);
});

test("a meta file's finished is not known before the end", () => {
  const home = scratch();
  const main = transcript();
  const helper = main.subagent('a1');
  const opening = [main.prompt(), main.call(launch('call_1', 'helper'))];
  home.write(home.subagentPath('a1'), [helper.prompt('Brief call_1'), helper.reply()]);
  home.write(home.subagentPath('a1').replace('.jsonl', '.meta.json'), { toolUseId: 'call_1', finished: true });
  const recording = load(home, home.write(home.transcriptPath(), [...opening, main.reply()]));

  expect(course(recording, ({ subagents }) => subagents.map(({ id, status }) => `${id} ${status}`))).toEqual([
    [],
    ['a1 running'],
    ['a1 completed'],
  ]);
});

test("the client's total waits for the subagent's replies that it covers", () => {
  const home = scratch();
  const main = transcript();
  const helper = main.subagent('a1');
  home.write(home.transcriptPath(), [main.prompt(), main.call(launch('call_1', 'helper')), main.costState(1)]);
  home.write(home.subagentPath('a1'), [helper.prompt('Brief call_1'), helper.reply(), helper.reply()]);
  expect(course(load(home, home.transcriptPath()), cents)).toEqual([0, 4.5, 9, 100]);
});

test("a workflow's agents finish after their work, though its journal has no times", () => {
  const home = layCase('moved');
  const frames = framesOf(load(home, home.cwd), 20);
  const agents = frames.at(-1).report.subagents.filter(({ type }) => type === 'workflow-subagent');
  expect(agents).not.toEqual([]);
  for (const { id, lastAt } of agents) {
    const statusIn = ({ report }) => report.subagents.find((agent) => agent.id === id)?.status;
    expect(frames.some((frame) => statusIn(frame) === 'running')).toBe(true);
    expect(frames.find((frame) => statusIn(frame) === 'completed').now).toBeGreaterThanOrEqual(lastAt);
  }
});

test('a title shows once it is written', () => {
  const main = transcript();
  const recording = replayOf([main.prompt(), main.reply(), main.title('VAT'), main.prompt(), main.reply()]);
  expect([0, 1, 2].map((seconds) => recording.frameAt(seconds * SECOND).report.session.title)).toEqual([
    undefined,
    'VAT',
    'VAT',
  ]);
});

test('and from the first time, where the client repeats it', () => {
  const main = transcript();
  const turn = () => [main.prompt(), main.reply(), main.title('VAT')];
  expect(replayOf([...turn(), ...turn()]).frameAt(SECOND).report.session.title).toBe('VAT');
});

test('an idle night takes seconds, and the clock still crosses it', () => {
  const [evening, morning] = [transcript(), transcript({ start: START + 12 * HOUR })];
  const recording = replayOf([
    evening.prompt(),
    evening.reply(),
    morning.prompt('Again.', { uuid: 'later' }),
    morning.reply({ id: 'msg_later' }),
  ]);
  expect(recording.length).toBe(5 * SECOND);
  expect(recording.frameAt(2.5 * SECOND).report.session.status).toBe('idle');
  expect(lastFrame(recording).now).toBe(START + 12 * HOUR + SECOND);
});

test.each([
  ['no times', () => false],
  ['times on its tool results only', ({ type }) => type === 'user'],
])('a log with %s is played record by record', (_, isTimed) => {
  const job = log();
  const read = (id) => [job.call(toolUse(id, 'Read')), job.answer(id)];
  const records = [job.init(), ...read('call_1'), ...read('call_2'), job.reply(), job.result({ total_cost_usd: 0.2 })];
  const home = scratch();
  const path = home.write(
    'job.jsonl',
    records.map((record) => (isTimed(record) ? record : { ...record, timestamp: undefined })),
  );
  expect(course(load(home, path), cents)).toEqual([0, 4.5, 9, 13.5, 20]);
});

test('a report is built again only when more is known', () => {
  const main = transcript();
  const recording = replayOf([main.prompt(), main.reply(), main.prompt()]);
  const [early, late, next] = [100, 900, 1000].map((position) => recording.frameAt(position));
  expect(late.now - early.now).toBe(800);
  expect(late.report).toBe(early.report);
  expect(next.report).not.toBe(early.report);
});

test('git is not consulted', () => {
  const home = layCase('vat-auditing');
  const { worktrees, worktreesUnknown } = lastFrame(load(home, home.cwd)).report;
  expect({ worktrees, worktreesUnknown }).toEqual({ worktrees: [], worktreesUnknown: 'a replay does not consult git' });
});

test('the budget is passed when it was, and every frame is redacted', () => {
  const main = transcript();
  const recording = replayOf([main.prompt('A secret.'), main.reply(), main.reply(), main.prompt()], {
    budget: 0.05,
    redact: true,
  });
  expect(course(recording, (report) => [cents(report), report.findings.map(({ code }) => code)])).toEqual([
    [0, []],
    [4.5, []],
    [9, ['budget-exceeded']],
  ]);
  expect(JSON.stringify(framesOf(recording))).not.toContain('secret');
});

test('a large file is read in slices, with progress', ({ onTestFinished }) => {
  const home = scratch();
  const main = transcript();
  const path = home.write('big.jsonl', [
    main.prompt('x'.repeat(3e6)),
    ...Array.from({ length: 2000 }, () => main.reply()),
  ]);
  let clock = 0;
  const now = vi.spyOn(performance, 'now').mockImplementation(() => {
    clock += SECOND;
    return clock;
  });
  onTestFinished(() => now.mockRestore());

  const read = replayLoader(path, { home: home.clientHome });
  const [first, second] = [read(), read()];
  expect([first.state, second.state]).toEqual(['loading', 'loading']);
  expect(second.progress).toBeGreaterThan(first.progress);
  expect(cents(lastFrame(load(home, path)).report)).toBe(9000);
});

test('a pipe is played once it has closed', async ({ onTestFinished }) => {
  const stream = new PassThrough();
  const stdin = vi.spyOn(process, 'stdin', 'get').mockReturnValue(stream);
  onTestFinished(() => stdin.mockRestore());
  const job = log();
  const read = replayLoader('-', { home: scratch().clientHome });

  expect(read().state).toBe('waiting');
  await new Promise((done) => stream.on('end', done).end(jsonl([job.init(), job.reply(), job.result()])));
  expect(lastFrame(read()).report.cost).toMatchObject({ totalUsd: 0.045, basis: 'reported' });
});
