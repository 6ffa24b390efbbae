import { describe, expect, test } from 'vitest';
import { mainActivity } from '../../src/analysis/report/current-step.ts';
import { only, reportOf } from '../support/pipeline.js';
import { jsonl, log, toolUse, transcript } from '../support/records.js';

const attached = (t, attachment) => t.row('attachment', { attachment });
const output = toolUse('out', 'StructuredOutput');
const read = (t) => [t.call(toolUse('c1', 'Read')), t.answer('c1')];
const sentBack = (t) => t.prompt('Stop hook feedback:\nNot yet', { isMeta: true });
const notice = (t, content) => t.system('informational', { content });

function sessionAfter(rowsOf) {
  const t = transcript();
  return reportOf([t.prompt(), ...rowsOf(t)], { now: 0 }).session;
}

test.each([
  ['a tool that ends it', (t) => [t.call(output), t.answer('out', 'ok', { toolEndsTurn: true })], 'ended', 'success'],
  [
    'that tool, while another call runs',
    (t) => [t.reply({ content: [output, toolUse('c1', 'Bash')] }), t.answer('out', 'ok', { toolEndsTurn: true })],
    'working',
  ],
  [
    'that tool and a Stop hook',
    (t) => [t.call(output), t.answer('out', 'ok', { toolEndsTurn: true }), sentBack(t)],
    'working',
  ],
  ['a reply cut at the output limit', (t) => [t.reply({ stop: 'max_tokens' })], 'working'],
  ['a reply that a safeguard stopped', (t) => [t.reply({ stop: 'refusal' })], 'working'],
  ['a stop sequence', (t) => [t.reply({ stop: 'stop_sequence' })], 'ended', 'success'],
  ['a scheduled prompt', (t) => [t.reply(), t.prompt('Tick', { isMeta: true, promptSource: 'system' })], 'working'],
  ['an answer that a Stop hook sent back', (t) => [t.reply(), sentBack(t)], 'working'],
  [
    'a Stop hook that the client overrode',
    (t) => [t.reply(), sentBack(t), notice(t, 'A hook blocked the turn from ending 9 consecutive times')],
    'ended',
    'success',
  ],
])('after %s', (_, rowsOf, status, outcome) => {
  expect(sessionAfter(rowsOf)).toMatchObject({ status, outcome });
});

describe('a hook', () => {
  const stopped = (t, hookEvent) => attached(t, { type: 'hook_stopped_continuation', hookEvent });

  test.each([
    ['blocks a prompt', (t) => [notice(t, 'UserPromptSubmit operation blocked by hook:\nNo')], 'blocked-prompt'],
    ['stops at a prompt', (t) => [notice(t, 'Operation stopped by hook: No')], 'blocked-prompt'],
    ['stops at a prompt of an older client', (t) => [t.prompt('Operation stopped by hook: No')], 'blocked-prompt'],
    ['stops after a call', (t) => [...read(t), stopped(t, 'PostToolUse')], 'cut-turn'],
    ['defers a call', (t) => [t.call(output), attached(t, { type: 'hook_deferred_tool' })], 'cut-turn'],
    ['stops a turn that is complete', (t) => [t.reply(), stopped(t, 'Stop')], undefined],
    ['stopped an earlier turn', (t) => [...read(t), stopped(t, 'PostToolUse'), t.prompt(), t.reply()], undefined],
  ])('that %s', (_, rowsOf, hookStop) => {
    expect(sessionAfter(rowsOf)).toMatchObject({ status: 'ended', hookStop });
  });

  test.each([
    [{ terminal_reason: 'hook_stopped' }, 'cut-turn'],
    [{ terminal_reason: 'tool_deferred' }, 'cut-turn'],
    [{ prompt_ending: { kind: 'stopped_by_hook' } }, 'blocked-prompt'],
    [{ num_turns: 0, result: 'Operation stopped by hook: No' }, 'blocked-prompt'],
    [{ num_turns: 0, result: '' }, 'unanswered'],
    [{ num_turns: 0, result: '', local_command: 'clear' }, undefined],
    [{ num_turns: 1, result: 'Operation stopped by hook is what it would say' }, undefined],
    [{ terminal_reason: 'stop_hook_prevented' }, undefined],
  ])('shows in the bare result %o', (fields, hookStop) => {
    expect(reportOf([log().result(fields)]).session).toMatchObject({ outcome: 'success', hookStop });
  });

  test.each([
    [true, 1],
    [false, 0],
  ])('that was cancelled with timedOut %s', (timedOut, count) => {
    const t = transcript();
    const cancelled = attached(t, { type: 'hook_cancelled', hookName: 'Stop', command: 'sleep 9', timedOut });
    expect(only('hook-failed', reportOf([t.prompt(), cancelled]).findings)).toHaveLength(count);
  });

  test('that cut the turn short is named in place of "finished"', () => {
    expect(mainActivity(reportOf([log().result({ terminal_reason: 'hook_stopped' })]))).toBe(
      'a hook cut the turn short',
    );
  });

  test('that timed out at the end of the session is on stderr', () => {
    const job = log();
    const text = `${jsonl([job.init(), job.reply(), job.result()])}SessionEnd hook [sleep 9] failed: Hook cancelled\n`;
    expect(only('hook-failed', reportOf(text).findings)).toMatchObject([{ message: 'The SessionEnd hook timed out.' }]);
  });
});

describe("run's stop", () => {
  const STOP = { type: 'crewtop', subtype: 'stopped', rule: 'timeout', evidence: 'it ran for 90s' };
  const error = 'crewtop stopped the job for --timeout: it ran for 90s';

  test.each([
    ['in mid-turn', (job) => [job.init(), ...read(job), STOP]],
    ['after a result', (job) => [job.init(), job.reply(), job.result(), STOP]],
    ['after nothing but text', () => `Working on it\n${jsonl([STOP])}`],
  ])('ends the run with an error %s', (_, contentOf) => {
    const { session } = reportOf(contentOf(log()), { presence: { kind: 'live', status: 'working' } });
    expect(session).toMatchObject({ status: 'ended', outcome: 'error', error, stoppedFor: 'timeout', complete: true });
  });

  test('alone shows nothing of the calls', () => {
    expect(reportOf([STOP]).coverage.calls).not.toEqual([]);
  });

  test('is undone by a later run in the same log', () => {
    const job = log();
    const records = [job.init(), STOP, job.init(), job.reply(), job.result()];
    expect(reportOf(records).session).toMatchObject({ outcome: 'success', stoppedFor: undefined });
  });
});
