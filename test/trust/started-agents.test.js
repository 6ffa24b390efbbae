import { expect, test } from 'vitest';
import { sh, trustOf } from './steps.js';

const started = (...steps) => trustOf(...steps).startedAgents;

test.each([
  ['claude -p "Audit"', 'claude'],
  ['git diff | timeout 600 ~/.local/bin/claude --model opus --print | tee log', 'claude'],
  ['x=$(env -u CLAUDECODE claude -p hi)', 'claude'],
  ["bash -c 'npx -y @anthropic-ai/claude-code@latest -p hi'", 'claude'],
  ['ls | xargs -I{} claude -p "Fix {}"', 'claude'],
  ['find . -name "*.py" -exec claude -p "Fix {}" \\;', 'claude'],
  ['codex exec "Check"', 'codex'],
  ['gemini -p "Check"', 'gemini'],
  ['opencode run "Check"', 'opencode'],
])('%j starts an agent', (command, program) =>
  expect(started(sh(command))).toMatchObject([{ program, agentId: null }]),
);

test.each([
  'claude --version',
  'claude -v',
  'claude mcp list',
  'codex login',
  'which claude',
  'grep "claude -p" README.md',
  'goose up',
])('%j starts none', (command) => expect(started(sh(command))).toEqual([]));

test('one that is denied starts nothing, and one behind & has no known end', () => {
  const denied = { ...sh('claude -p hi'), content: 'This command requires approval', isError: true };
  const ends = started(denied, sh('claude -p hi'), sh('claude -p hi | cat &')).map(({ endedAt }) => typeof endedAt);
  expect(ends).toEqual(['number', 'undefined']);
});
