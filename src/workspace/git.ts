import { basename, join } from 'node:path';
import { SECOND } from '../basics/figures.ts';
import type { Commit, GitState, Workspace, Worktree } from '../config/workspace.ts';
import { statOf } from '../sources/files.ts';
import { isAlive } from '../sources/registry.ts';
import { type Repository, repositoryOf } from '../sources/repository.ts';

const TIMEOUT = 5 * SECOND;
const MOST_COMMITS = 50;
const MOST_DATED_FILES = 1000;
const WORKTREES = '.claude/worktrees/';

export type GitView = Pick<Workspace, 'git' | 'gitFault'>;

class GitFault extends Error {}

/** Undefined where git says no, as it does of a repository without commits or a remote. */
function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...inherited } = process.env;
  // No lock that the client might want, no fetch, and no helper program that the repository names.
  const env = { ...inherited, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' };
  const options = { cwd, env, timeout: TIMEOUT, killSignal: 'SIGKILL', maxBuffer: 2 ** 26 } as const;
  const config = ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];
  return new Promise((resolve, reject) => {
    process.getBuiltinModule('node:child_process').execFile('git', [...config, ...args], options, (error, stdout) => {
      if (error?.code === 'ENOENT') reject(new GitFault('git is not installed'));
      else if (error?.killed) reject(new GitFault(`git did not answer within ${TIMEOUT / SECOND} seconds`));
      else resolve(error ? undefined : stdout);
    });
  });
}

async function commitsIn({ checkout, gitDir }: Repository, range: string): Promise<Commit[]> {
  const log = await git(checkout, 'log', `-${MOST_COMMITS}`, '--format=%h %ct %s', range, '--');
  // Commit times are whole seconds. The reflog's own time tells whether the last one came before or after a launch.
  const movedAt = statOf(join(gitDir, 'logs/HEAD'))?.mtimeMs ?? 0;
  return [...(log ?? '').matchAll(/^(\w+) (\d+) (.*)$/gm)].map(([, hash = '', seconds, subject = ''], index) => {
    const at = Number(seconds) * SECOND;
    return { hash, subject, at: index === 0 && movedAt > at && movedAt - at < 2 * SECOND ? movedAt : at };
  });
}

const countIn = async ({ checkout }: Repository, range: string) =>
  Number((await git(checkout, 'rev-list', '--count', range, '--')) ?? 0);

async function worktreesOf(repository: Repository, alsoAt: readonly string[]): Promise<Worktree[]> {
  const listing = await git(repository.checkout, 'worktree', 'list', '--porcelain');
  if (listing === undefined) throw new GitFault('git could not read the repository');
  const worktrees: Worktree[] = [];
  for (const entry of listing.split('\n\n').slice(1)) {
    const field = (name: string) => new RegExp(`^${name} ?(.*)$`, 'm').exec(entry)?.[1];
    const [path = '', head, lock] = [field('worktree'), field('HEAD'), field('locked')];
    const inner = path.lastIndexOf(`/${WORKTREES}`);
    const createdAt = statOf(join(path, '.git'))?.mtimeMs;
    if (!head || !createdAt || (inner === -1 && !alsoAt.includes(path))) continue;
    const unseenCommits = await commitsIn(repository, `${head}..HEAD`);
    const holder = /\(pid (\d+)/.exec(lock ?? '')?.[1];
    worktrees.push({
      name: inner === -1 ? basename(path) : path.slice(inner + 1 + WORKTREES.length),
      path,
      branch: field('branch')?.replace('refs/heads/', ''),
      createdAt,
      inUse: holder ? isAlive(Number(holder)) : lock !== undefined,
      unseenCount:
        unseenCommits.length < MOST_COMMITS ? unseenCommits.length : await countIn(repository, `${head}..HEAD`),
      unseenCommits,
    });
  }
  return worktrees;
}

async function statusOf({ checkout }: Repository): Promise<Pick<GitState, 'uncommitted' | 'ignored'>> {
  const status = await git(
    checkout,
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignored=matching',
  );
  const entries = (status ?? '').split('\0').filter((entry) => entry && !entry.includes(WORKTREES));
  const paths = (ignored: boolean) =>
    entries.filter((entry) => entry.startsWith('!!') === ignored).map((entry) => entry.slice(3));
  const dated = (path: string, index: number) => ({
    path,
    changedAt: index < MOST_DATED_FILES ? statOf(join(checkout, path))?.mtimeMs : undefined,
  });
  return { uncommitted: paths(false).map(dated), ignored: paths(true) };
}

async function readGit(repository: Repository, alsoAt: readonly string[]): Promise<GitState> {
  const { checkout, root } = repository;
  const [status, worktrees, commits, unpushed, localSettings] = await Promise.all([
    statusOf(repository),
    worktreesOf(repository, alsoAt),
    commitsIn(repository, 'HEAD'),
    countIn(repository, 'refs/remotes/origin/HEAD..HEAD'),
    statOf(join(root, '.claude/settings.local.json')) && git(root, 'ls-files', '.claude/settings.local.json'),
  ]);
  return {
    checkout,
    ...status,
    worktrees,
    commitTimes: commits.map(({ at }) => at),
    unpushed,
    tracksLocalSettings: Boolean(localSettings),
  };
}

/** What git says of the checkout that holds `folder`, or why it says nothing. `alsoAt` names worktrees that a hook put elsewhere. */
export async function askGit(folder: string, alsoAt: readonly string[] = []): Promise<GitView> {
  const repository = repositoryOf(folder);
  try {
    return repository ? { git: await readGit(repository, alsoAt) } : {};
  } catch (error) {
    if (error instanceof GitFault) return { gitFault: error.message };
    throw error;
  }
}
