// Whole frames, kept as text in frames/. After a change of layout, `npm test -- -u` writes them again: read the diff.
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { busyRun, failedRun, longDay, quietRun } from './runs.js';
import { listOf, playing, someSessions, stage } from './stage.js';

const NARROW = [50, 40];
const WIDE = [120, 40];
const caption = 'Pane 2: the advisor has taken most of the bill, and some of it from inside a subagent.';

const VIEWS = {
  overview: () => stage(busyRun()),
  'overview-quiet': () => stage(quietRun()),
  'overview-waiting': () =>
    stage(busyRun({ presence: { kind: 'live', status: 'waiting', waitingFor: 'permission prompt' } })),
  'overview-failed': () => stage(failedRun()),
  'overview-crowded': () => stage(longDay()).press('3', 'j'),
  'overview-demo': () => stage(busyRun(), { playback: playing({ caption: { now: caption, longest: caption } }) }),
  'details-main': () => stage(busyRun()).press('enter'),
  'details-cost': () => stage(busyRun()).press('2', 'enter'),
  'details-subagent': () => stage(busyRun()).press('3', 'enter'),
  'details-parent': () => stage(busyRun()).press('3', 'j', 'enter'),
  'details-advice': () => stage(busyRun()).press('4', 'enter'),
  'details-worktree': () => stage(busyRun()).press('5', 'enter'),
  'details-warning': () => stage(busyRun()).press('6', 'enter'),
  timeline: () => stage(busyRun()).press('t'),
  'timeline-day': () => stage(longDay()).press('t', 'pagedown', 'pagedown'),
  sessions: () => stage(quietRun(), { listSessions: () => listOf(someSessions()) }).press('s'),
  help: () => stage(quietRun()).press('?'),
  waiting: () => stage({ state: 'waiting', headline: 'Waiting for job.jsonl', notes: ['It does not exist yet.'] }),
  loading: () => stage({ state: 'loading', name: 'job.jsonl', progress: 0.4 }),
  unreadable: () => stage({ state: 'failed', message: 'cannot read job.jsonl: permission denied', fatal: false }),
};

const matches = (frame, name) => expect(stripVTControlCharacters(frame)).toMatchFileSnapshot(`frames/${name}.txt`);

describe.each(Object.keys(VIEWS))('%s', (name) => {
  test('narrow and wide', () => {
    const { frame } = VIEWS[name]();
    return matches(`${frame(NARROW)}\n${frame(WIDE)}`, name);
  });
});

test('the overview from one line to a whole screen', () => {
  const { frame } = stage(busyRun());
  const sizes = [
    [70, 1],
    [40, 10],
    [120, 12],
    [160, 12],
    [80, 24],
    [200, 32],
  ];
  return matches(sizes.map((size) => `${size.join('×')}\n${frame(size)}`).join('\n'), 'overview-sizes');
});
