import { describe, expect, test } from 'vitest';
import { deadRules } from '../../src/client/rules/dead-rules.ts';
import { shadowedRules } from '../../src/client/rules/shadowed-rules.ts';
import { raisedInProject, workspaceOf } from '../support/pipeline.js';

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
  ['deny', 'Bash(make )', /spaces/, 'Bash(make)'],
  ['ask', 'Agent(reviewer)', /only a bare/, undefined],
  ['deny', 'Read(../keys/**)', /cannot go up/, undefined],
  ['allow', 'Edit(web/.npmrc)', /protected path/, undefined],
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

describe('a rule is shadowed', () => {
  const shadowedIn = (setup) => [...shadowedRules(workspaceOf(setup)).keys()].map(({ text }) => text);

  test.each([
    ['Bash(git push)', { deny: ['Bash'] }, true],
    ['Bash(git push:*)', { ask: ['Bash(git *)'] }, true],
    ['mcp__docs__search', { deny: ['mcp__*'] }, true],
    ['mcp__docs', { deny: ['mcp__docs__*'] }, true],
    ['Edit(src/gen/**)', { ask: ['Edit(src/**)'] }, true],
    ['Read(/keys/*.pem)', { deny: ['Read(*.pem)'] }, true],
    ['WebFetch(domain:a.b.test)', { deny: ['WebFetch(domain:*.b.test)'] }, true],
    ['Bash(git *)', { deny: ['Bash(git push *)'] }, false],
    ['Bash(gitk)', { deny: ['Bash(git *)'] }, false],
    ['Bash(git push)', { ask: ['Bash(run_in_background:true)'] }, false],
    ['Bash(ls)', { deny: ['Bash(command:*ls)'] }, false],
    ['mcp__docs', { deny: ['mcp__docs__search'] }, false],
    ['Edit(*.md)', { deny: ['Edit(/*.md)'] }, false],
    ['Edit(src/**)', { deny: ['Edit(src/*.ts)', 'Edit'] }, false],
    ['Read(.env.example)', { deny: ['Read(.env*)', 'Read(!.env.example)'] }, false],
  ])('in allow, %s under %j: %s', (text, others, isShadowed) => {
    const setup = { project: { permissions: { allow: [text] } }, user: { permissions: others } };
    expect(shadowedIn(setup)).toEqual(isShadowed ? [text] : []);
    expect(raisedInProject('rule-ineffective', setup).some(({ message }) => /comes first/.test(message))).toBe(
      isShadowed,
    );
  });

  test('not by its pattern, where that is too long to compare in time', () => {
    const rule = `Read(${'**/a/'.repeat(50_000)})`;
    expect(shadowedIn({ project: { permissions: { allow: [rule], deny: [rule] } } })).toEqual([]);
  });

  test('in ask, by a deny rule', () => {
    expect(shadowedIn({ project: { permissions: { ask: ['Bash(git push)'], deny: ['Bash(git *)'] } } })).toEqual([
      'Bash(git push)',
    ]);
  });
});

test.each([
  ...['Bash', 'Bash(python *)', 'Bash(python3:*)', 'Bash(node -e *)', 'Bash(/bin/bash -c *)', 'Bash(npx *)'].map(
    (rule) => [rule, 1],
  ),
  ...['Bash(uv run *)', 'Bash(* --version)', 'Bash(sh)', 'Bash(python3 -c ":*)'].map((rule) => [rule, 1]),
  ...['Bash(python -m pytest *)', 'Bash(node build.js)', 'Bash(npx tsc *)', 'Bash(shellcheck *)'].map((rule) => [
    rule,
    0,
  ]),
  ...['uv run python:*', 'PYTHONPATH=/a .venv/bin/python *', 'sudo bash -c *', 'npx -y tsx *', 'timeout 60 *'].map(
    (content) => [`Bash(${content})`, 1],
  ),
  ...['uv run pytest *', 'CI=1 npm test *', 'npx tsx a.ts *', 'command -v:*', 'bash -n *'].map((content) => [
    `Bash(${content})`,
    0,
  ]),
  ...['Bash(node --version *)', 'Bash(npm run *)', 'Bash(git *)', 'Read'].map((rule) => [rule, 0]),
])('%s raises %i rule-too-wide', (rule, count) => {
  expect(raisedInProject('rule-too-wide', { user: { permissions: { allow: [rule] } } })).toHaveLength(count);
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
