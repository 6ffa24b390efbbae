// What crewtop believes of each model must be what the client does: who may advise it, and where it is compacted.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../rig/home.mjs';
import { read, stream } from '../../rig/scenarios/shop.mjs';
import { mayAdvise } from '../../src/client/models/advisors.ts';
import { compactionPoint } from '../../src/client/settings/compaction.ts';
import { workspaceOf } from '../support/pipeline.js';
import { clientIsBefore, onStage } from './support/stage.mjs';

const MODELS =
  `haiku-4-5 haiku-5-5 sonnet-4-5 sonnet-4-6 sonnet-5 sonnet-5-5 sonnet-5-6 opus-4-5 opus-4-6 opus-4-7 opus-4-8
  opus-5 opus-5-5 opus-5-6 fable-5 fable-5-1 fable-5-2`
    .split(/\s+/)
    .filter((name) => !(clientIsBefore('2.1.358') && /-5-[26]$/.test(name)))
    .map((name) => `claude-${name}`);
const KEEP = { CLAUDE_CODE_ENABLE_DEPRECATED_ADVISOR: '1' };
const EXPERIMENTAL = { CLAUDE_CODE_ENABLE_EXPERIMENTAL_ADVISOR_TOOL: '1' };
const OFF = { CLAUDE_CODE_DISABLE_ADVISOR_TOOL: '1' };

describe('the advisor', () => {
  test('every pair of models is accepted by both, or by neither', () =>
    onStage({ trusted: true, env: KEEP }, ({ control }) =>
      control([], async (ask) => {
        const names = [...MODELS, 'haiku', 'sonnet', 'opus', 'fable'];
        const disagreements = [];
        for (const model of names) {
          await ask('set_model', { model });
          for (const advisorModel of names) {
            await ask('apply_flag_settings', { settings: { advisorModel } });
            const accepted = Boolean((await ask('get_settings')).applied.advisor);
            if (accepted !== mayAdvise(advisorModel, model)) disagreements.push({ model, advisorModel, accepted });
          }
        }
        expect(disagreements).toEqual([]);
      }),
    ));

  // The rig has telemetry off.
  test.for([
    ['opus', {}, false],
    ['opus', KEEP, true],
    ['haiku', KEEP, false],
    ['haiku', EXPERIMENTAL, true],
    ['opus', { ...KEEP, ...EXPERIMENTAL, ...OFF }, false],
  ])('%s for Sonnet under %j is in the request: %s', ([advisorModel, env, expected]) => {
    let offered;
    const scenario = {
      trusted: true,
      pace: 0,
      homeFiles: { '.claude/settings.json': { model: 'sonnet', advisorModel, env } },
      actors: { main: { prompt: 'Hello', steps: [] } },
      onRequest(actor, { tools }) {
        if (actor) offered = tools.some(({ name }) => name === 'advisor');
      },
    };
    return onStage(scenario, async ({ headless, crewtopJson }) => {
      await headless(['-p', 'Hello', ...stream]);
      const { findings } = await crewtopJson('doctor');
      expect([offered, findings.some(({ code }) => code === 'advisor-inactive')]).toEqual([expected, !expected]);
    });
  });
});

/** Runs a job whose context reaches `size`. Gives the window that the client reports, and whether it compacted. */
function reach(size, model, settings) {
  const step = (context) => ({ use: [read('README.md')], tokens: [3, 10, context] });
  const main = { prompt: 'Grow', steps: [step(20_000), step(size), { say: 'Summary.', tokens: [3, 10, 20_000] }] };
  return onStage({ trusted: true, pace: 0, actors: { main } }, async ({ headless, project, out }) => {
    writeFiles(project, { '.claude/settings.json': settings });
    await headless(['-p', main.prompt, '--model', model, ...stream]);
    const log = fs.readFileSync(`${out}/job.jsonl`, 'utf8');
    return { contextWindow: Number(/"contextWindow":(\d+)/.exec(log)[1]), compacted: log.includes('compact_boundary') };
  });
}

const WINDOW = 'CLAUDE_CODE_AUTO_COMPACT_WINDOW';
const SETTINGS = [
  { autoCompactWindow: 600_000 },
  { autoCompactWindow: 50_000 },
  { autoCompactWindow: 2_000_000 },
  { autoCompactWindow: 150_000, modelSettings: { 'claude-sonnet-5-5': { autoCompactWindow: 120_000 } } },
  { autoCompactWindow: 150_000, modelSettings: { 'claude-sonnet-5-5': { autoCompactWindow: 'auto' } } },
  { autoCompactWindow: 150_000, env: { [WINDOW]: '300000' } },
  { env: { [WINDOW]: '50000' } },
  { env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' } },
  { env: { CLAUDE_CODE_MAX_OUTPUT_TOKENS: '8000' } },
  { autoCompactEnabled: false },
  { env: { DISABLE_AUTO_COMPACT: '1' } },
  { env: { DISABLE_COMPACT: '1' } },
];

describe('compaction', () => {
  test.concurrent.for([
    ...[...MODELS, 'claude-opus-4-6[1m]'].map((model) => [model, {}]),
    ...SETTINGS.map((settings) => ['claude-sonnet-5-5', settings]),
    ...['claude-haiku-4-5', 'claude-opus-4-6[1m]'].map((model) => [model, { autoCompactWindow: 300_000 }]),
  ])('%s under %j', async ([model, settings], { expect }) => {
    const pointIn = (contextWindow) =>
      compactionPoint(
        { model, contextWindow, version: process.env.CLIENT_VERSION },
        workspaceOf({ project: settings }),
      );
    const { contextWindow } = await reach(20_000, model, settings);
    const point = pointIn(contextWindow);
    // Where crewtop names no point, the client must carry on with its window nearly full.
    expect((await reach((point ?? contextWindow - 25_000) - 200, model, settings)).compacted).toBe(false);
    if (point) expect((await reach(point, model, settings)).compacted).toBe(true);
  });
});
