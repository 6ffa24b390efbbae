import { describe, expect, test } from 'vitest';
import { mainModel } from '../../src/client/settings/main-model.ts';
import { chooseModel } from '../../src/client/settings/model-choice.ts';
import { workspaceOf } from '../support/pipeline.js';
import { definition, OPUS } from '../support/records.js';

const agents = [definition('mapa', { model: 'haiku' }), definition('heir', { model: 'inherit' }), definition('plain')];
const DEFAULT = { CLAUDE_CODE_SUBAGENT_MODEL: 'sonnet' };
const FORCED = { ...DEFAULT, CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1' };

describe('under an Opus main model', () => {
  test.each([
    [{ type: 'mapa', namedModel: 'fable' }, DEFAULT, 'fable', 'call'],
    [{ type: 'mapa', namedModel: 'opus' }, {}, OPUS, 'call'],
    [{ type: 'mapa' }, DEFAULT, 'haiku', 'definition'],
    [{ type: 'mapa' }, { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'acme-small' }, 'acme-small', 'definition'],
    [{ type: 'heir' }, DEFAULT, OPUS, 'inherited'],
    [{ type: 'plain' }, DEFAULT, 'sonnet', 'env-default'],
    [{ type: 'plain' }, {}, OPUS, 'inherited'],
    [{ type: 'plain' }, { CLAUDE_CODE_SUBAGENT_MODEL: 'inherit' }, OPUS, 'inherited'],
    [{ type: 'mapa', namedModel: 'fable' }, FORCED, 'sonnet', 'env-forced'],
    [{ type: 'mapa' }, { ...FORCED, CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '0' }, 'haiku', 'definition'],
    [{ type: 'mapa', version: '2.1.250' }, DEFAULT, 'sonnet', 'env-forced'],
    [{ type: 'mapa', version: '2.1.251' }, DEFAULT, 'haiku', 'definition'],
    [{ type: 'Explore' }, DEFAULT, OPUS, 'inherited'],
    [{ type: 'Explore', version: '2.1.177' }, {}, 'haiku', 'built-in'],
    [{ type: 'claude-code-guide' }, {}, 'haiku', 'built-in'],
    [{ type: 'fork' }, FORCED, OPUS, 'inherited'],
    [{ type: 'from-a-plugin' }, DEFAULT, undefined, 'unknown'],
  ])('%j with %j runs on %s (%s)', (spawn, env, model, source) => {
    const choice = chooseModel({ mainModel: OPUS, ...spawn }, workspaceOf({ agents, project: { env } }));
    expect([choice.model, choice.source]).toEqual([model, source]);
  });
});

test.each([
  [{ type: 'mapa' }, DEFAULT, ['sonnet', 'opus'], 'sonnet', 'env-default'],
  [{ type: 'claude-code-guide' }, {}, ['opus'], OPUS, 'inherited'],
  [{ type: 'mapa' }, FORCED, ['haiku', 'opus'], OPUS, 'inherited'],
  [{ type: 'mapa' }, {}, ['claude-haiku-4-5', 'opus'], 'claude-haiku-4-5', 'definition'],
])('%j with %j, where only %j are available, runs on %s', (spawn, env, availableModels, model, source) => {
  const choice = chooseModel({ mainModel: OPUS, ...spawn }, workspaceOf({ agents, project: { env, availableModels } }));
  expect([choice.model, choice.source]).toEqual([model, source]);
});

test.each([
  [{ user: { model: 'haiku' }, project: { model: 'sonnet' } }, 'sonnet'],
  [{ project: { model: 'sonnet' }, local: { model: 'opus' } }, 'opus'],
  [{ local: { model: 'opus' }, managed: { model: 'haiku' } }, 'haiku'],
  [{ local: { model: 'opus' }, inherited: { ANTHROPIC_MODEL: 'haiku' } }, 'haiku'],
  [{ user: { env: { ANTHROPIC_MODEL: 'opus' } }, inherited: { ANTHROPIC_MODEL: 'haiku' } }, 'opus'],
  [{ project: { model: 'opusplan' } }, 'sonnet'],
  [{ project: { model: 'default' } }, undefined],
  [{ inherited: { ANTHROPIC_DEFAULT_MODEL: 'sonnet' } }, 'sonnet'],
  [{ inherited: { ANTHROPIC_DEFAULT_MODEL: 'opusplan' } }, undefined],
  [{ user: { model: 'opus', availableModels: ['claude-opus-4'] } }, 'claude-opus-4-8'],
  [{ user: { model: 'opus', availableModels: ['opus', 'claude-opus-4-6'] } }, 'claude-opus-4-6'],
  [{ user: { model: 'claude-opus-5-5', availableModels: ['claude-opus-5'] } }, 'claude-opus-5-5'],
  [{ user: { model: 'claude-opus-4-8', availableModels: ['opus', 'claude-opus-4-6'] } }, undefined],
  [{ user: { model: 'sonnet', availableModels: ['sonnet'] }, local: { model: 'haiku' } }, undefined],
  [{ user: { model: 'opus', availableModels: ['opus'] }, managed: { availableModels: ['haiku'] } }, undefined],
  [{ user: { model: 'haiku', availableModels: ['sonnet'], env: { ANTHROPIC_DEFAULT_MODEL: 'sonnet' } } }, 'sonnet'],
  [{ user: { availableModels: ['claude-sonnet-4-6'], env: { ANTHROPIC_DEFAULT_MODEL: 'sonnet' } } }, undefined],
])('the main model under %j is %s', (setup, model) => {
  expect(mainModel(workspaceOf(setup))?.model).toBe(model);
});
