// A default reply costs $0.045.
import { describe, expect, test } from 'vitest';
import { jsonOf } from '../support/pipeline.js';
import { launch, OPUS, OTHER_SESSION, SESSION, SONNET, START, toolUse, transcript, usage } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const usd = (amount) => expect.closeTo(amount, 9);
const HOUR = 3_600_000;
const THIRD_SESSION = '3d3d3000-0000-4000-8000-000000000003';

const turnOf = (t, callId) => [t.prompt(), t.call(toolUse(callId, 'Read')), t.answer(callId), t.reply()];

/** Copies of `rows` under another id, and then a turn of its own that costs $0.09. */
function forkOf(rows, sessionId, { hours = 1, mark } = {}) {
  const copies = rows.filter(({ uuid }) => uuid).map((row) => ({ ...row, sessionId, ...mark }));
  const [prompt, ...rest] = turnOf(transcript({ sessionId, start: START + hours * HOUR }), `in ${sessionId}`);
  return [...copies, { ...prompt, parentUuid: copies.at(-1).uuid }, ...rest];
}

const leafOf = (rows) => ({ type: 'last-prompt', leafUuid: rows.at(-1).uuid, sessionId: rows.at(-1).sessionId });
const parentRows = () => turnOf(transcript({ sessionId: OTHER_SESSION }), 'c1');

describe('a fork that shows its copies by itself', () => {
  const forkedFrom = { sessionId: OTHER_SESSION };
  const queued = (operation) => ({
    type: 'queue-operation',
    operation,
    sessionId: SESSION,
    timestamp: new Date(START + HOUR).toISOString(),
  });
  const branch = forkOf(parentRows(), SESSION, { mark: { forkedFrom } });

  test.each([
    ['with forkedFrom', branch],
    ['with forkedFrom, and again without', [...branch.slice(0, 4), ...forkOf(parentRows(), SESSION)]],
    ['below a later prompt', [queued('enqueue'), queued('dequeue'), ...forkOf(parentRows(), SESSION)]],
  ])('has only its own cost and calls, %s', (_, rows) => {
    expect(jsonOf(rows)).toMatchObject({ cost: { runUsd: usd(0.09), basis: 'computed' }, work: { calls: 1 } });
  });

  test('has the context that it copied, until it replies', () => {
    expect(jsonOf(branch.slice(0, 4))).toMatchObject({
      cost: { runUsd: 0 },
      main: { model: SONNET, contextTokens: 10_000 },
    });
  });

  test('is not a session whose second prompt was queued before its first was written', () => {
    expect(jsonOf([queued('enqueue'), ...turnOf(transcript(), 'c1')]).cost.runUsd).toEqual(usd(0.09));
  });
});

describe('forks without marks', () => {
  async function costsOf(...sessions) {
    const home = scratch();
    const paths = sessions.map((rows) => home.write(home.transcriptPath().replace(SESSION, rows[0].sessionId), rows));
    const { runs } = await home.json(['compare', ...paths]);
    return runs.map(({ cost }) => Number(cost.runUsd.toFixed(6)));
  }
  const parent = parentRows();
  const resumed = turnOf(transcript({ sessionId: OTHER_SESSION, start: START + 5 * HOUR }), 'c2').map((row) => ({
    ...row,
    uuid: `later ${row.uuid}`,
    parentUuid: row.parentUuid ? `later ${row.parentUuid}` : parent.at(-1).uuid,
    message: { ...row.message, id: `later ${row.uuid}` },
  }));
  const fork = forkOf(parent, SESSION);

  test('leave the copies to a parent that was resumed later, and to a parent that is a fork', async () => {
    const costs = await costsOf(
      [...parent, leafOf(parent), ...resumed],
      [...fork, leafOf(fork)],
      forkOf(fork, THIRD_SESSION, { hours: 2 }),
    );
    expect(costs).toEqual([0.18, 0.09, 0.09]);
  });

  test('count the copies once where the parent is gone', async () => {
    expect(await costsOf(fork, forkOf(parent, THIRD_SESSION, { hours: 2 }))).toEqual([0.18, 0.09]);
  });

  test('are known by sessionKind in the background', async () => {
    expect(await costsOf([...parent, ...resumed], forkOf(parent, SESSION, { mark: { sessionKind: 'bg' } }))).toEqual([
      0.18, 0.09,
    ]);
  });

  test("may begin at the parent's compaction", async () => {
    const t = transcript({ sessionId: OTHER_SESSION });
    const rows = [...turnOf(t, 'c1'), t.system('compact_boundary', { parentUuid: null }), ...turnOf(t, 'c2')];
    expect(await costsOf(rows, forkOf(rows.slice(4), SESSION))).toEqual([0.18, 0.09]);
  });
});

describe('a rewind', () => {
  const saying = (t, text, size) => t.reply({ content: [{ type: 'text', text }], tokens: [size, 10] });
  function rewound(pickParent, after = () => []) {
    const t = transcript();
    const rows = [t.prompt(), saying(t, 'First.', 1000), t.prompt(), saying(t, 'Second.', 5000)];
    rows.push(t.prompt('Again.', { parentUuid: pickParent(rows) }));
    const { main, session, cost } = jsonOf([...rows, ...after(t, rows)]);
    expect(cost.totalUsd).toBeGreaterThan(0.018);
    return [main.contextTokens, session.lastWords];
  }

  test('takes the context and the last words back', () => {
    expect(rewound((rows) => rows[1].uuid)).toEqual([1000, 'First.']);
    expect(rewound(() => null)).toEqual([null, null]);
  });

  test('may be undone by going on from the abandoned branch', () => {
    const back = (t, rows) => [t.prompt('No.', { parentUuid: rows[3].uuid })];
    expect(rewound((rows) => rows[1].uuid, back)).toEqual([5000, 'Second.']);
  });

  test('is not a prompt written after its own reply', () => {
    const t = transcript();
    const [prompt, reply] = [t.prompt(), saying(t, 'First.', 1000)];
    expect(jsonOf([reply, prompt]).session.lastWords).toBe('First.');
  });
});

describe('progress rows', () => {
  const t = transcript({ version: '2.1.50' });
  const own = t.subagent('a1').call(toolUse('c2', 'Read'), { model: OPUS, tokens: [10_000, 1] });
  const progress = () =>
    t.row('progress', { parentToolUseID: 'c1', data: { type: 'agent_progress', agentId: 'a1', message: own } });
  const main = [t.prompt(), t.call(launch('c1', 'Explore')), progress(), progress()];

  test('stand in for a missing file, as a floor', () => {
    expect(jsonOf(main)).toMatchObject({
      cost: { basis: 'floor', byRole: { subagents: usd(0.050025) } },
      subagents: [{ id: 'a1', model: OPUS, costUsd: usd(0.050025), costIsFloor: true }],
    });
  });

  test('add nothing to the file', () => {
    const final = { ...own, message: { ...own.message, usage: usage(10_000, 1000) } };
    expect(jsonOf(main, { agents: { a1: [final] } }).cost.byRole.subagents).toEqual(usd(0.075));
  });
});
