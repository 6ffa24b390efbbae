import { expect, test } from 'vitest';
import { alertMessage } from '../../src/outputs/alert.ts';
import { Alerts } from '../../src/runtime/monitor/alerts.ts';
import { reportOf } from '../support/pipeline.js';
import { log, START } from '../support/records.js';
import { leaksIn, SECRETS } from '../support/secrets.js';

test.each([
  ['after', START + 1500, ['run-failed']],
  ['before', START + 60_000, []],
])('a job that is first seen when it has failed, %s crewtop came', (_, since, codes) => {
  const job = log();
  const report = reportOf([job.init(), job.reply(), job.reply(), job.result({ is_error: true })]);
  expect(new Alerts(since).alertsIn({ state: 'ready', report }).map(({ code }) => code)).toEqual(codes);
});

test("a notification holds no secret, though its text is no conversation's", () => {
  const messages = SECRETS.map(({ text }) => alertMessage({ kind: 'error', text: `cannot start ${text}` }));
  expect(leaksIn(messages.join('\n'))).toEqual([]);
});
