// Findings that rest on settings and definitions, in a project and in a run.
import { describe, expect, test } from 'vitest';
import { readSettings } from '../../src/client/settings/settings.ts';
import { jsonOf, raisedInProject, raisedInRun, withSubagent, workspaceOf } from '../support/pipeline.js';
import { definition, HAIKU, jsonl, launch, log, OPUS, SONNET, toolUse, transcript } from '../support/records.js';

function inRun(code, setup, build = (t) => [t.reply()], version = undefined) {
  return raisedInRun(code, build(transcript({ version })), { workspace: workspaceOf(setup) });
}

function withAgentOn(model, code, setup, call = launch('c1', 'architect'), version = undefined) {
  const { main, agents } = withSubagent(transcript({ version }), call, { model });
  return raisedInRun(code, main, { agents, workspace: workspaceOf(setup) });
}

const architect = (model) => [definition('architect', { model })];
const DEFAULT = { CLAUDE_CODE_SUBAGENT_MODEL: 'sonnet' };
const FORCED = { ...DEFAULT, CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1' };
const NO_OPUS = { deny: ['Agent(model:opus)'] };

describe('allow-rules-untrusted', () => {
  const code = 'allow-rules-untrusted';
  const allow = { permissions: { allow: ['Bash(make *)', 'Read'] } };
  const untrusted = { trusted: false, project: allow };

  test.each([
    ['project settings', untrusted, 1],
    ['those and a tracked local file', { ...untrusted, local: allow, trackingFolders: ['/home/dev/shop'] }, 2],
    ['a trusted folder', { project: allow }, 0],
    ['user, managed and untracked settings', { trusted: false, user: allow, managed: allow, local: allow }, 0],
    ['deny rules alone', { trusted: false, project: { permissions: { deny: ['Bash'] } } }, 0],
  ])('for %s', (_, setup, count) => {
    expect([raisedInProject(code, setup).length, inRun(code, setup).length]).toEqual([count, count]);
  });

  test('names the file, the count and the key to set', () => {
    expect(raisedInProject(code, untrusted)).toMatchObject([
      {
        severity: 'warning',
        message: expect.stringMatching(/2 allow rules in \.claude\/settings\.json/),
        fix: expect.stringContaining('projects["/home/dev/shop"].hasTrustDialogAccepted'),
      },
    ]);
  });

  test('is not raised for a client that still applied them, or a run that shows one applied', () => {
    const applied = (t) => [
      t.answer('c1', 'ok', { permissionDecision: { source: 'config', ruleSource: 'projectSettings' } }),
    ];
    expect([inRun(code, untrusted, undefined, '2.1.187'), inRun(code, untrusted, applied)]).toEqual([[], []]);
  });

  test("is raised on the client's word, though the folder is trusted by now", () => {
    const said =
      'Ignoring 2 permissions.allow entries from .claude/settings.json: this workspace has not been trusted.';
    const workspace = workspaceOf({ project: allow });
    expect(raisedInRun(code, `${said}\n${jsonl([log().init()])}`, { workspace })).toMatchObject([
      { message: expect.stringMatching(/\b2 allow rules/) },
    ]);
  });

  test('is tied to the denied calls that an ignored rule would have allowed', () => {
    const t = transcript();
    const denied = (id, command, text) => [t.call(toolUse(id, 'Bash', { command })), t.denial(id, text)];
    const records = [
      ...denied('c1', 'make test'),
      ...denied('c2', 'make test\nrm -r build'),
      ...denied('c3', 'make deploy', 'Permission to use Bash with command make deploy has been denied.'),
    ];
    const { denials } = jsonOf(records, { workspace: workspaceOf(untrusted) });
    expect(denials.map(({ ignoredRule }) => ignoredRule)).toEqual(['Bash(make *)', null, null]);
  });
});

test.each([
  [
    'settings-invalid',
    'error',
    { droppedFiles: [{ path: 'a.json', fault: 'a comment on line 2' }] },
    /a\.json.*line 2/,
  ],
  [
    'agent-definition-invalid',
    'warning',
    { skippedDefinitions: [{ path: 'a.md', fault: 'no name' }] },
    /a\.md.*no name/,
  ],
  ['rule-ineffective', 'warning', { user: { permissions: { deny: ['bash'] } } }, /bash.*case-sensitive/],
  ['git-unavailable', 'info', { gitFault: 'git is not installed' }, /not checked/],
])('%s is raised alike in a project and a run, and not without cause', (code, severity, setup, message) => {
  const expected = [{ severity, message: expect.stringMatching(message) }];
  expect(raisedInProject(code, setup)).toMatchObject(expected);
  expect(inRun(code, setup)).toMatchObject(expected);
  expect([raisedInProject(code, {}), inRun(code, {})]).toEqual([[], []]);
});

test('settings-invalid is not raised for a client that did not know the key yet', () => {
  const setup = { droppedFiles: [{ path: 'a.json', ...readSettings('{"timeZone": 1}') }] };
  const count = (version) => inRun('settings-invalid', setup, undefined, version).length;
  expect(['2.1.177', '2.1.316'].map(count)).toEqual([0, 1]);
});

test('setting-ignored is raised for a key in a file where the client does not read it', () => {
  const settings = { modelPricing: { multiplier: 1 }, autoMode: {}, permissions: { defaultMode: 'bypassPermissions' } };
  const count = (scope) => raisedInProject('setting-ignored', { [scope]: settings }).length;
  expect(['project', 'local', 'user', 'managed'].map(count)).toEqual([3, 3, 1, 0]);
});

describe('advisor-inactive', () => {
  const code = 'advisor-inactive';
  const advised = (env, fields) => ({ project: { model: 'sonnet', advisorModel: 'opus', env, ...fields } });

  test.each([
    [{ CLAUDE_CODE_USE_VERTEX: '1' }, /cloud provider/],
    [{ CLAUDE_CODE_DISABLE_ADVISOR_TOOL: 'true' }, /switched off/],
    [{ DISABLE_TELEMETRY: '1' }, /telemetry/],
    [{ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }, /telemetry/],
  ])('is raised under %j', (env, why) => {
    const evidence = expect.stringContaining(Object.keys(env)[0]);
    const expected = [{ severity: 'warning', message: expect.stringMatching(why), evidence }];
    expect(raisedInProject(code, advised(env))).toMatchObject(expected);
    expect(inRun(code, advised(env))).toMatchObject(expected);
  });

  test('is raised for a pair that is not accepted, and in a run judges by the model that replied', () => {
    expect(raisedInProject(code, advised({}, { model: 'fable' }))).toHaveLength(1);
    expect(inRun(code, advised({}, { model: 'fable' }))).toEqual([]);
    expect(inRun(code, advised(), (t) => [t.reply({ model: 'claude-fable-5-2' })])).toHaveLength(1);
  });

  test.each([
    ['nothing in its way', advised()],
    [
      'the switch that needs no telemetry',
      advised({ DISABLE_TELEMETRY: '1', CLAUDE_CODE_ENABLE_DEPRECATED_ADVISOR: '1' }),
    ],
    [
      'the switch that skips the pairing',
      advised({ CLAUDE_CODE_ENABLE_EXPERIMENTAL_ADVISOR_TOOL: '1' }, { model: 'fable' }),
    ],
    ['a switch set to 0', advised({ CLAUDE_CODE_USE_BEDROCK: '0' })],
    ['no advisor', advised({ CLAUDE_CODE_USE_BEDROCK: '1' }, { advisorModel: undefined })],
  ])('is not raised with %s', (_, setup) => {
    expect(raisedInProject(code, setup)).toEqual([]);
  });

  test('is not raised in a run that was offered it', () => {
    const offered = (t) => [t.row('attachment', { attachment: { type: 'advisor_tool', available: true } }), t.reply()];
    expect(inRun(code, advised({ DISABLE_TELEMETRY: '1' }), offered)).toEqual([]);
  });

  test('is not raised in a run that consulted it', () => {
    expect(inRun(code, advised({ DISABLE_TELEMETRY: '1' }), (t) => [t.consult()])).toEqual([]);
  });
});

describe('model-rule-bypassed', () => {
  const code = 'model-rule-bypassed';
  const setup = { project: { permissions: NO_OPUS }, agents: architect('opus') };

  test('is raised for a subagent that reached the model unseen', () => {
    expect(withAgentOn(OPUS, code, setup)).toMatchObject([{ severity: 'warning', agentId: 'a1' }]);
  });

  test('is not raised for another model, a call that the rule saw, or a client without such rules', () => {
    const asking = { project: { permissions: { ask: ['Agent(model:opus)'] } } };
    expect(withAgentOn(SONNET, code, setup)).toEqual([]);
    expect(withAgentOn(OPUS, code, asking, launch('c1', 'architect', { model: 'opus' }))).toEqual([]);
    expect(withAgentOn(OPUS, code, setup, undefined, '2.1.177')).toEqual([]);
  });
});

describe('model-rule-leaks', () => {
  const leaks = (project, agents) =>
    raisedInProject('model-rule-leaks', { project: { permissions: NO_OPUS, ...project }, agents });

  test.each([
    ['a definition', { model: 'sonnet' }, architect('opus'), /definition.*architect/],
    ['inheritance', { model: 'opus' }, [], /inheriting.*general-purpose/],
    ['an unpinned main model', {}, [], /not pinned/],
    ['the variable without FORCE', { model: 'opus', env: DEFAULT }, [], /inheriting.*Explore/],
  ])('names the route of %s, and both variables', (_, project, agents, route) => {
    const [finding, ...rest] = leaks(project, agents);
    expect([finding.severity, finding.message, rest]).toEqual(['warning', expect.stringMatching(route), []]);
    const { env } = JSON.parse(`{${finding.fix.slice(finding.fix.indexOf('"env"'))}}`);
    expect(env).toEqual(FORCED);
    expect(leaks({ ...project, env }, agents)).toEqual([]);
  });

  test('is not raised when no route reaches the model', () => {
    expect(leaks({ model: 'sonnet' }, architect('haiku'))).toEqual([]);
  });

  test('never offers to force a model that another rule bars', () => {
    const found = leaks({ permissions: { deny: ['Agent(model:opus)', 'Agent(model:sonnet)'] } });
    expect(found.map(({ fix }) => /_MODEL": "(\w+)"/.exec(fix)[1])).toEqual(['haiku', 'haiku']);
  });
});

describe('subagent-model-not-forced', () => {
  const code = 'subagent-model-not-forced';

  test.each([
    ['a definition names another model', DEFAULT, 'opus', 1],
    ['a definition names the same one', DEFAULT, SONNET, 0],
    ['FORCE is set', FORCED, 'opus', 0],
    ['the variable is not set', {}, 'opus', 0],
  ])('in a project where %s', (_, env, model, count) => {
    expect(raisedInProject(code, { project: { env }, agents: architect(model) })).toHaveLength(count);
  });

  test('in a run, only if a subagent ran on another model, on a client where the variable is a default', () => {
    const setup = { project: { env: DEFAULT } };
    expect(withAgentOn(HAIKU, code, setup)).toMatchObject([{ severity: 'warning' }]);
    expect(withAgentOn(SONNET, code, setup)).toEqual([]);
    expect(withAgentOn(HAIKU, code, setup, undefined, '2.1.250')).toEqual([]);
  });
});

test.each([
  [{ project: { model: 'opus' } }, 1],
  [{ project: { model: 'claude-fable-5-2' } }, 1],
  [{ project: { model: 'sonnet' } }, 0],
  [{ project: { model: 'opus', env: FORCED } }, 0],
  [{ project: { model: 'opus' }, agents: [definition('Explore', { model: 'haiku' })] }, 0],
  [{}, 0],
])('explore-inherits under %j is raised %i times', (setup, count) => {
  expect(raisedInProject('explore-inherits', setup).map(({ severity }) => severity)).toEqual(Array(count).fill('info'));
});

test('main-model-unpinned is raised unless settings or ANTHROPIC_MODEL name one', () => {
  const raised = (setup) => raisedInProject('main-model-unpinned', setup);
  expect(raised({})).toMatchObject([{ severity: 'info' }]);
  expect([raised({ user: { model: 'opus' } }), raised({ inherited: { ANTHROPIC_MODEL: 'opus' } })]).toEqual([[], []]);
});
