import { expect, test } from 'vitest';
import { activityOf } from '../../src/analysis/report/activity.ts';
import { latestActivityOf } from '../../src/analysis/report/latest-activity.ts';
import { reportOf } from '../support/pipeline.js';
import { launch, toolUse, transcript } from '../support/records.js';

const HOUR = 3_600_000;

test.each([5, 400])('after the clock steps back, the newest of %i calls still end the activity', (count) => {
  const t = transcript();
  const [early, late] = [t.subagent('early'), t.subagent('late')];
  const read = (thread, name) => [thread.call(toolUse(name, 'Read', { file_path: name })), thread.answer(name)];
  const many = (thread, name) => Array.from({ length: count }, (_, index) => read(thread, name + index)).flat();
  const back = (records) =>
    records.map((record) => ({ ...record, timestamp: new Date(Date.parse(record.timestamp) - HOUR).toISOString() }));

  const main = [t.prompt(), ...many(t, 'old'), t.call(launch('c1', 'helper')), t.launched('c1', 'early')];
  const agents = { early: many(early, 'older') };
  main.push(t.reply(), ...back([t.prompt('Again'), t.call(launch('c2', 'helper')), t.launched('c2', 'late')]));
  agents.late = back(read(late, 'new'));
  main.push(...back(read(t, 'newest')));

  const report = reportOf(main, { agents });
  const ending = (entries) => entries.slice(-4).map(({ text }) => text);
  expect(ending(activityOf(report))).toEqual(['Again', expect.stringContaining('c2'), 'new', 'newest']);
  expect(ending(latestActivityOf(report))).toEqual(ending(activityOf(report)));
});
