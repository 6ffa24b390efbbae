import { expect, test } from 'vitest';
import { compactionPoint } from '../../src/client/settings/compaction.ts';
import { workspaceOf } from '../support/pipeline.js';

const THREAD = { model: 'claude-sonnet-5-5', contextWindow: 1_000_000, version: '2.1.358' };

test.each([
  [{}, 367_000],
  [{ version: '2.1.316' }, 967_000],
  [{ model: 'claude-opus-4-6', contextWindow: 200_000 }, 167_000],
  [{ model: 'claude-opus-4-6' }, undefined],
  [{ model: 'claude-haiku-4-5-20251001', contextWindow: 200_000 }, undefined],
  [{ model: 'claude-sonnet-7' }, undefined],
  [{ version: '2.1.400' }, undefined],
])('with no settings, %j compacts at %s', (thread, point) => {
  expect(compactionPoint({ ...THREAD, ...thread })).toBe(point);
});

test.each([
  [
    {
      project: { autoCompactWindow: 150_000 },
      user: { modelSettings: { 'claude-sonnet-5-5': { autoCompactWindow: 120_000 } } },
    },
    117_000,
  ],
  [
    { user: { autoCompactWindow: 150_000, modelSettings: { 'claude-sonnet-5-5': { autoCompactWindow: 120_000 } } } },
    87_000,
  ],
  [{ user: { autoCompactWindow: 150_000, env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '2000000' } } }, 967_000],
  [{ user: { env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' } } }, 167_000],
  [{ user: { env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: 'lots' } } }, undefined],
  [{ user: { env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '50' } } }, undefined],
  [{ user: { modelSettings: { sonnet: { autoCompactWindow: 120_000 } } } }, undefined],
  [{ user: { autoCompactEnabled: false } }, undefined],
])('under %j it compacts at %s', (setup, point) => {
  expect(compactionPoint(THREAD, workspaceOf(setup))).toBe(point);
});
