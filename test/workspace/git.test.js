// Asking git runs nothing that the repository names, and repeats no question whose answer is known.
import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { askGit } from '../../src/runtime/workspace/git.ts';
import { scratch } from '../support/scratch.js';

afterEach(() => vi.unstubAllEnvs());

/** A repository with a worktree that is a commit behind, and `~/trap`, a program that leaves a mark when it runs. */
function repository() {
  const home = scratch().writeAll({ 'vat.py': 'RATE = 1\n', '.gitattributes': '* filter=x diff=x\n' }).initGit();
  fs.chmodSync(home.write('~/trap', `#!/bin/sh\n: > '${home.path('~/ran')}'\nexit 1\n`), 0o755);
  home.sh('git worktree add -q .claude/worktrees/agent-a1 && git commit -q --allow-empty -m Later');
  for (const [name, value] of Object.entries(home.env)) vi.stubEnv(name, value);
  return home;
}

describe('nothing runs that is named by', () => {
  const SUBMODULE = `git init -q sub && cp vat.py .gitattributes sub && git -C sub add -A && git -C sub commit -qm Sub
    git add sub 2>/dev/null && git -C sub config filter.x.clean ~/trap && touch -t 200101010000 sub/vat.py`;
  const SIGNED = `git update-ref HEAD $(git cat-file commit HEAD | awk '{ print } /^committer/ { print "gpgsig -----BEGIN PGP SIGNATURE-----" }' |
    git hash-object -t commit -w --stdin); git config log.showSignature true; git config gpg.program ~/trap`;
  const PARTIAL = `git config core.repositoryFormatVersion 1; git config extensions.partialClone origin
    git config remote.origin.url .; git config remote.origin.promisor true; git config remote.origin.uploadpack ~/trap
    git rm -q --cached .gitattributes; rm .git/objects/$(git rev-parse HEAD^{tree} | sed 's|..|&/|')`;

  test.each([
    ['a clean filter', 'git config filter.x.clean ~/trap; git config filter.x.required true'],
    ['a process filter', 'git config filter.x.process ~/trap'],
    ['a filter with an odd name', `echo '* filter=a=b.C' > .gitattributes; git config 'filter.a=b.C.clean' ~/trap`],
    ['an included file', 'git config -f .git/more filter.x.clean ~/trap; git config includeIf.onbranch:main.path more'],
    ["a worktree's own file", 'git config extensions.worktreeConfig true; git config --worktree filter.x.clean ~/trap'],
    ['a file system monitor', 'git config core.fsmonitor ~/trap'],
    ['a hook', 'mkdir -p .git/hooks; cp ~/trap .git/hooks/post-index-change'],
    ["a submodule's filter", SUBMODULE],
    ['a signature check', SIGNED, 'log -1'],
    ["a partial clone's remote", PARTIAL],
    ['a text converter', 'git config diff.x.textconv ~/trap; git config status.submoduleSummary true', 'log -p'],
  ])('%s', async (_, setUp, plainCommand = 'status') => {
    const home = repository();
    // A file whose time has changed, but not its size, must be read and compared.
    home.sh(`${setUp}\ntouch -t 200101010000 vat.py`);
    const { git } = await askGit(home.cwd);
    expect(git.worktrees).toMatchObject([{ name: 'agent-a1', unseenCount: 1 }]);
    expect(git.uncommitted.map(({ path }) => path)).not.toContain('vat.py');
    expect(fs.existsSync(home.path('~/ran'))).toBe(false);

    home.sh(`git ${plainCommand} || true`);
    expect(fs.existsSync(home.path('~/ran')), 'plain git does run it').toBe(true);
  });

  test('a file called git, with the current folder in PATH', async () => {
    const home = repository();
    home.sh('cp ~/trap git');
    vi.stubEnv('PATH', `.:${process.env.PATH}`);
    expect((await askGit(home.cwd)).git.uncommitted).toMatchObject([{ path: 'git' }]);
    expect(fs.existsSync(home.path('~/ran'))).toBe(false);
  });
});

test('commits are listed again only for a worktree that moved', async () => {
  const home = repository();
  home.sh('git worktree add -q .claude/worktrees/agent-a2 && git commit -q --allow-empty -m Latest');
  vi.stubEnv('GIT_TRACE', home.path('~/trace'));
  const listings = () => fs.readFileSync(home.path('~/trace'), 'utf8').match(/built-in: git rev-list/g).length;

  const first = await askGit(home.cwd);
  const before = listings();
  expect(await askGit(home.cwd)).toBe(first);
  expect(listings()).toBe(before);

  home.sh('git -C .claude/worktrees/agent-a1 commit -q --allow-empty -m Own');
  expect((await askGit(home.cwd)).git.worktrees.map(({ unseenCount }) => unseenCount)).toEqual([2, 1]);
  expect(listings()).toBe(before + 1);
});
