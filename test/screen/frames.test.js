// Whole frames, kept as text in frames/. After a change of layout, `npm test -- -u` writes them again: read the diff.
import { expect, test } from 'vitest';
import { busyRun, dubiousRun, everydayRun, failedRun, longDay, quietRun, restingRun } from './runs.js';
import { playing, stage } from './stage.js';

const NARROW_AND_WIDE = ['50×40', '120×40'];
const USUAL_SIZES = ['50×40', '80×24', '120×40', '160×12'];
const EVERY_SIZE = ['70×1', '40×10', '50×40', '80×24', '120×12', '120×40', '160×12', '200×50'];
const caption = 'Pane 2: the advisor has taken most of the bill, and some of it from inside a subagent.';
const WAITING = { kind: 'live', status: 'waiting', waitingFor: 'permission prompt' };

const FRAMES = {
  overview: { run: busyRun, sizes: EVERY_SIZE },
  'overview-everyday': { run: everydayRun, sizes: EVERY_SIZE },
  'overview-resting': { run: restingRun, sizes: ['50×40', '80×24'] },
  'overview-result': { run: dubiousRun, sizes: USUAL_SIZES },
  'preview-result': { run: dubiousRun, keys: ['9', 'j'], sizes: USUAL_SIZES },
  'preview-subagent': { run: busyRun, keys: ['3', 'j'] },
  turns: { run: dubiousRun, keys: ['T'], sizes: USUAL_SIZES },
  'details-context': { run: everydayRun, keys: ['enter'] },
  'details-tools': { run: everydayRun, keys: ['7', 'd'], sizes: ['80×24'] },
  'details-work': { run: everydayRun, keys: ['8', 'enter'], sizes: ['80×24'] },
  'overview-quiet': { run: quietRun },
  'overview-waiting': { run: () => busyRun({ presence: WAITING }) },
  'overview-failed': { run: failedRun },
  'overview-crowded': { run: longDay },
  'overview-demo': { run: busyRun, playback: playing({ caption: { now: caption, longest: caption } }) },
  'details-main': { run: busyRun, keys: ['enter'] },
  'details-cost': { run: busyRun, keys: ['2', 'enter'] },
  'details-subagent': { run: busyRun, keys: ['3', 'enter'] },
  'details-parent': { run: busyRun, keys: ['3', 'j', 'enter'] },
  'details-advice': { run: busyRun, keys: ['4', 'enter'] },
  'details-worktree': { run: busyRun, keys: ['5', 'enter'] },
  'details-warning': { run: busyRun, keys: ['6', 'enter'] },
  timeline: { run: busyRun, keys: ['t'] },
  'timeline-day': { run: longDay, keys: ['t', 'pagedown', 'pagedown'] },
  help: { run: quietRun, keys: ['?'] },
  waiting: { run: () => ({ state: 'waiting', awaited: { kind: 'file', name: 'job.jsonl' } }) },
  loading: { run: () => ({ state: 'loading', name: 'job.jsonl', progress: 0.4 }) },
  unreadable: { run: () => ({ state: 'failed', message: 'cannot read job.jsonl: permission denied', fatal: false }) },
};

test.each(Object.keys(FRAMES))('%s', async (name) => {
  const { run, keys = [], sizes = NARROW_AND_WIDE, ...options } = FRAMES[name];
  const staged = await stage(run(), options);
  await staged.press(...keys);
  const frames = [];
  for (const size of sizes) {
    await staged.resize(size.split('×').map(Number));
    frames.push(`${size}\n${staged.text()}\n`);
  }
  await expect(frames.join('\n')).toMatchFileSnapshot(`frames/${name}.txt`);
});
