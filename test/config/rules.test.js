import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ruleAllowing } from '../../src/client/rules/allowing-rule.ts';
import { narrowestRule, rulesThatAllow } from '../../src/client/rules/proposed-rules.ts';
import { RuleIndex } from '../../src/client/rules/rule-index.ts';
import { commandMatches, parseRule, rulesOf, wildcardMatches } from '../../src/client/rules/rules.ts';
import { workspaceOf } from '../support/pipeline.js';

test.each([
  ['a*c', 'ac', true],
  ['a*b*c', 'a-b-b-c', true],
  ['a*a', 'a', false],
  ['a.c', 'abc', false],
  [`${'*a'.repeat(40)}b`, 'a'.repeat(200), false],
])('the pattern %s matches %s: %s', (pattern, text, matches) => {
  expect(wildcardMatches(pattern, text)).toBe(matches);
});

test.each([
  ['Bash(npm test:*)', 'Bash', 'npm test', true],
  ['Bash(npm test *)', 'Bash', 'npm test -- -u', true],
  ['Bash(npm test *)', 'Bash', 'npm tester', false],
  ['Bash(npm *)', 'Bash', 'cd app && npm test 2>&1 | tail', true],
  ['Bash(npm *)', 'Bash', 'npm test && rm -r build', false],
  ['Bash(npm *)', 'Bash', 'npm test $(cat list)', false],
  ['Bash(npm *)', 'Bash', 'npm test --cut-short…', false],
  ['Bash(npm *)', 'Bash', 'npm test > /etc/report', false],
  ['Bash(npm *)', 'Bash', 'npm test 2> /dev/null', true],
  ['Edit(src/**)', 'Write', 'src/deep/a.ts', true],
  ['Edit(src/*.ts)', 'Edit', 'src/deep/a.ts', false],
  ['Edit(*.md)', 'Edit', 'docs/a.md', true],
  ['Edit(/*.md)', 'Edit', 'docs/a.md', false],
  ['Edit(src/**/a.ts)', 'Edit', 'src/a.ts', true],
  ['Edit(src/**/a.ts)', 'Edit', 'src/data.ts', false],
  ['Read(**)', 'Read', '/etc/hosts', false],
  ['Read(//etc/**)', 'Read', '/etc/hosts', true],
  ['WebFetch(domain:example.com)', 'WebFetch', 'https://example.com/a', true],
  ['WebFetch(domain:example.com)', 'WebFetch', 'https://example.com.test/a', false],
  ['mcp__docs', 'mcp__docs__search', '', true],
  ['mcp__doc', 'mcp__docs__search', '', false],
  ['Edit', 'Write', 'a.ts', false],
  ['Write', 'Write', 'a.ts', true],
  ['Bash(node *)', 'Bash', 'node -e "a|b"', true],
  ['Bash(touch *)', 'Bash', 'touch ../x', false],
  ['Read', 'Bash', 'make', false],
])('%s is sure to allow %s %s: %s', (text, tool, input, allows) => {
  const rules = rulesOf(workspaceOf({ project: { permissions: { allow: [text] } } }));
  expect(ruleAllowing([new RuleIndex(rules)], tool, input)?.text).toBe(allows ? text : undefined);
});

test('the index leaves out no rule that matches', () => {
  const words = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 5 });
  const command = words('a', 'b', ' ', ':', '/', '.').filter((text) => text === text.trim());
  const found = fc.property(fc.array(words('a', 'b', ' ', ':', '/', '.', '*')), command, (patterns, text) => {
    const rules = patterns.map((pattern) => parseRule(`Bash(${pattern})`, 'allow'));
    const matching = (some) => new Set(some.filter(({ content }) => commandMatches(content, text)));
    expect(matching(new RuleIndex(rules).candidates('Bash', text))).toEqual(matching(rules));
  });
  fc.assert(found, { seed: 1, numRuns: 2000 });
});

test.each([
  ['Bash', 'npm test', ['Bash(npm test)']],
  ['Bash', 'cd app && npm test 2>&1 | tail -3', ['Bash(npm test)']],
  ['Bash', 'make; node -e "a|b"', ['Bash(make)', 'Bash(node -e "a|b")']],
  ['Bash', 'make > out.txt', ['Bash(make)', 'Edit(/out.txt)']],
  ['Write', 'app/[id]/page.tsx', ['Edit(/app/\\[id\\]/page.tsx)']],
  ['Read', '/etc/hosts', ['Read(//etc/hosts)']],
  ['WebFetch', 'https://example.com/a', ['WebFetch(domain:example.com)']],
  ['mcp__db__query', 'select 1', ['mcp__db__query']],
])('%s %s is allowed by %j', (tool, input, rules) => {
  expect(rulesThatAllow(tool, input)).toEqual(rules);
  expect(narrowestRule(tool, input)).toBe(rules.length === 1 ? rules[0] : undefined);
});

test.each([
  ...[
    'cat ../note',
    'touch .git/x',
    'rm *.tmp',
    'make &',
    'make $(date)',
    'make > /etc/x',
    'make…',
    'node -e "a; b"',
  ].map((command) => ['Bash', command]),
  ['Write', 'app/.git/config'],
  ['Edit', '.claude/hooks/a.sh'],
  ['ExitPlanMode', ''],
])('no rule is proposed for %s %s', (tool, input) => {
  expect(rulesThatAllow(tool, input)).toBeUndefined();
});
