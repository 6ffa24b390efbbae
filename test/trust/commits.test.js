import { expect, test } from 'vitest';
import { sh, trustOf } from './steps.js';

const MADE = '[main 9955f1c] Round VAT\n 1 file changed, 1 insertion(+)';

test.each([
  ['git commit -am "Round VAT"', MADE, 0, [['9955f1c', 'Round VAT']]],
  ['git commit --amend --no-edit', '[detached HEAD 9955f1c] Round VAT', 0, [['9955f1c', 'Round VAT']]],
  ['git commit -m "Round VAT" && git push', `${MADE}\nerror: failed to push`, 1, [['9955f1c', 'Round VAT']]],
  ['git commit -q -m "$(cat <<\'EOF\'\nRound VAT\n\nWhy.\nEOF\n)"', '', 0, [[undefined, 'Round VAT']]],
  ["git commit -qF - <<'EOF'\nRound VAT\nEOF", '', 0, [[undefined, 'Round VAT']]],
  [
    'git commit -qm "Round VAT"; git log --oneline -2',
    '9955f1c Round VAT\n577d519 Start',
    0,
    [['9955f1c', 'Round VAT']],
  ],
  ['git commit -m "Round VAT" | tail -1', ' 1 file changed, 1 insertion(+)', 0, [[undefined, 'Round VAT']]],
  [
    'git commit -qm One && git commit -qm Two',
    '',
    0,
    [
      [undefined, 'One'],
      [undefined, 'Two'],
    ],
  ],
  ['git commit -qm One && git push', 'To example.com:shop.git\nerror: failed to push', 1, [[undefined, 'One']]],
  ['git commit -am wip', 'Say what changed.', 1, []],
  ['git commit -am wip 2>&1 | tail -3', 'Say what changed.', 0, []],
  ['git commit -qm wip || true', 'nothing to commit, working tree clean', 0, []],
  ['git commit --dry-run -m wip', '', 0, []],
  ['cat log.txt', MADE, 0, []],
])('the commits of %j (%#)', (command, output, exitCode, commits) => {
  expect(trustOf(sh(command, output, exitCode)).commits.map(({ sha, subject }) => [sha, subject])).toEqual(commits);
});

test("the client's own record names a commit, also one that a script made", () => {
  const toolUseResult = { gitOperation: { commit: { sha: 'd4e5f9c' } } };
  const { commits } = trustOf({ ...sh('git commit -qm Round'), toolUseResult }, { ...sh('./ship'), toolUseResult });
  expect(commits.map(({ sha, subject }) => [sha, subject])).toEqual([
    ['d4e5f9c', 'Round'],
    ['d4e5f9c', undefined],
  ]);
});
