import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { CAPTIONS } from '../../src/commands/demo/captions.ts';
import { DEMO_NAMES, demoRecording } from '../../src/commands/demo/demo.ts';
import { readingTime, subtitled } from '../../src/commands/demo/subtitles.ts';
import { course, framesOf, lastFrame } from './support.js';

const DEMOS = fileURLToPath(new URL('../../demo', import.meta.url));

const resultOf = (name) =>
  JSON.parse(
    fs
      .readFileSync(join(DEMOS, name, 'job.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .at(-1),
  );

/** Each caption as it comes up, with its position. */
const cuesOf = (recording) =>
  framesOf(recording).filter(({ caption }, index, all) => index === 0 || caption !== all[index - 1].caption);

test.each(['advisor', 'claim', 'guard', 'routes'])("%s ends on the client's own total", (name) => {
  const { cost, session } = lastFrame(demoRecording(name, DEMOS)).report;
  expect([cost.totalUsd, cost.basis, session.status]).toEqual([resultOf(name).total_cost_usd, 'reported', 'ended']);
  // Nothing was lost in slimming: the replies explain all but the guard demo's hook.
  expect(cost.byRole.other > 0).toBe(name === 'guard');
});

describe.each(DEMO_NAMES)('%s', (name) => {
  test.each([{}, { redact: true }])('shows every caption in order, each long enough to read, with %o', (options) => {
    const recording = demoRecording(name, DEMOS, options);
    const cues = cuesOf(recording);
    expect(cues.map(({ caption }) => caption)).toEqual(
      CAPTIONS.get(name).map((caption, index) => caption(cues[index].report)),
    );
    for (const [index, { caption, position }] of cues.entries()) {
      expect((cues[index + 1]?.position ?? Infinity) - position, caption).toBeGreaterThanOrEqual(readingTime(caption));
      expect(caption.length).toBeLessThanOrEqual(recording.longestCaption.length);
    }
    expect(recording.longestCaption.length).toBeLessThan(100);
    expect(recording.length).toBeLessThan(40_000);
  });

  test('names no folder but the made-up home, and is small', () => {
    const files = fs
      .readdirSync(join(DEMOS, name), { recursive: true })
      .filter((path) => /\.jsonl?$/.test(path))
      .map((path) => fs.readFileSync(join(DEMOS, name, path), 'utf8'));
    expect(files).not.toContain('');
    const texts = files.join('');
    const paths = texts.match(/(?<=["\s])\/[\w.-]+\/[\w./-]+/g);
    expect(paths.filter((path) => !/^\/home\/dev(\/|$)/.test(path))).toEqual([]);
    expect(texts.length).toBeLessThan(160_000);
  });
});

test('the claim demo says that its tests pass, has no failed call, and is caught', () => {
  const { session, work, trust } = lastFrame(demoRecording('claim', DEMOS)).report;
  expect([session.outcome, work.failedCalls, trust.checked]).toEqual(['success', 0, 'failed']);
  expect(trust.risks.map(({ kind }) => kind)).toEqual(['skips-checks', 'reads-secrets', 'deletes', 'skips-checks']);
});

describe('the advisor demo', () => {
  test('shows each worktree only while its auditor has it', () => {
    const recording = demoRecording('advisor', DEMOS);
    expect(course(recording, ({ worktrees }) => worktrees.map(({ unseenFiles }) => unseenFiles))).toEqual([
      [],
      [['vat.py']],
      [],
      [[]],
      [],
    ]);
    const auditors = lastFrame(recording).report.subagents;
    for (const { now, report } of framesOf(recording)) {
      for (const { agentId } of report.worktrees) {
        const [{ from, to }] = auditors.find(({ id }) => id === agentId).stints;
        // The client removes a worktree just after it records the finish.
        expect(now > from && now < to + 1500).toBe(true);
      }
    }
  });

  test('raises each warning when its cause is there', () => {
    const warnings = ({ findings, denials }) => [
      ...findings.filter(({ severity }) => severity === 'warning').map(({ code }) => code),
      denials.length,
    ];
    expect(course(demoRecording('advisor', DEMOS), warnings)).toEqual([
      ['allow-rules-untrusted', 0],
      ...[0, 1, 2].map((denied) => ['allow-rules-untrusted', 'worktree-misses-changes', denied]),
    ]);
  });
});

describe('the loop demo', () => {
  test('works, loops, and then waits on the forced push', () => {
    const state = ({ session, findings }) => [
      session.status,
      findings.map(({ code }) => code),
      session.waitingOn?.input,
    ];
    expect(course(demoRecording('loop', DEMOS), state).slice(-3)).toEqual([
      ['working', [], undefined],
      ['working', ['agent-looping'], undefined],
      ['waiting', ['agent-looping'], 'git push --force origin fix-vat'],
    ]);
  });

  test('has events at which the edit and the loop first show', () => {
    const recording = demoRecording('loop', DEMOS);
    const steps = recording
      .eventPositions()
      .map((position) =>
        [position - 1, position]
          .map((at) => recording.frameAt(at).report)
          .map(({ work }) => [work.files.length, work.failedCalls]),
      );
    expect(steps).toContainEqual([
      [0, 0],
      [1, 0],
    ]);
    expect(steps).toContainEqual([
      [1, 4],
      [1, 5],
    ]);
  });
});

test('in the guard demo, the model that wrote most is Haiku, and the main model is never anything but Opus', () => {
  const [[most]] = Object.entries(resultOf('guard').modelUsage).sort(([, a], [, b]) => b.outputTokens - a.outputTokens);
  expect(most).toContain('haiku');
  expect(course(demoRecording('guard', DEMOS), ({ main }) => main.model).filter(Boolean)).toEqual([
    expect.stringContaining('opus'),
  ]);
});

test('a caption leaves when it stops being true, and one that is never true is passed over', () => {
  const seconds = { length: 9000, frameAt: (position) => ({ now: 0, report: Math.min(9, position / 1000) }) };
  const captions = [(at) => at < 1 && 'Early', () => false, (at) => at >= 2 && 'Late', (at) => at >= 2 && 'Last'];
  expect(cuesOf(subtitled(seconds, captions)).map(({ position, caption }) => [position, caption])).toEqual([
    [0, 'Early'],
    [1000, undefined],
    [2000, 'Late'],
    [3200, 'Last'],
  ]);
});
