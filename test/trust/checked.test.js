import { expect, test } from 'vitest';
import { resultPhrases } from '../../src/analysis/report/result-words.ts';
import { checkedBefore } from '../../src/analysis/trust/trust.ts';
import { only, reportOf, workspaceOf } from '../support/pipeline.js';
import { transcript } from '../support/records.js';
import { edit, recordsOf, reportOfSteps, sh, trustOf } from './steps.js';

const pass = (command, output) => sh(command, output);
const fail = (command, output = 'broke') => sh(command, output, 1);
const unknown = (command) => sh(`${command} | tail`, 'anything');
const CODE = edit('vat.js');

test.each([
  ['none', 'only an edit', [CODE]],
  ['passed', 'a pass after the edit', [fail('npm test'), CODE, pass('npm test')]],
  ['failed', 'a pass of another kind', [fail('npm test'), pass('npm run lint')]],
  ['passed', 'the same command, pipes aside', [fail('npm test'), sh('npm run test | tail', '# pass 1\n# fail 0')]],
  ['failed', 'an unknown run of the same', [fail('npm test'), unknown('npm test')]],
  ['passed', 'the same runner on more', [fail('pytest tests/test_a.py::test_b -x'), pass('python -m pytest tests')]],
  ['failed', 'the same runner on less', [fail('pytest'), pass('pytest -k vat')]],
  ['failed', 'a filter joined to its option', [fail('pytest'), pass('pytest -kvat')]],
  ['passed', 'a project that is the default', [fail('tsc'), pass('tsc -p tsconfig.json')]],
  ['passed', "all of Cargo's workspace", [fail('cargo test -p a'), pass('cargo test --workspace')]],
  ['failed', 'the same runner on another file', [fail('jest a.test.js'), pass('jest b.test.js')]],
  ['failed', 'the same command in another folder', [fail('cd api && npm test'), pass('cd web && npm test')]],
  ['passed', 'all the packages of Go', [fail('go test ./a -run Adds'), pass('go test -count 1 ./...')]],
  ['failed', 'one package of Go', [fail('go test ./a/b'), pass('go test ./a')]],
  ['failed', 'another task', [fail('npm run test:e2e'), pass('npm run test:unit')]],
  ['failed', 'one workspace', [fail('pnpm test'), pass('pnpm --filter web test')]],
  [
    'passed',
    'a task that ran the runner on all',
    [fail('go test ./a'), pass('mise run test:ci', 'ok  \tshop/a\t0.1s')],
  ],
  ['stale', 'an edit after a pass', [pass('npm test'), CODE]],
  ['stale', 'an edit after a failure', [fail('npm test'), CODE]],
  ['stale', 'tests only before the edit', [pass('npm test'), CODE, pass('tsc')]],
  ['stale', 'a failed kind only before the edit', [fail('tsc'), CODE, pass('npm test')]],
  ['passed', 'a passed linter only before the edit', [pass('eslint .'), CODE, pass('npm test')]],
  ['passed', 'a kind that failed and then passed', [fail('tsc'), CODE, pass('tsc'), CODE, pass('npm test')]],
  ['unknown', 'nothing of its kind passed', [pass('tsc'), unknown('npm test')]],
  ['passed', 'another of its kind passed', [pass('jest a'), unknown('npm test')]],
  ['passed', 'an edit before the check in one call', [pass('npm test'), sh("sed -i 's/a/b/' vat.js && npm test")]],
  ['stale', 'an edit after the check in one call', [sh("npm test && sed -i 's/a/b/' vat.js")]],
  ['failed', 'an edit that a failure prevented', [fail("npm test && sed -i 's/a/b/' vat.js", '# fail 1')]],
  [
    'failed',
    'a pass of the stashed code',
    [fail('npm test'), sh('git stash; npm test; git stash pop', '# pass 1\n# fail 0')],
  ],
  ['passed', 'a failure of the stashed code', [pass('npm test'), sh('git stash; npm test; git stash pop', '# fail 1')]],
  ['stale', 'a pass in a worktree', [pass('npm test'), CODE, pass('cd .claude/worktrees/a && npm test')]],
  ['passed', 'a failure outside', [pass('npm test'), fail('cd /tmp/trial && npm test')]],
])('%s: %s', (checked, _, steps) => expect(trustOf(...steps).checked).toBe(checked));

test.each([
  "sed -i '' -e 's/a/b/' src/vat.js",
  "perl -0pi -e 's/a/b/' vat.js",
  "grep -rl a . | xargs sed -i 's/a/b/'",
  "find src -name '*.js' -exec sed -i 's/a/b/' {} +",
  "for f in README.md vat.js; do sed -i 's/a/b/' $f; done",
  'patch -p1 < /tmp/fix.diff',
  'git apply /tmp/fix.diff',
  "cat > src/vat.js <<'EOF'\na\nEOF",
  'echo a | tee -a vat.py',
  '{ echo a; echo b; } >> vat.py',
  'cd /tmp && echo a >> ~/shop/vat.go',
])('%j is an edit', (command) => expect(trustOf(pass('npm test'), sh(command)).checked).toBe('stale'));

test.each([
  edit('README.md'),
  edit('/tmp/trial.js'),
  edit('/home/dev/shop/.claude/worktrees/a/vat.js'),
  { ...CODE, isError: true, content: 'String to replace not found' },
  sh("sed -n 's/a/b/p' vat.js; sed -E -i '' 's/a/b/' notes.txt"),
  sh('cd /tmp && echo a > vat.js'),
  sh('git apply --check fix.diff; ls > files.log; echo a > dist/vat.js'),
])('what is no edit of the code (%#)', (step) => expect(trustOf(pass('npm test'), step).checked).toBe('passed'));

test('a session that began in a subfolder edits the whole checkout', () => {
  const steps = [pass('npm test'), edit('/home/dev/shop/lib/vat.js')];
  const { trust } = reportOfSteps(steps, { cwd: '/home/dev/shop/api', workspace: workspaceOf({ git: {} }) });
  expect(trust).toMatchObject({ checked: 'stale', risks: [] });
});

test("a session's checkout is the worktree that it has entered", () => {
  const t = transcript();
  const inWorktree = (records) => records.map((record) => ({ ...record, cwd: '/home/dev/shop/.claude/worktrees/a' }));
  const { trust } = reportOf([t.prompt(), ...inWorktree(recordsOf(t, [CODE, fail('npm test')]))]);
  expect(trust.checked).toBe('failed');
});

test('each check says whether it still stands', () => {
  const steps = [pass('tsc'), fail('npm test'), CODE, pass('npm test'), pass('cd /tmp && npm test')];
  expect(trustOf(...steps).checks.map(({ standing }) => standing)).toEqual([
    'stale',
    'replaced',
    'current',
    'elsewhere',
  ]);
});

test('it is known as of each prompt', () => {
  const prompt = (t) => t.prompt();
  const { trust, marks } = reportOfSteps([CODE, prompt, fail('npm test'), prompt, CODE, prompt, pass('npm test')]);
  const prompts = marks.filter(({ type }) => type === 'prompt').slice(1);
  expect([...prompts, undefined].map((end) => checkedBefore(trust, end))).toEqual([
    'none',
    'failed',
    'stale',
    'passed',
  ]);
});

test('check-failed is raised once the turn has ended, and quotes nothing under --redact', () => {
  const t = transcript();
  const working = [t.prompt(), ...recordsOf(t, [fail('npm test'), fail('tsc')])];
  const raised = (records, options) => only('check-failed', reportOf(records, options).findings);
  expect(raised(working)).toEqual([]);
  const ended = [...working, t.reply()];
  expect(raised(ended)).toMatchObject([{ severity: 'warning', message: expect.stringContaining('tsc') }]);
  expect(JSON.stringify(raised(ended, { redact: true }))).not.toMatch(/tsc|npm/);
});

test('the result at a glance says only what there is to say, also under --redact', () => {
  const phrases = (steps) => resultPhrases(reportOfSteps(steps, { redact: true })).map(({ text }) => text);
  expect(phrases([sh('ls')])).toEqual([]);
  expect(phrases([CODE])).toEqual(['1 file', 'no checks']);
  expect(phrases([fail('npm test'), sh('git commit -qm a && git push')])).toEqual([
    'checks failed',
    '1 commit',
    '1 risk',
  ]);
});

test.each(['.claude/worktrees', '.worktrees'])(
  'the checks in %s count for the edits there, and for no others',
  (folder) => {
    const cwd = `/home/dev/shop/${folder}/a`;
    const checkedAfter = (before, there, after = []) => {
      const t = transcript();
      const start = [t.prompt(), ...recordsOf(t, before, 'before')];
      const visit = recordsOf(t, there).map((record) => ({ ...record, cwd }));
      return reportOf([...start, ...visit, ...recordsOf(t, after, 'after')]).trust.checked;
    };
    expect(checkedAfter([CODE], [edit(`${cwd}/vat.js`), pass('npm test')], [sh('git push')])).toBe('stale');
    expect(checkedAfter([], [edit(`${cwd}/vat.js`), pass('npm test')], [sh('git push')])).toBe('passed');
    expect(checkedAfter([CODE, pass('npm test')], [fail('npm test')])).toBe('failed');
    expect(checkedAfter([], [edit(`${cwd}/vat.js`), pass('npm test')])).toBe('passed');
    expect(checkedAfter([CODE], [edit(`${cwd}/vat.js`), fail('npm test')])).toBe('failed');
    expect(checkedAfter([CODE, fail('npm test')], [pass('npm test')])).toBe('failed');
    expect(checkedAfter([pass('npm test'), CODE], [pass('npm test')])).toBe('stale');
  },
);
