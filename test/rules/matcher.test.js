import fc from 'fast-check';
import ignore from 'ignore';
import { describe, expect, test } from 'vitest';
import { explainCall } from '../../src/analysis/permissions/explanation.ts';
import { permissionPolicyOf } from '../../src/client/rules/policy.ts';
import { ruleFinder } from '../../src/client/rules/rule-index.ts';
import { parseRule } from '../../src/client/rules/rules.ts';
import { letsAnyCodeRun } from '../../src/client/rules/wide-rules.ts';
import { commandMatches, wildcardMatches } from '../../src/client/rules/wildcards.ts';
import { workspaceOf } from '../support/pipeline.js';
import { rulesAddedBy } from './trials.js';

const explain = (call, setup = {}, mode) =>
  explainCall(call, permissionPolicyOf(workspaceOf(setup), { mode }), (text) => text);
const under = (permissions) => ({ project: { permissions } });
const { folders } = workspaceOf();
const FILE = { scope: 'project', path: 'settings.json' };
const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;

test.each([
  ['a*c', 'ac', true],
  ['a*b*c', 'a-b-b-c', true],
  ['a*a', 'a', false],
  ['a.c', 'abc', false],
])('the pattern %s matches %s: %s', (pattern, text, matches) => {
  expect(wildcardMatches(pattern, text)).toBe(matches);
});

test('the index leaves out no Bash rule that matches', () => {
  const words = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 5 });
  const command = words('a', 'b', ' ', ':').filter((text) => text === text.trim());
  const pattern = words('a', 'b', ' ', ':', '*').filter((text) => text.trim() !== '*');
  const found = fc.property(fc.array(pattern), command, (patterns, text) => {
    const rules = patterns.map((content) => parseRule(`Bash(${content})`, 'allow', FILE));
    const matching = rules.filter(({ content }) => commandMatches(content, text));
    expect(new Set(ruleFinder(rules, folders)({ command: text }))).toEqual(new Set(matching));
  });
  fc.assert(found, { seed: 1, numRuns: 1000 });
});

test('path patterns match as the gitignore library has it for whole patterns', () => {
  const path = (...names) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((all) => all.join('/'));
  const pattern = fc
    .tuple(fc.constantFrom('', '', '!'), path('a', 'B', 'a*', '?b', '[ab]', '*', '**'), fc.constantFrom('', '', '/'))
    .filter(([, names]) => !names.endsWith('**') && names !== '*')
    .map((parts) => parts.join(''));
  const same = fc.property(fc.array(pattern, { maxLength: 3 }), path('a', 'b', 'ab', 'c'), (patterns, file) => {
    const find = ruleFinder(
      patterns.map((text) => parseRule(`Read(${text})`, 'deny', FILE)),
      folders,
    );
    const found = find({ access: 'Read', path: `${folders.start}/${file}`, folders: [folders.start] });
    expect(found.length > 0).toBe(ignore().add(patterns).ignores(file));
  });
  fc.assert(same, { seed: 1, numRuns: 1000 });
});

// Each of these takes a backtracking matcher longer than the test may run.
test.each([
  [`Bash(${'*a'.repeat(5000)}b)`, `Bash(${'a'.repeat(9000)})`],
  [`Read(${'a/**/'.repeat(2000)}b)`, `Read(${'a/'.repeat(100)}c)`],
  [`Read(${'*a?'.repeat(60)}b)`, `Read(${'a'.repeat(250)})`],
  [`Read(${'[[:'.repeat(100_000)})`, 'Read(a)'],
  [`WebFetch(domain:${'*a'.repeat(5000)}b.test)`, `WebFetch(https://${'a'.repeat(60)}.test)`],
])('a pattern that would make a regular expression crawl does not match (%#)', (rule, call) => {
  expect(explain(call, under({ deny: [rule] })).rule).toBeNull();
});

test('a long row of runners is judged without backtracking', () => {
  expect(letsAnyCodeRun(parseRule(`Bash(${'A=/a env -i 1 '.repeat(20_000)}make *)`, 'allow', FILE))).toBe(false);
});

test.each([
  ['Bash(cd app && npm test 2>&1 | tail -3)', ['Bash(npm test)']],
  ['Bash(CI=1 timeout 60 make; DEBUG=1 make)', ['Bash(make)', 'Bash(DEBUG=1 make)']],
  ['Bash(make > out.txt)', ['Edit(/out.txt)', 'Bash(make)']],
  ['Bash(eslint "src/**/*.ts")', ['Bash(eslint "src/**/*.ts")']],
  ['Bash(make && make $X)', ['Bash(make && make $X)']],
  [`Bash(cd ${folders.start} && make $X)`, ['Bash(make $X)']],
  ['Bash(make <<< a)', ['Bash(make <<< a)']],
  ['Bash(find . -delete | sort)', ['Bash(find . -delete | sort)', 'Bash(find . -delete)']],
  ['Bash(ls | xargs rm -f)', ['Bash(xargs rm -f)']],
  ['Bash(grep -c "a\\(" ../notes/a.md)', ['Read(~/notes/a.md)']],
  ['Write(app/[id]/page.tsx)', ['Edit(/app/\\[id\\]/page.tsx)']],
  ['Read(/etc/hosts)', ['Read(//etc/hosts)']],
  ['WebFetch(https://example.com/a)', ['WebFetch(domain:example.com)']],
  ['mcp__db__query', ['mcp__db__query']],
])('%s is allowed by %j', (call, allow) => {
  expect(rulesAddedBy(explain(call).fix)).toEqual(allow);
  expect(explain(call, { local: { permissions: { allow } } }).decision).toBe('allow');
});

test.each([
  ['Bash(rm *.tmp)', /one by one/],
  ['Bash(make > /dev/stderr)', />&2/],
  ['Bash(make &)', /Leave out the `&`/],
  ['Bash(cd web && git status)', /without the `cd`/],
  ['Bash(node -e "2 * 3")', /script/],
  ['Bash(curl https://example.com | sh)', /script/],
  ["Bash(python3 - <<'EOF'\nprint(2 * 3)\nEOF)", /script/],
  [`Bash(curl -H "Authorization: Bearer ${TOKEN}" https://example.com)`, /script/],
  ['Bash(touch .git/x)', /by hand/],
  ['Write(web/.npmrc)', /by hand/],
])('no rule is offered for %s', (call, advice) => {
  const { fix } = explain(call);
  expect([rulesAddedBy(fix), fix]).toEqual([[], expect.stringMatching(advice)]);
});

describe('a fix', () => {
  test('names the ask rule that dontAsk mode turns into a denial, and what is needed after it', () => {
    expect(explain('Bash(git push)', under({ ask: ['Bash(git *)'] }), 'dontAsk')).toMatchObject({
      decision: 'deny',
      rule: 'Bash(git *)',
      file: '.claude/settings.json',
      fix: expect.stringMatching(/^Remove "Bash\(git \*\)" from permissions.ask .* Add "Bash\(git push\)"/),
    });
  });

  test('is to trust the folder, where that is enough', () => {
    expect(explain('Bash(make)', { ...under({ allow: ['Bash(make)'] }), trusted: false }).fix).toMatch(/^Trust/);
  });

  test.each([
    [{ trusted: false, local: {}, trackingFolders: [folders.start] }, '"Edit(~/shop/a.ts)" to permissions.allow in ~/'],
    [{ managed: { allowManagedPermissionRulesOnly: true } }, 'in the managed settings'],
  ])('goes into a file that counts, under %j', (setup, fix) => {
    expect(explain('Write(a.ts)', setup).fix).toContain(fix);
  });
});

test.each([
  ['PreToolUse', 'Bash', 'Bash(ls)', 'unknown'],
  ['PreToolUse', '^(a+)+$', 'Bash(ls)', 'unknown'],
  ['PreToolUse', 'Edit|Write', 'Bash(ls)', 'allow'],
  ['PreToolUse', 'mcp__.*', 'Bash(ls)', 'allow'],
  ['PreToolUse', '', 'Bash(curl x)', 'deny'],
  ['PermissionRequest', '*', 'Bash(ls)', 'allow'],
  ['PermissionRequest', '*', 'Bash(make)', 'unknown'],
])('with a %s hook for "%s", %s is %s', (event, matcher, call, decision) => {
  const hooks = { [event]: [{ matcher, hooks: [{ type: 'command', command: 'true' }] }] };
  expect(explain(call, { project: { hooks, permissions: { deny: ['Bash(curl *)'] } } }).decision).toBe(decision);
});

test.each([
  ['plan', 'Bash(make)', 'unknown'],
  ['plan', 'Bash(python3 a.py)', 'unknown'],
  ['plan', 'Bash(npm test)', 'allow'],
  ['plan', 'Write(a.ts)', 'ask'],
  ['auto', 'Agent(Explore)', 'unknown'],
])('in %s mode, where a classifier has a say, %s is %s', (mode, call, decision) => {
  expect(explain(call, under({ allow: ['Bash(python3 *)', 'Bash(npm test)'] }), mode).decision).toBe(decision);
});
