import { describe, expect, test } from 'vitest';
import { alertMessage } from '../../src/outputs/alert.ts';
import { Alerts } from '../../src/runtime/monitor/alerts.ts';
import { reportOf } from '../support/pipeline.js';
import { log, OTHER_SESSION, START, toolUse, transcript } from '../support/records.js';

const [SECOND, MINUTE] = [1000, 60_000];
/** crewtop comes just after each of these sessions has begun. */
const SINCE = START + 1;

const live = (records, status, since = SECOND, options) =>
  reportOf(records, { now: START + since, presence: { kind: 'live', status, since: START + since }, ...options });

/** The alerts for each report in turn, which come a second apart. */
function rung(...reports) {
  const alerts = new Alerts(SINCE);
  return reports.flatMap((report, index) =>
    alerts
      .alertsIn(report.state ? report : { state: 'ready', report }, index * SECOND)
      .map((alert) => `${alert.kind} ${alertMessage(alert)}`),
  );
}

const bash = (id, command) => toolUse(id, 'Bash', { command });

describe('a wait', () => {
  const t = transcript();
  const prompted = [t.prompt()];
  const first = [...prompted, t.call(bash('c1', 'git push --force'))];
  const second = [...first, t.answer('c1'), t.call(bash('c2', 'rm -r build'))];

  test('rings once with what is asked, and again for a prompt that follows it directly', () => {
    const reports = [live(prompted, 'working'), live(first, 'waiting', 2000), live(first, 'waiting', 2000)];
    expect(rung(...reports, live(second, 'waiting', 2000), live(second, 'waiting', 5000))).toEqual([
      'waiting shop: waiting for you: Bash git push --force',
      'waiting shop: waiting for you: Bash rm -r build',
    ]);
  });

  test('is held back until the call is on disk, but not for ever', () => {
    const [working, early] = [live(prompted, 'working'), live(prompted, 'waiting', 2000)];
    expect(rung(working, early, live(first, 'waiting', 2000))).toEqual([expect.stringContaining('git push')]);
    expect(rung(working, early, early)).toEqual([expect.stringMatching(/^waiting/)]);
  });

  test('is silent if it began before crewtop did, and rings if it began after', () => {
    expect(rung(live(first, 'waiting', 0), live(first, 'waiting', 0))).toEqual([]);
    expect(rung(live(first, 'waiting', 2000))).toHaveLength(1);
  });

  test('says nothing of the call under --redact', () => {
    expect(rung(live(first, 'waiting', 2000, { redact: true })).join()).toMatch(/^waiting (?!.*(push|shop))/);
  });
});

describe('the end of a turn', () => {
  const t = transcript();
  const prompted = [t.prompt()];
  const done = [...prompted, t.reply()];

  test('rings after more than a minute of work, with the last words', () => {
    const idle = live(done, 'idle', 4 * MINUTE);
    expect(rung(live(prompted, 'working'), idle, idle)).toEqual(['turn-finished shop: finished after 4m: Done.']);
  });

  test('is silent after less, and after a short command typed much later', () => {
    const later = [live(done, 'working', 10 * MINUTE), live(done, 'idle', 10 * MINUTE + SECOND)];
    expect(rung(live(prompted, 'working'), live(done, 'idle', MINUTE), ...later)).toEqual([]);
  });

  test('is silent where the person interrupted it', () => {
    const idle = live([...prompted, t.prompt('[Request interrupted by user]')], 'idle', 4 * MINUTE);
    expect(rung(live(prompted, 'working'), idle, idle)).toEqual([]);
  });
});

describe('trouble', () => {
  test('a loop rings once, at the fifth failure', () => {
    const t = transcript();
    const records = [t.prompt()];
    const reports = Array.from({ length: 7 }, (_, index) => {
      records.push(t.call(bash(`c${index}`, 'npm test')), t.answer(`c${index}`, 'Exit code 1', { isError: true }));
      return live(records, 'working');
    });
    expect(rung(...reports)).toEqual([expect.stringMatching(/^loop .*npm test failed 5 times/)]);
  });

  test('a limit rings once past 90%, however many sessions show it', () => {
    const at = (utilization, sessionId) => {
      const l = log({ sessionId });
      const unifiedWindows = { five_hour: { utilization, resetsAt: START / SECOND + 7201 } };
      return live(
        [l.init(), l.row('rate_limit_event', { rate_limit_info: { status: 'allowed', unifiedWindows } })],
        'working',
      );
    };
    expect(rung(at(0.5), at(0.5, OTHER_SESSION), at(0.9), at(0.92), at(0.95), at(0.95, OTHER_SESSION))).toEqual([
      'limit shop: 92% of the limit for 5 hours is used, and it resets in 2h00',
    ]);
  });

  test('a passed budget rings once, unless it was passed before crewtop came', () => {
    const t = transcript();
    const records = [t.prompt(), t.reply()];
    const over = live(records, 'working', SECOND, { budget: 0.01 });
    expect(rung(live(records, 'working'), over, over)).toEqual([expect.stringMatching(/^error .*budget/)]);
    expect(rung(over, over)).toEqual([]);
  });
});

describe('the end of a run', () => {
  test('rings once, with the cost', () => {
    const t = transcript();
    const records = [t.prompt(), t.reply({ tokens: [100_000, 0] })];
    expect(rung(live(records.slice(0, 1), 'working'), reportOf(records), reportOf(records))).toEqual([
      'ended shop: ended, ≈$0.30',
    ]);
  });

  test('rings as its error where it failed', () => {
    const l = log();
    const records = [l.init(), l.reply(), l.result({ is_error: true, result: 'Out of credit' })];
    expect(rung(live(records.slice(0, 2), 'working'), reportOf(records))).toEqual([
      expect.stringMatching(/^error .*Out of credit/),
    ]);
  });

  test('rings for a job that was waited for and came all at once', () => {
    expect(rung({ state: 'waiting' }, reportOf([log().result()], { now: START }))).toEqual([
      expect.stringContaining('ended'),
    ]);
  });
});
