// The contract's fields: more may come, and none may go.
import { expect, test } from 'vitest';
import { agentTree } from '../../src/analysis/report/tree.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { reportText } from '../../src/outputs/text.ts';
import { markedReport } from '../support/marked-run.js';
import { jsonOf, reportOf } from '../support/pipeline.js';
import { transcript } from '../support/records.js';

const FIELDS = {
  session: 'id title cwd clientVersion status waitingFor permissionMode outcome error startedAt updatedAt damagedLines',
  main: 'model requestedModel basis contextTokens contextWindow',
  advisor: 'total fromMain fromSubagents basis consultations',
  subagents: 'id parentId type description model modelSource status costUsd consultations',
  cost: 'totalUsd reportedUsd runUsd basis byRole byModel',
  worktrees: 'name path branch agentId unseenFiles unseenCommits',
  denials: 'agentId at tool input cause',
  findings: 'code severity message evidence fix agentId at',
};

const printed = (json) => JSON.parse(JSON.stringify(json));
const expectFields = (value, fields) => expect(Object.keys(value)).toEqual(expect.arrayContaining(fields.split(' ')));

test.each(Object.entries(FIELDS))('%s has all its fields', (name, fields) => {
  const parts = [printed(reportJson(markedReport('x')))[name]].flat();
  expect(parts).not.toEqual([]);
  for (const part of parts) expectFields(part, fields);
});

test('a consultation has all its fields', () => {
  expectFields(printed(jsonOf([transcript().consult()])).advisor.consultations[0], 'agentId model costUsd at outcome');
});

test('what is not known is null, and never left out', () => {
  const nulls = (fields) => Object.fromEntries(fields.split(' ').map((field) => [field, null]));
  expect(printed(jsonOf(''))).toMatchObject({
    schemaVersion: 1,
    session: nulls('id title cwd clientVersion waitingFor permissionMode outcome error startedAt updatedAt'),
    main: nulls(FIELDS.main),
    cost: { reportedUsd: null, byRole: { main: 0, advisor: 0, subagents: 0, other: 0 } },
  });
});

test('findings come the most severe first', () => {
  const severities = reportJson(markedReport('x')).findings.map(({ severity }) => severity);
  expect(severities.join(' ')).toMatch(/^(error )+(warning )+(info ?)+$/);
});

test('the text says what the total rests on, and that it is at list price', () => {
  const t = transcript();
  const text = reportText(reportOf([t.reply(), t.reply({ model: 'acme-large' })])).join('\n');
  expect(text).toMatch(/≥\$0\.04 at list price.*no price for acme-large/);
});

test('the tree puts children under their parents, running families first on request, and survives a loop', () => {
  const agent = (id, parentId, status = 'completed') => ({ id, parentId, status });
  const drawn = (...args) => agentTree(...args).map(({ agent, depth }) => '-'.repeat(depth) + agent.id);
  const agents = [agent('a', null), agent('b', null), agent('c', 'gone'), agent('d', 'b', 'running')];
  expect(drawn(agents)).toEqual(['a', 'b', '-d', 'c']);
  expect(drawn(agents, true)).toEqual(['b', '-d', 'c', 'a']);
  expect(drawn([agent('a', 'b'), agent('b', 'a')])).toEqual(['a', '-b']);
});
