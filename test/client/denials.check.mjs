// The fix that crewtop gives for a denied call must let that call through when the job is run again.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../rig/home.mjs';
import { agent, read, stream } from '../../rig/scenarios/shop.mjs';
import { attachOnce, completeReportOf } from '../../src/runtime/monitor/once.ts';
import { clientHome } from '../../src/runtime/sources/client-home.ts';
import { onStage } from './support/stage.mjs';

const shell = (command) => ['Bash', { command }];
const write = (file_path) => ['Write', { file_path, content: 'x\n' }];
const TILL = { command: 'node', args: [`${import.meta.dirname}/support/till-server.mjs`, 'open'] };

/** Each has a target of its own, so that no call passes on another's rule. `$API` is the scripted API's host. */
const LIFTED_BY_RULES = [
  ...['node a', 'node b && node c', 'node d | node e', 'node f\nnode g', 'node h 2>&1 | tail -3', 'A=1 node i'].map(
    shell,
  ),
  ...['node -e "j(1)"', "node -e 'k|l'", 'node "m\\d(1)"', 'node "n\\\\d"', 'node $HOME', 'timeout 5 node o'].map(
    shell,
  ),
  ...[
    'touch p',
    'rm -rf q',
    'sed -i s/a/b/ README.md',
    'git push',
    'cd . && node r',
    'node s || true',
    'node t && node $X',
  ].map(shell),
  ...['t.txt', 'a folder/u.txt', 'app/[id]/v.tsx', 'app/(group)/w.tsx', '#x', '!y'].map(write),
  ['WebFetch', { url: 'https://$API/', prompt: 'Summarise.' }],
  ['WebSearch', { query: 'vat' }],
  ['mcp__till__open', { drawer: 'left' }],
  ['Skill', { skill: 'tidy' }],
];
const WITH_PATHS = [
  ...['node z > z.txt', 'echo hi >> log.txt', 'cat ../note', 'touch ../x', 'node out > ../out.txt'].map(shell),
  read('../.gitconfig'),
];
const NOT_LIFTED_BY_RULES = [
  ...['rm *.tmp', 'node bg &', 'touch .git/x', '(node sub)', 'cp -r a b'].map(shell),
  ...['.git/x', '.claude/hooks/a.sh', 'web/.npmrc', 'lefthook.yml'].map(write),
];

/** Gives `script` a function that makes all of `calls` in one job, and returns crewtop's report of it. */
function withJob(calls, script) {
  const main = { prompt: 'Try them', steps: [] };
  const scenario = {
    pace: 0,
    actors: { main },
    env: { ENABLE_TOOL_SEARCH: 'false' },
    homeFiles: { note: 'x\n', '.claude/settings.json': { skipWebFetchPreflight: true } },
    files: {
      '.claude/skills/tidy/SKILL.md': agent(
        { name: 'tidy', description: 'Tidy.', 'allowed-tools': 'Bash(zip)' },
        'Go.',
      ),
    },
  };
  return onStage(scenario, (rig) => {
    const filled = JSON.parse(JSON.stringify(calls).replace('$API', new URL(rig.env.ANTHROPIC_BASE_URL).host));
    let runs = 0;
    return script(async (mode, ...flags) => {
      const name = `job${++runs}`;
      main.steps.push(...filled.map((call) => ({ use: [call] })), { say: 'Tried.' });
      const servers = ['--mcp-config', JSON.stringify({ mcpServers: { till: TILL } })];
      await rig.headless(['-p', main.prompt, ...servers, ...flags, '--permission-mode', mode, ...stream], { name });
      const home = clientHome({ ...rig.env, CREWTOP_MANAGED_DIR: `${rig.out}/managed` });
      return completeReportOf(await attachOnce(`${rig.out}/${name}.jsonl`, { home }));
    }, rig);
  });
}

const rulesIn = ({ fix }) =>
  JSON.parse(`[${/^Add (".*") to permissions\.allow in \.claude\/settings\.local/.exec(fix)?.[1] ?? ''}]`);
const allow = ({ project }, rules) =>
  writeFiles(project, { '.claude/settings.local.json': { permissions: { allow: rules } } });

describe('the fix for a denial', () => {
  test.for(['manual', 'dontAsk'])('names rules that lift it in %s mode, in a folder that is not trusted', (mode) => {
    const calls = [...LIFTED_BY_RULES, ...WITH_PATHS];
    return withJob(calls, async (job, rig) => {
      const { denials } = await job(mode);
      expect(denials).toHaveLength(calls.length);
      expect(denials.filter((denial) => rulesIn(denial).length === 0).map(({ input }) => input)).toEqual([]);
      allow(rig, denials.flatMap(rulesIn));
      expect((await job(mode)).denials).toEqual([]);
    });
  });

  test("names no rule where even the call's own does not lift it", () =>
    withJob(NOT_LIFTED_BY_RULES, async (job, rig) => {
      expect((await job('manual')).denials.flatMap(rulesIn)).toEqual([]);
      allow(
        rig,
        NOT_LIFTED_BY_RULES.map(([, { command, file_path }]) => (command ? `Bash(${command})` : `Edit(/${file_path})`)),
      );
      expect((await job('manual')).denials).toHaveLength(NOT_LIFTED_BY_RULES.length);
    }));

  test('names the ask rule that dontAsk mode blames on itself', () =>
    withJob([shell('node a')], async (job, { project }) => {
      writeFiles(project, { '.claude/settings.json': { permissions: { ask: ['Bash(node *)'] } } });
      expect((await job('dontAsk')).denials).toMatchObject([
        { rule: 'Bash(node *)', file: '.claude/settings.json', fix: expect.stringMatching(/^Remove/) },
      ]);
    }));

  test('is to trust the folder where its own rule was ignored, which lifts it', () =>
    withJob([shell('node a')], async (job, { project, home }) => {
      writeFiles(project, { '.claude/settings.json': { permissions: { allow: ['Bash(node *)'] } } });
      expect((await job('manual')).denials).toMatchObject([{ fix: expect.stringMatching(/^Trust/) }]);
      const state = JSON.parse(fs.readFileSync(`${home}/.claude.json`, 'utf8'));
      writeFiles(home, { '.claude.json': { ...state, projects: { [project]: { hasTrustDialogAccepted: true } } } });
      expect((await job('manual')).denials).toEqual([]);
    }));

  test('names no rule in plan mode, where one does not help', () =>
    withJob([write('a.txt')], async (job, rig) => {
      allow(rig, ['Edit(/a.txt)']);
      const { denials } = await job('plan');
      expect(denials.map(rulesIn)).toEqual([[]]);
    }));
});
