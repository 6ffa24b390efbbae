import { describe, expect, test } from 'vitest';
import { clipboard, notification } from '../../src/ui/escapes.ts';
import { reportOf } from '../support/pipeline.js';
import { log, START, transcript } from '../support/records.js';
import { busyRun, failedRun } from './runs.js';
import { stage } from './stage.js';

const live = (status, options) =>
  busyRun({ presence: { kind: 'live', status, waitingFor: 'input needed' }, ...options });

function rung(first, ...later) {
  const heard = [];
  const staged = stage(first, { alert: (text) => heard.push(text) });
  for (const next of later) staged.show(next);
  return heard;
}

describe('an alert', () => {
  test('rings once for each wait', () => {
    const [working, waiting] = [live('working'), live('waiting')];
    expect(rung(working, waiting, waiting, working, waiting)).toEqual(
      Array(2).fill('shop: waiting for you: input needed'),
    );
  });

  test('rings once when the budget is passed', () => {
    const over = live('working', { budget: 0.1 });
    expect(rung(live('working'), over, over)).toEqual([expect.stringContaining('budget')]);
  });

  test('rings once at the end, with the cost', () => {
    const t = transcript();
    const records = [t.prompt(), t.reply({ tokens: [100_000, 0] })];
    const ended = reportOf(records);
    expect(rung(reportOf(records.slice(0, 1)), ended, ended)).toEqual(['shop: ended, ≈$0.30']);
  });

  test('rings for the error of a failed run, and not again for its end', () => {
    const job = log();
    const records = [job.init(), job.reply(), job.result({ is_error: true, result: 'Out of credit' })];
    expect(rung(reportOf(records.slice(0, 2)), reportOf(records))).toEqual([expect.stringContaining('Out of credit')]);
  });

  test('is silent about what was already so', () => {
    expect(rung(failedRun(), failedRun())).toEqual([]);
    expect(rung(live('waiting'), live('waiting'))).toEqual([]);
  });

  test('rings for a job that was waited for and came all at once', () => {
    const waiting = { state: 'waiting', headline: '', notes: [] };
    expect(rung(waiting, reportOf([log().result()], { now: START }))).toEqual([expect.stringContaining('ended')]);
  });
});

describe('escapes', () => {
  test('a notification is a bell and OSC 9, and its text cannot end it early', () => {
    expect(notification('a\u0007b;c\u001b\\', {})).toBe('\u0007\u001b]9;crewtop: a b,c \\\u0007');
  });

  test('terminals that speak OSC 777 get that', () => {
    expect(notification('hi', { TERM: 'foot' })).toBe('\u0007\u001b]777;notify;crewtop;hi\u0007');
  });

  test('inside tmux it is wrapped to pass through, and the bell is not', () => {
    expect(notification('hi', { TMUX: '1' })).toBe('\u0007\u001bPtmux;\u001b\u001b]9;crewtop: hi\u0007\u001b\\');
  });

  test('the clipboard gets base64', () => {
    expect(clipboard('añ', {})).toBe('\u001b]52;c;YcOx\u0007');
  });
});
