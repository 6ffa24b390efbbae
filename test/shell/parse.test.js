import { expect, test } from 'vitest';
import { groupsAround } from '../../src/client/shell/command.ts';
import { parseShell } from '../../src/client/shell/parse.ts';
import { commandsRunBy } from '../../src/client/shell/scripts.ts';

const commands = (text) => parseShell(text).commands;
const nesting = (command) => [command.program, ...groupsAround(command).map(({ kind }) => kind)].join(' in ');

test('a list is split outside quotes, and each part knows what follows it', () => {
  const parts = commands('cd a && git commit -m "x && y" 2>&1 | tail -5 || true\nsleep 1 &');
  expect(parts.map(({ text, joint }) => [text, joint])).toEqual([
    ['cd a', '&&'],
    ['git commit -m "x && y" 2>&1', '|'],
    ['tail -5', '||'],
    ['true', ';'],
    ['sleep 1', '&'],
  ]);
  expect(parts[1]).toMatchObject({ args: ['commit', '-m', 'x && y'] });
  expect([parts[1].previous.text, parts[1].next.text]).toEqual(['cd a', 'tail -5']);
});

test.each([
  ['(cd a; make) | tail', ['cd in subshell', 'make in subshell', 'tail']],
  ['if a; then b; elif c; then d; else e; fi', ['a in if', 'b in if', 'c in if', 'd in if', 'e in if']],
  ['for f in $(ls); do { cat $f; }; done', ['ls in substitution in loop', 'cat in braces in loop']],
  ['echo "a $(date)" `id` <(ls)', ['date in substitution', 'id in substitution', 'ls in substitution', 'echo']],
  ['cat <<EOF\n$(date)\nEOF', ['date in substitution', 'cat']],
  ["cat <<'EOF'\n$(date)\nEOF", ['cat']],
  ['[[ -n $(pwd) ]] && f() { a; }', ['pwd in substitution in test', 'a in function']],
  ['echo $(( $(nproc) * 2 ))', ['nproc in substitution', 'echo']],
])('%j is nested as written', (text, expected) => expect(commands(text).map(nesting)).toEqual(expected));

test('a group has the joint and the redirections that follow it', () => {
  const [{ joint, parent }] = commands('{ make; } 2>&1 | tail');
  expect([joint, parent.joint, parent.redirections[0].kind, parent.next.program]).toEqual([
    undefined,
    '|',
    'duplicate',
    'tail',
  ]);
});

test('words, assignments and redirections are told apart', () => {
  const [command] = commands(`CI=1 A="x y" ./bin/go 'a$b' "$HOME/c" *.go {a,b} <in >>out 2>&1`);
  expect(command.assignments.map(({ name, value }) => [name, value.value])).toEqual([
    ['CI', '1'],
    ['A', 'x y'],
  ]);
  expect([command.program, ...command.args]).toEqual(['go', 'a$b', '$HOME/c', '*.go', '{a,b}']);
  expect(command.words.flatMap((word) => word.expansions.map(({ kind, quoted }) => [kind, quoted]))).toEqual([
    ['variable', true],
    ['glob', false],
    ['braces', false],
  ]);
  expect(command.redirections.map(({ kind, target }) => `${kind} ${target.value}`)).toEqual([
    'read in',
    'write out',
    'duplicate 1',
  ]);
});

test.each([
  ['timeout -k 5 60 nice -n 3 npm test', ['timeout', 'nice'], 'npm'],
  ['sudo -u root env A=1 /bin/rm x', ['sudo', 'env'], 'rm'],
  ['uv run --with ruff ruff check', ['uv run'], 'ruff'],
  ['bunx --bun bun test', ['bunx'], 'bun'],
  ['time -p make', [], 'make'],
  ['command -v pytest', [], 'command'],
  ['env', [], 'env'],
])('%j is unwrapped', (text, wrappers, program) => {
  const [command] = commands(text);
  expect([command.wrappers.map(({ name }) => name), command.program]).toEqual([wrappers, program]);
});

test.each(['echo "a', 'npm test &&', 'echo $(if)', 'a >', `${'$('.repeat(5000)}a${')'.repeat(5000)}`])(
  'what does not parse gives nothing (%#)',
  (text) => expect([parseShell(text), commandsRunBy(text)]).toEqual([undefined, []]),
);

test("a shell's script is read too, and stands where the shell does", () => {
  const run = commandsRunBy(`wsl -e bash -lc 'cd a && eval "make test"' | tail`);
  expect(run.map(nesting)).toEqual(['bash', 'cd in script', 'eval in script', 'make in script in script', 'tail']);
  expect(run[1].parent.joint).toBe('|');
});

test.each([' && ', '; ', '\n'])('of a very long list only the ends are read, and never as the whole (%j)', (joint) => {
  const text = ['first', ...Array(100_000).fill('true'), 'last'].join(joint);
  const programs = commandsRunBy(text).map(({ program }) => program);
  expect(programs.length).toBeLessThan(25_000);
  expect([[...new Set(programs)], parseShell(text)]).toEqual([['first', 'true', 'last'], undefined]);
});
