import { expect, test } from 'vitest';
import { ruleAllowing, rulesOf, wildcardMatches } from '../../src/config/rules.ts';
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
  ['Read', 'Bash', 'make', false],
])('%s is sure to allow %s %s: %s', (text, tool, input, allows) => {
  const rules = rulesOf(workspaceOf({ project: { permissions: { allow: [text] } } }));
  expect(ruleAllowing(rules, tool, input)?.text).toBe(allows ? text : undefined);
});
