import { expect, test } from 'vitest';
import { jsonOf } from '../support/pipeline.js';
import { launch, log, START, toolUse, transcript } from '../support/records.js';

const MINUTE = 60_000;
const midTurn = (t) => [t.prompt(), t.call(toolUse('c1', 'Bash'))];
const finished = (t) => [t.prompt(), t.reply()];
const delegated = (t) => [t.prompt(), t.call(launch('c1', 'x')), t.launched('c1', 'a1'), t.reply()];
const live = (status) => ({ presence: { kind: 'live', status } });

test.each([
  ['a finished turn', finished, {}, 'ended', 'success'],
  ['a finished turn whose client is busy', finished, live('working'), 'working', 'success'],
  ['a finished turn whose client gives no status', finished, live(), 'idle', 'success'],
  ['a turn under way whose client gives no status', midTurn, live(), 'working', null],
  ['no turn yet, from a client that gives no status', (t) => [t.command('clear')], live(), 'idle', null],
  ['a turn quiet for 29 minutes', midTurn, { now: START + 29 * MINUTE }, 'working', null],
  ['a turn quiet for 31 minutes', midTurn, { now: START + 31 * MINUTE }, 'lost', null],
  ['a turn quiet for a day whose client waits', midTurn, { ...live('waiting'), now: START + 864e5 }, 'waiting', null],
  ['a turn whose client has died', midTurn, { presence: { kind: 'gone' } }, 'lost', null],
  ['a turn cut short by the closing total', (t) => [...midTurn(t), t.costState(1)], {}, 'ended', null],
  ['a resumed session', (t) => [...finished(t), t.costState(1), t.prompt()], {}, 'working', null],
  ['a finished turn whose subagent still runs', delegated, {}, 'working', 'success'],
  ['an interrupted turn', (t) => [...midTurn(t), t.prompt('[Request interrupted by user]')], {}, 'ended', null],
  ['a turn that ends in an API error', (t) => [t.prompt(), t.apiError('API Error: 500')], {}, 'ended', 'error'],
  ['a turn after a failed one', (t) => [t.apiError('API Error: 500'), ...finished(t)], {}, 'ended', 'success'],
])('%s', (_, build, surroundings, status, outcome) => {
  expect(jsonOf(build(transcript()), surroundings).session).toMatchObject({ status, outcome });
});

test("a log's turn is over only at its result, and goes on with the next", () => {
  const job = log();
  const records = [job.init(), job.reply(), job.result(), job.init()];
  const statuses = [2, 3, 4].map((count) => jsonOf(records.slice(0, count)).session.status);
  expect(statuses).toEqual(['working', 'ended', 'working']);
});

test("a result's error is in the client's words, even under the subtype success", () => {
  const errorOf = (fields) => jsonOf([log().result({ is_error: true, ...fields })]).session.error;
  expect(errorOf({ result: 'API Error: 401' })).toBe('API Error: 401');
  expect(errorOf({ subtype: 'error_max_turns', errors: ['Out of turns'] })).toBe('Out of turns');
});

test("the person's title beats the client's, and the last permission mode stands", () => {
  const t = transcript();
  const { session } = jsonOf([
    t.prompt('Go', { permissionMode: 'plan' }),
    t.row('custom-title', { customTitle: 'Mine' }),
    t.title('Theirs'),
    t.row('permission-mode', { permissionMode: 'acceptEdits' }),
  ]);
  expect(session).toMatchObject({
    title: 'Mine',
    permissionMode: 'acceptEdits',
    startedAt: '2026-12-01T10:00:00.000Z',
  });
});
