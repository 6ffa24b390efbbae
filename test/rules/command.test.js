import { describe, expect, test } from 'vitest';
import { jsonl, launch, OTHER_SESSION, toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const APPROVED = { permissionDecision: { decision: 'accept', source: 'user_temporary' } };
const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;

const made = (t, commands, fields) =>
  commands.flatMap((command, at) => [t.call(toolUse(`c${at}`, 'Bash', { command })), t.answer(`c${at}`, 'ok', fields)]);

describe('the listing', () => {
  test('gives each rule its state, and counts the calls that it matches in all threads of this project', async () => {
    const home = scratch().writeAll({
      '~/.claude/settings.json': {
        permissions: { allow: ['Bash(make *)', 'bash(ls)', 'Bash(git push)'], deny: ['Read(.env)'] },
      },
      '.claude/settings.json': { permissions: { allow: ['Bash(npm test)'], ask: ['Bash(git *)'] } },
    });
    const t = transcript({ cwd: home.cwd });
    const rows = [t.prompt(), ...made(t, ['make', 'cd web && make all | tail', 'cat .env', 'makepkg'])];
    const agent = t.subagent('a1');
    const last = agent.call(toolUse('s1', 'Bash', { command: 'timeout 5 make' }));
    home.write(home.transcriptPath(), jsonl(rows));
    home.write(home.subagentPath('a1'), jsonl([agent.prompt(), last]));
    const elsewhere = transcript({ cwd: home.path('~/other'), sessionId: OTHER_SESSION });
    home.write(home.transcriptPath(OTHER_SESSION, home.path('~/other')), jsonl(made(elsewhere, ['make'])));

    const { rules } = await home.json(['rules']);
    expect(rules.map(({ behaviour, rule, state, uses }) => `${behaviour} ${rule} ${state} ${uses}`)).toEqual([
      'ask Bash(git *) active 0',
      'allow Bash(npm test) untrusted 0',
      'deny Read(.env) active 1',
      'allow Bash(make *) active 3',
      'allow bash(ls) dead 0',
      'allow Bash(git push) shadowed 0',
    ]);
    expect(rules[3]).toMatchObject({ file: '~/.claude/settings.json', lastUsedAt: last.timestamp });
  });

  test('proposes what would have saved prompts, and nothing risky, secret or allowed by now', async () => {
    const home = scratch().writeAll({ '~/.claude/settings.json': { permissions: { allow: ['Bash(make)'] } } });
    const twice = [
      ...[
        'docker compose up -d',
        'make',
        'python3 tool.py',
        'bash run.sh',
        'rm old.txt',
        'git push',
        'git reset --hard',
      ],
      ...[
        'cat ../.aws/credentials',
        'kubectl delete pod a',
        `curl -u me:${TOKEN} example.com`,
        'npx tsx a.ts',
        'chmod -R 777 *',
        'npm test $X; sh a',
        'ls ~/.ssh',
      ],
    ];
    const t = transcript({ cwd: home.cwd });
    const commands = [
      ...twice,
      ...twice,
      'npm test',
      'npm test -- -u | tail',
      'npm test a',
      'npm run deploy',
      'npm run seed',
    ];
    home.write(home.transcriptPath(), jsonl([t.prompt(), ...made(t, commands, APPROVED)]));

    expect((await home.json(['rules'])).proposals).toEqual([
      { rule: 'Bash(npm test *)', approvals: 3, examples: ['npm test', 'npm test -- -u | tail', 'npm test a'] },
      { rule: 'Bash(docker compose up -d)', approvals: 2, examples: ['docker compose up -d'] },
    ]);
    expect((await home.run(['rules'])).stdout).toContain('\n  "Bash(npm test *)", "Bash(docker compose up -d)"\n');
  });

  test('proposes rules beside a hook, and none for an MCP tool that removes or runs things', async () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'true' }] }] };
    const home = scratch().writeAll({ '~/.claude/settings.json': { hooks } });
    const t = transcript({ cwd: home.cwd });
    const tools = ['mcp__jira__getIssue', 'mcp__jira__deleteIssue', 'mcp__ide__executeCode', 'mcp__git__merge_pull'];
    const rows = [...tools, ...tools].flatMap((tool, at) => [
      t.call(toolUse(`c${at}`, tool, {})),
      t.answer(`c${at}`, 'ok', APPROVED),
    ]);
    home.write(home.transcriptPath(), jsonl([t.prompt(), ...rows]));
    expect((await home.json(['rules'])).proposals).toMatchObject([{ rule: 'mcp__jira__getIssue' }]);
  });

  test('counts the launches that name the model of a parameter rule', async () => {
    const home = scratch().writeAll({ '~/.claude/settings.json': { permissions: { ask: ['Agent(model:opus)'] } } });
    const t = transcript({ cwd: home.cwd });
    const rows = ['opus', 'haiku', undefined].map((model, at) => t.call(launch(`c${at}`, 'Explore', { model })));
    home.write(home.transcriptPath(), jsonl([t.prompt(), ...rows]));
    expect((await home.json(['rules'])).rules).toMatchObject([{ uses: 1 }]);
  });
});

describe('--explain', () => {
  test('gives the decision on each part, and exits 0 whatever it is', async () => {
    const home = scratch().writeAll({ '~/.claude/settings.json': { permissions: { allow: ['Bash(make *)'] } } });
    const { status, stdout } = await home.run([
      'rules',
      '--explain',
      'Bash(make && npm test | tail -5)',
      '--mode',
      'manual',
      '--json',
    ]);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      {
        mode: 'default',
        decision: 'ask',
        because: '`npm test` has no rule, `make` is allowed, `tail -5` is read-only.',
        rule: null,
        parts: [
          { input: 'make', decision: 'allow', rule: 'Bash(make *)' },
          { input: 'npm test', decision: 'ask', rule: null },
          { input: 'tail -5', decision: 'allow', rule: null },
        ],
        fix: 'Add "Bash(npm test)" to permissions.allow in .claude/settings.local.json.',
      },
    ]);
  });

  test('puts no fix in a tracked local file of an untrusted project, though it has no allow rule yet', async () => {
    const home = scratch().writeAll({ '.claude/settings.local.json': {} }).initGit();
    expect((await home.json(['rules', '--explain', 'Bash(make)'])).fix).toContain('in ~/.claude/settings.json');
  });

  test.for(['npm test', 'Bash', 'Bash(ls', 'bash(ls)', 'WebFetch(example.com)', ''])(
    'refuses "%s", with an example',
    async (call) => {
      const { status, stderr } = await scratch().run(['rules', '--explain', call]);
      expect([status, stderr]).toEqual([2, expect.stringContaining('Bash(npm test | tail -5)')]);
    },
  );

  test('names a settings file that the client drops, whose rules then count for nothing', async () => {
    const home = scratch().writeAll({ '.claude/settings.json': '{"permissions": {"deny": ["Read(.env)"],}}' });
    const { stdout, stderr } = await home.run(['rules', '--explain', 'Read(.env)']);
    expect([stdout, stderr]).toEqual([expect.stringMatching(/^allow/), expect.stringContaining('a trailing comma')]);
  });
});

test.for([[[]], [['--explain', `Bash(ls && login ${TOKEN} private)`]]])(
  'rules %j masks secrets, and --redact hides the rest',
  async ([args]) => {
    const home = scratch().writeAll({
      '~/.claude/settings.json': { permissions: { deny: [`Bash(login ${TOKEN} private)`] } },
    });
    const [plain, redacted] = await Promise.all(
      [[], ['--redact']].map((more) => home.run(['rules', ...args, '--json', ...more])),
    );
    expect(plain.stdout).toContain('Bash(login [secret] private)');
    expect(plain.stdout).not.toContain(TOKEN);
    expect(redacted.stdout).not.toMatch(/private|settings\.json/);
  },
);
