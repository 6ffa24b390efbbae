// Doctor must call a settings file or a definition dropped exactly where the client drops it.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../rig/home.mjs';
import { agent, stream } from '../../rig/scenarios/shop.mjs';
import { readSettings } from '../../src/client/settings/settings.ts';
import { GUARDING_EVENTS } from '../../src/client/settings/settings-types.ts';
import { settingsType, variantsOf } from './support/settings-type.mjs';
import { onStage } from './support/stage.mjs';

const FILE = '.claude/settings.json';
const MATCHER = { matcher: 'Bash', hooks: [{ type: 'command', command: 'true' }] };
const GUARD = { PreToolUse: [MATCHER] };

/** Mistakes that the type has no place for. */
const MISPLACED = [
  ...[GUARD, MATCHER, { PreToolUse: [] }, { PostToolUse: [MATCHER] }, { odd: [MATCHER] }, { env: { PreToolUse: 'x' } }],
  ...[[MATCHER], [GUARD], MATCHER, { hooks: GUARD }, { preToolUse: [MATCHER] }, { Odd: MATCHER }].map((hooks) => ({
    hooks,
  })),
  ...[MATCHER, GUARD, [GUARD]].map((Stop) => ({ hooks: { Stop } })),
  ...[GUARD, { hooks: GUARD }, { hooks: { Stop: [MATCHER] } }].map((permissions) => ({ permissions })),
  ...[GUARD, { Stop: [MATCHER] }].map((Hooks) => ({ Hooks })),
  { a: { b: { c: { d: GUARD } } } },
  { a: { b: { c: { d: { e: GUARD } } } } },
];

/** Doctor does not follow the client into the plugins that a marketplace lists inline. It may miss a fault there. */
const UNCHECKED = /Marketplaces.*\.plugins/;

function everyVariant() {
  const type = settingsType(fs.readFileSync(process.env.SDK_DECLARATIONS, 'utf8'));
  const variants = [...variantsOf(type)].filter(([place]) => place !== '');
  const guarding = variants
    .filter(([place]) => place.startsWith('.hooks.name'))
    .flatMap(([place, { hooks }]) => GUARDING_EVENTS.map((event) => [place, { hooks: { [event]: hooks.name } }]));
  const all = [...variants, ...guarding, ...MISPLACED.map((settings) => ['misplaced', settings])];
  // The client lists a file among its sources only if something of it is left.
  return new Map(all.map(([place, settings]) => [JSON.stringify({ canary: 1, ...settings }), place]));
}

const modelIn = (log) => /"subtype":"init".*?"model":"([^"]*)/.exec(fs.readFileSync(log, 'utf8'))?.[1];

describe('settings', () => {
  test('a wrong value at every place of the Settings type drops the file for both, or for neither', () =>
    onStage({ trusted: true }, ({ control, project }) =>
      control([], async (ask) => {
        const variants = everyVariant();
        const disagreements = [];
        let dropped = 0;
        for (const [source, place] of variants) {
          writeFiles(project, { [FILE]: source });
          const { sources } = await ask('get_settings');
          const drops = !sources.some((loaded) => loaded.source === 'projectSettings');
          const { fault } = readSettings(source);
          if (drops) dropped++;
          if (drops ? !fault && !UNCHECKED.test(place) : fault) disagreements.push(`${source}: ${fault ?? 'missed'}`);
        }
        console.log(`The client dropped ${dropped} of ${variants.size} files.`);
        expect(dropped).toBeGreaterThan(1000);
        expect(disagreements).toEqual([]);
      }),
    ));

  const boss = {
    'shop/.claude/agents/boss.md': agent({ name: 'boss', description: 'Leads.', model: 'haiku' }, 'Lead.'),
  };
  test.for([
    ['a wrong value', { model: 'haiku', cleanupPeriodDays: 0 }, { model: 'sonnet' }, 'sonnet'],
    ['a wrong value that is forgiven', { model: 'haiku', effortLevel: 3 }, { model: 'sonnet' }, 'haiku'],
    ['a flat guarding hook', { model: 'haiku', hooks: { PreToolUse: MATCHER.hooks } }, { model: 'sonnet' }, 'sonnet'],
    ['the agent setting', { agent: 'boss', model: 'opus', env: { ANTHROPIC_MODEL: 'sonnet' } }, {}, 'haiku'],
    [
      'an empty variable',
      { model: 'sonnet', env: { ANTHROPIC_MODEL: '' } },
      { env: { ANTHROPIC_MODEL: 'haiku' } },
      'sonnet',
    ],
    ['a default model', { env: { ANTHROPIC_DEFAULT_MODEL: 'sonnet' } }, {}, 'sonnet'],
    ['a list of older versions', { model: 'opus' }, { availableModels: ['claude-opus-4'] }, 'claude-opus-4-8'],
    [
      'a model that is not on the list',
      { model: 'haiku', availableModels: ['sonnet'], env: { ANTHROPIC_DEFAULT_MODEL: 'sonnet' } },
      {},
      'sonnet',
    ],
    ['server settings left over', { model: 'sonnet' }, {}, 'sonnet', { model: 'haiku' }],
  ])('a job starts on the model that doctor names, with %s', ([, project, user, family, remote = {}]) => {
    const homeFiles = { ...boss, '.claude/settings.json': user, '.claude/remote-settings.json': remote };
    return onStage({ trusted: true, pace: 0, files: { [FILE]: project }, homeFiles }, async (rig) => {
      const { mainModel } = await rig.crewtopJson('doctor');
      await rig.headless(['-p', 'Hello', ...stream]);
      expect([mainModel, modelIn(`${rig.out}/job.jsonl`)]).toEqual([family, expect.stringContaining(family)]);
    });
  });
});

const FRONTMATTER = [
  ...['"Says" hello: twice', "'It' is: so", '"open', '[one, two]', '[one] two', '{a: b}', '5', 'true', '" "', '@x'],
  ...['Examples:', 'a: b\n  more', 'a\nstray line', 'a\nuser: "Chase" x', 'a\nuser: "Chase" x: y', 'a\nuser: "a": "b"'],
  ...['a\nk2: b: c', 'a\ndescription: b', 'a\ntools: *', 'a\ntools:\n\t- Read', '"a \\d b"', 'a\nmodel: 5'],
].map((description, index) => [`agent${index}`, `name: agent${index}\ndescription: ${description}`]);

/** The project's own subagents, as the client and doctor list them when started in `folder`. */
async function agentsIn(folder, { run }) {
  const inFolder = async (command) => (await run('sh', '-c', `cd "$0" && ${command}`, folder)).stdout;
  const own = (names) => names.filter((name) => name.startsWith('agent')).sort();
  const log = await inFolder(`claude -p Hello ${stream.join(' ')}`);
  const { agents } = JSON.parse(await inFolder('crewtop doctor --json'));
  return { client: own(JSON.parse(/"agents":(\[.*?\])/.exec(log)[1])), doctor: own(agents.map(({ type }) => type)) };
}

describe('definitions', () => {
  test('odd frontmatter loads for both, or for neither', () => {
    const files = FRONTMATTER.map(([name, fields]) => [`.claude/agents/${name}.md`, `---\n${fields}\n---\nGo.\n`]);
    return onStage({ trusted: true, pace: 0, files: Object.fromEntries(files) }, async (rig) => {
      const { client, doctor } = await agentsIn('.', rig);
      expect(client.length).toBeGreaterThan(5);
      expect(doctor).toEqual(client);
    });
  });

  test("outside git, a parent folder's are loaded", () => {
    const define = (name) => agent({ name, description: 'Helps.' }, 'Go.');
    const homeFiles = {
      'work/app/README.md': '',
      'work/.claude/agents/a.md': define('agent-above'),
      '../.claude/agents/a.md': define('agent-over-the-home'),
    };
    return onStage({ pace: 0, homeFiles }, async (rig) => {
      expect(await agentsIn('../work/app', rig)).toEqual({ client: ['agent-above'], doctor: ['agent-above'] });
    });
  });
});

describe('repositories', () => {
  test("a bare repository's worktree is trusted under the bare folder", () =>
    onStage({ pace: 0, files: { [FILE]: { permissions: { allow: ['Bash(make)'] } } } }, async ({ sh, run, home }) => {
      sh('git clone -q --bare . ../bare.git && git -C ../bare.git worktree add -q ../tree main');
      const said = async (command) => (await run('sh', '-c', `cd ../tree && ${command} 2>&1`)).stdout;
      for (const command of ['claude -p Hello', 'crewtop doctor'])
        expect(await said(command)).toContain(`projects["${home}/bare.git"]`);
    }));

  test.for([
    ['main', 1],
    ['master', 1],
    ['trunk', 0],
  ])('without origin/HEAD, and pushed to %s, a worktree starts %i behind', ([branch, behind]) => {
    const launch = [
      'Agent',
      { subagent_type: 'auditor', description: 'Audit', prompt: 'Count.', run_in_background: false },
    ];
    const scenario = {
      trusted: true,
      pace: 0,
      files: {
        '.claude/agents/auditor.md': agent({ name: 'auditor', description: 'Audits.', isolation: 'worktree' }, 'Go.'),
      },
      actors: {
        main: { prompt: 'Audit it', steps: [{ use: [launch] }] },
        auditor: { prompt: 'Count.', steps: [{ use: [['Bash', { command: 'git log --format=%s' }]] }] },
      },
    };
    return onStage(scenario, async ({ sh, headless, crewtopJson }) => {
      sh(
        `git branch -M ${branch} && git init -q --bare -b ${branch} ../remote.git && git remote add origin ../remote.git`,
      );
      sh(`git push -qu origin ${branch} && git commit -q --allow-empty -m 'Local only'`);
      const { findings } = await crewtopJson('doctor');
      await headless(['-p', 'Audit it', ...stream]);
      const seen = sh(`grep -h '"tool_result"' ~/.claude/projects/*/*/subagents/*.jsonl`);
      expect(seen).toContain('Start the shop');
      expect(seen.includes('Local only')).toBe(behind === 0);
      expect(findings.filter(({ code }) => code === 'worktree-misses-commits')).toHaveLength(behind);
    });
  });
});
