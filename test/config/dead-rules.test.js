import { describe, expect, test } from 'vitest';
import { deadRules } from '../../src/client/rules/dead-rules.ts';
import { workspaceOf } from '../support/pipeline.js';

const deadIn = (permissions, setup, version) => deadRules(workspaceOf({ project: { permissions }, ...setup }), version);

test.each([
  ['allow', 'Agent(model:haiku)', /only in deny and ask/, undefined],
  ['deny', 'Bash(command:rm *)', /main field/, 'Bash(rm *)'],
  ['deny', 'Write(file_path:.env)', /main field/, 'Edit(.env)'],
  ['deny', 'Agent(model:opus,isolation:worktree)', /one parameter/, 'Agent(model:opus)'],
  ['deny', 'Agent(model:claude-opus-5-5)', /names only/, 'Agent(model:opus)'],
  ['allow', 'mcp__docs__search(anything)', /MCP/, 'mcp__docs__search'],
  ['allow', '*', /cannot have/, undefined],
  ['allow', 'mcp__*', /cannot have/, undefined],
  ['deny', 'Write(secrets/**)', /Edit rules only/, 'Edit(secrets/**)'],
  ['deny', 'Glob(secrets/**)', /Read rules only/, 'Read(secrets/**)'],
  ['allow', 'Bash(git:* push)', /only at the end/, 'Bash(git * push)'],
  ['deny', 'Read(/Users/dev/.ssh/**)', /needs two/, 'Read(//Users/dev/.ssh/**)'],
  ['deny', 'Shell', /no tool of that name/, undefined],
  ['allow', 'bash(ls)', /case-sensitive/, 'Bash(ls)'],
  ['allow', 'Edit(.git/**)', /protected path/, undefined],
  ['allow', 'WebFetch(https://example.com/docs)', /domain:/, 'WebFetch(domain:example.com)'],
  ...['https://a.test', 'a.test:443', 'a.test:*', 'a.test/', 'a.test/private/*'].map((address) => [
    'deny',
    `WebFetch(domain:${address})`,
    /only the host/,
    'WebFetch(domain:a.test)',
  ]),
  ['deny', 'Read(keys/*.{pem,key})', /braces/, ['Read(keys/*.pem)', 'Read(keys/*.key)']],
  ['deny', 'write({a,b}.env:*)', /case-sensitive/, ['Edit(a.env*)', 'Edit(b.env*)']],
  ['deny', `Read(${'{a,b}'.repeat(40)})`, /braces/, undefined],
  ['deny', 'Read(.env:*)', /not paths/, 'Read(.env*)'],
  ['deny', 'Read($HOME/.ssh/**)', /variables/, 'Read(~/.ssh/**)'],
  ['deny', 'Read($KEYS/**)', /variables/, undefined],
  ['deny', 'Bash(git * status:*)', /no wildcard/, 'Bash(git * status*)'],
  ['allow', 'Write(.git/**)', /Edit rules only/, undefined],
  ['allow', 'Bash(npm test', /not of the form/, 'Bash(npm test)'],
  ['allow', 'Bash (npm test)', /not of the form/, 'Bash(npm test)'],
])('%s %s is dead', (list, text, why, instead) => {
  const [dead, ...others] = deadIn({ [list]: [text] });
  expect([dead.why, dead.instead, others]).toEqual([expect.stringMatching(why), instead && [instead].flat(), []]);
  if (instead) expect(deadIn({ [list]: [instead].flat() })).toEqual([]);
});

test.each([
  ['allow', 'Bash'],
  ['allow', 'Bash(git diff:*)'],
  ['allow', 'Bash(timeout:*)'],
  ['allow', 'Bash(npm run test:* --watch)'],
  ['allow', 'Bash(echo $(date))'],
  ['allow', 'Agent(plugin:reviewer)'],
  ['allow', 'mcp__docs__*'],
  ['allow', 'Write'],
  ['allow', 'Edit(.github/**)'],
  ['allow', 'Edit(.claude/worktrees/**)'],
  ['allow', 'Read(/src/**)'],
  ['allow', 'ToolOfTomorrow'],
  ['deny', 'Edit(.git/**)'],
  ['deny', 'Task(model:opus)'],
  ['deny', 'Agent(model:*)'],
  ['deny', 'mcp__*'],
  ['deny', 'MultiEdit'],
  ['deny', 'ListPeers'],
  ['deny', 'WebFetch(domain:[::1])'],
  ['deny', 'WebFetch(domain:a.test.)'],
  ['deny', 'Read(routes/$id/{{name}}.tsx)'],
  ['ask', 'Bash(run_in_background:true)'],
])('%s %s is alive', (list, text) => {
  expect(deadIn({ [list]: [text] })).toEqual([]);
});

describe('an allow rule', () => {
  test.each([
    ['Bash(git push)', { deny: ['Bash'] }, 1],
    ['Bash(git push:*)', { ask: ['Bash(git *)'] }, 1],
    ['mcp__docs__search', { deny: ['mcp__*'] }, 1],
    ['Bash(git *)', { deny: ['Bash(git push *)'] }, 0],
    ['Bash(gitk)', { deny: ['Bash(git *)'] }, 0],
    ['Bash(git push)', { ask: ['Bash(run_in_background:true)'] }, 0],
    ['Read(.env.example)', { deny: ['Read(*)', 'Read(!.env.example)'] }, 0],
  ])('%s under %j gives %i dead', (text, others, count) => {
    expect(deadIn({ allow: [text], ...others })).toHaveLength(count);
  });

  test('is covered from any file, but not by a rule that is dead itself', () => {
    const under = (rule) => deadIn({ allow: ['Bash(ls)'] }, { user: { permissions: { deny: [rule] } } });
    expect(under('Bash')).toMatchObject([{ rule: { text: 'Bash(ls)' } }]);
    expect(under('Bash(command:*ls)')).toMatchObject([{ rule: { list: 'deny' } }]);
  });
});

test('a path under a folder that the project has is meant as relative', () => {
  expect(deadIn({ deny: ['Read(/tmp/**)'] }, { anchoredNames: { start: ['tmp'], home: [], config: [] } })).toEqual([]);
});

test('a parameter rule is dead on a client from before there were any', () => {
  const count = (version) => deadIn({ deny: ['Agent(model:opus)'] }, {}, version).length;
  expect(['2.1.177', '2.1.178'].map(count)).toEqual([1, 0]);
});

test('a rule written twice is told of once, and one that managed settings shut out is not', () => {
  expect(deadIn({ allow: ['bash', 'bash'] })).toHaveLength(1);
  expect(deadIn({ allow: ['bash'] }, { managed: { allowManagedPermissionRulesOnly: true } })).toEqual([]);
});
