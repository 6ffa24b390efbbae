import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SessionList } from '../../src/runtime/monitor/session-list.ts';
import { forAll } from '../support/property.js';
import { jsonl, OTHER_SESSION, SESSION, START, toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const says = (text) => ({ content: [{ type: 'text', text }] });
const found = (home, query, options) => new SessionList({ home: home.clientHome, ...options }, query).readOnce(50);
const matchOf = (home, query) => found(home, query)[0]?.match;

function homeWith(write, spell = jsonl) {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  home.write(home.transcriptPath(), spell([t.prompt('Begin.'), t.reply(), ...write(t, home)]));
  return home;
}

const edit = (t, id, path, result) => [t.call(toolUse(id, 'Edit', { file_path: path })), t.answer(id, 'ok', result)];

describe('a text', () => {
  test.for([
    ['prompt', (t) => [t.prompt('Count the herons.')]],
    [
      'prompt',
      (t) => [t.prompt([{ type: 'image' }, { type: 'text', text: 'See.' }, { type: 'text', text: 'Herons!' }])],
    ],
    ['prompt', (t) => [t.prompt('<command-name>/count</command-name><command-args>herons</command-args>')]],
    [
      'prompt',
      (t) => [t.row('attachment', { attachment: { type: 'queued_command', commandMode: 'prompt', prompt: 'herons' } })],
    ],
    ['prompt', (t) => [t.prompt(`${'word '.repeat(100_000)}herons`)]],
    ['reply', (t) => [t.answer('c1', 'x'.repeat(500_000)), t.reply(says('Two HERONS.'))]],
    ['reply', (t) => [t.reply(says(`${'word '.repeat(100_000)}herons ${'word '.repeat(100_000)}`))]],
    ['title', (t) => [t.title('Of herons')]],
    ['branch', (t) => [t.prompt('Go.', { gitBranch: 'fix/herons' })]],
  ])('is found in a %s (%#)', ([kind, write]) => {
    expect(matchOf(homeWith(write), { text: 'herons' })).toMatchObject({
      kind,
      excerpt: expect.stringMatching(/herons/i),
    });
  });

  test.for(['/count grey herons', 'nt grey', '/count'])('is found in a typed command, as "%s"', (text) => {
    const command = '<command-message>count</command-message>\n<command-name>/count</command-name>';
    const home = homeWith((t) => [t.prompt(`${command}\n<command-args>grey herons</command-args>`)]);
    expect(matchOf(home, { text })?.excerpt).toBe('/count grey herons');
  });

  test('gives an excerpt that cuts no character in two', () => {
    const home = homeWith((t) => [t.prompt(`${'🦩'.repeat(50)} herons ${'🦩'.repeat(90)}`)]);
    expect(matchOf(home, { text: 'herons' }).excerpt).toMatch(/^…🦩+ herons 🦩+…$/u);
  });

  test('lists every match, however many', async () => {
    const home = scratch();
    for (let number = 0; number < 55; number++) {
      const sessionId = `${number}`.padStart(8, '0') + SESSION.slice(8);
      home.write(home.transcriptPath(sessionId), [transcript({ cwd: home.cwd, sessionId }).prompt('herons')]);
    }
    expect((await home.json(['sessions', 'herons'])).sessions).toHaveLength(55);
    expect((await home.json(['sessions'])).sessions).toHaveLength(50);
  });

  test('is not found in what only the client, a tool or a subagent wrote', () => {
    const home = homeWith((t) => [
      t.reply({ content: [{ type: 'thinking', thinking: 'herons' }, toolUse('c1', 'Bash', { command: 'ls herons' })] }),
      t.answer('c1', 'herons'),
      t.prompt('herons', { isMeta: true }),
      t.prompt('herons', { isCompactSummary: true }),
      t.prompt('<local-command-stdout>herons</local-command-stdout>'),
      t.prompt('<task-notification><task-id>a</task-id><summary>herons</summary></task-notification>'),
      t.prompt([
        { type: 'text', text: '<system-reminder>herons</system-reminder>' },
        { type: 'text', text: 'Go.' },
      ]),
      t.subagent('a1').reply(says('herons')),
    ]);
    expect(found(home, { text: 'herons' })).toEqual([]);
  });

  test('is found as typed, however its file spells it', () => {
    const inAscii = (records) =>
      jsonl(records).replace(/[^ -~\n]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const spellings = [
      jsonl,
      inAscii,
      (records) => jsonl(records).replaceAll('/', '\\/'),
      (records) => `\ufeff${jsonl(records).replaceAll('\n', '\r\n')}`,
      (records) => jsonl(records).trimEnd(),
    ];
    const home = scratch();
    const texts = fc.string({ unit: fc.constantFrom(...'aK"\\/.*[($<éÓñσЖ請🙂 \t\n'), minLength: 1, maxLength: 80 });
    forAll(100, texts, fc.constantFrom(...spellings), fc.constantFrom('NFC', 'NFD'), (text, spell, form) => {
      const t = transcript();
      home.write(home.transcriptPath(), spell([t.prompt('Go'), t.reply(says(`-${text.normalize(form)}-`))]));
      expect(found(home, { text: text.toUpperCase() })).toHaveLength(1);
      expect(found(home, { text: `${text}.*!` })).toHaveLength(0);
    });
  });

  test('gives an excerpt with no secret, even one that was searched for', () => {
    const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const home = homeWith((t) => [t.prompt(`Push with ${token} please`)]);
    for (const text of ['please', token.slice(10, 20)]) {
      expect(matchOf(home, { text }).excerpt).toMatch(/^Push with (?!.*a1B2c3).* please$/);
    }
  });
});

describe('a file', () => {
  test('counts once its edit has succeeded, and only by its whole path', () => {
    const home = homeWith((t, { cwd }) => [
      ...edit(t, 'c1', `${cwd}/src/vat.py`),
      ...edit(t, 'c2', `${cwd}/cart.py`, { isError: true }),
    ]);
    const count = (file) => found(home, { file }).length;
    expect(['src/vat.py', './src/vat.py', `${home.cwd}/src/vat.py`].map(count)).toEqual([1, 1, 1]);
    expect(['vat.py', 'cart.py', '/elsewhere/src/vat.py'].map(count)).toEqual([0, 0, 0]);
  });

  test("is named from its repository's root, also from a subfolder and a subagent's worktree", () => {
    const home = scratch().writeAll({ 'app/a.py': '' }).initGit();
    const [cwd, tree] = [home.path('app'), home.path('.claude/worktrees/agent-a1')];
    const t = transcript({ cwd });
    home.write(home.transcriptPath(SESSION, cwd), [t.prompt(), ...edit(t, 'c1', `${cwd}/a.py`)]);
    home.write(home.subagentPath('a1', SESSION, cwd), edit(t.subagent('a1', { cwd: tree }), 'c2', `${tree}/app/b.py`));
    expect(['app/a.py', 'app/b.py', 'a.py'].map((file) => matchOf(home, { file })?.excerpt)).toEqual([
      'app/a.py',
      'app/b.py',
      undefined,
    ]);
  });

  test('narrows a text, as a time does', () => {
    const home = homeWith((t, { cwd }) => edit(t, 'c1', `${cwd}/vat.py`));
    home.register({ status: 'idle' });
    expect(matchOf(home, { text: 'begin', file: 'vat.py', since: START })).toMatchObject({ excerpt: 'Begin.' });
    expect(found(home, { text: 'begin', file: 'cart.py' })).toEqual([]);
    expect(found(home, { text: 'begin', since: START + 60_000 })).toEqual([]);
  });
});

test('the board finds what is typed, in words and among edited files', async () => {
  const home = homeWith((t, { cwd }) => edit(t, 'c1', `${cwd}/src/vat.py`));
  home.write(home.transcriptPath(OTHER_SESSION), [
    transcript({ sessionId: OTHER_SESSION }).prompt('What is vat.py for?'),
  ]);
  const list = new SessionList({ home: home.clientHome });
  list.start(() => {});
  onTestFinished(() => list.stop());
  const finds = (text, kinds) => {
    list.search(text);
    const kindsFound = () => list.listings.flatMap(({ foundFor, match }) => (foundFor === text ? match.kind : []));
    return vi.waitFor(() => expect(kindsFound().sort()).toEqual(kinds), { timeout: 20_000 });
  };
  await finds('vat.p', ['file', 'prompt']);
  await finds('what is', ['prompt']);
});

describe('the command that resumes a session', () => {
  /** Runs it with a `claude` that only says where and how it was started. */
  async function resumed(home, args = [], env = {}) {
    home.write('~/bin/claude', '#!/bin/sh\nprintf "%s|%s|%s" "$PWD" "$CLAUDE_CONFIG_DIR" "$*"');
    home.sh('chmod +x ~/bin/claude');
    const [{ resume }] = (await home.json(['sessions', ...args], { env })).sessions;
    expect(resume).not.toMatch(/[^\P{Cc}\n]/u);
    return (
      await home.spawn('/bin/sh', ['-c', resume], {
        env: { ...env, PATH: `${home.path('~/bin')}:${process.env.PATH}` },
      }).ended
    ).stdout;
  }

  test("is safe to paste, whatever the folder's name", async () => {
    const home = scratch({ project: "it's \\' $(touch x) `y` \u001b[201~\n; z" });
    home.write(home.transcriptPath(), [transcript({ cwd: home.cwd }).prompt()]);
    expect(await resumed(home)).toBe(`${home.cwd}||--resume ${SESSION}`);
  });

  test.for(['', '/src/tax'])(
    'leads to the worktree that the transcript has moved to, from "%s" in it',
    async (inner) => {
      const home = scratch().writeAll({ '.claude/worktrees/fix/a': '' });
      const [t, cwd] = [transcript({ cwd: home.cwd }), home.path('.claude/worktrees/fix')];
      home.write(home.transcriptPath(SESSION, cwd), [t.prompt(), t.reply({ cwd: cwd + inner })]);
      expect(await resumed(home)).toBe(`${cwd}||--resume ${SESSION}`);
    },
  );

  test('leads to the repository once that worktree has been removed', async () => {
    const home = scratch();
    const cwd = home.path('.claude/worktrees/fix');
    home.write(home.transcriptPath(SESSION, cwd), [transcript({ cwd }).prompt()]);
    expect(await resumed(home)).toBe(`${home.cwd}||--resume ${SESSION}`);
  });

  test('names its own home, whichever the shell has', async () => {
    const home = homeWith(() => []);
    const work = home.path('~/work home');
    expect(await resumed(home, ['--home', home.clientHome.config], { CLAUDE_CONFIG_DIR: work })).toContain('||');
    home.sh('mv ~/.claude ~/"work home"');
    expect(await resumed(home, ['--home', work])).toContain(`|${work}|`);
  });
});
