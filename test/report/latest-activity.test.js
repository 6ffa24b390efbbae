import { expect, test } from 'vitest';
import { activityOf } from '../../src/analysis/report/activity.ts';
import { latestActivityOf } from '../../src/analysis/report/latest-activity.ts';
import { reportOf } from '../support/pipeline.js';
import { launch, toolUse, transcript } from '../support/records.js';

test('the latest activity is the end of all of it, with a long run of repeats counted whole', () => {
  const t = transcript();
  const helper = t.subagent('a1');
  const step = (thread, id, path) => [thread.call(toolUse(id, 'Read', { file_path: path })), thread.answer(id)];
  const [main, own] = [[t.prompt(), t.call(launch('c1', 'helper')), t.launched('c1', 'a1')], []];
  for (let index = 0; index < 2400; index++) {
    main.push(...step(t, `m${index}`, `${index}.py`));
    own.push(...step(helper, `s${index}`, 'same.py'));
  }
  const report = reportOf(main, { agents: { a1: own } });
  expect(latestActivityOf(report)).toEqual(activityOf(report).slice(-100));
  expect(latestActivityOf(report).at(-1).times).toBe(2400);
});
