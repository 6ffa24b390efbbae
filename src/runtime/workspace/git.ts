// What git knows of a session's checkout and of the worktrees beside it.

import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { label } from '../../basics/excerpt.ts';
import { SECOND } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import {
  type Commit,
  type GitState,
  LOCAL_SETTINGS,
  type Workspace,
  type Worktree,
} from '../../client/settings/workspace.ts';
import { CLIENT_WORKTREES } from '../../client/worktree-paths.ts';
import { statOf } from '../sources/files.ts';
import { isAlive } from '../sources/processes.ts';
import { type Repository, repositoryOf } from '../sources/repository.ts';
import { GitFault, gitIn, gitStatus } from './run-git.ts';

const MOST_COMMITS = 50;
const MOST_DATED_FILES = 1000;
const WORKTREES = `${CLIENT_WORKTREES}/`;
/** Where the client starts a worktree: the first of these that exists. */
const REMOTE_DEFAULTS = ['HEAD', 'main', 'master'].map((name) => `refs/remotes/origin/${name}`);

export type GitView = Pick<Workspace, 'git' | 'gitFault' | 'trackingFolders'>;

interface Range {
  /** The newest of them. */
  readonly commits: readonly Commit[];
  readonly count: number;
}

/** What was learnt of a checkout. The commits between two hashes never change, so git is asked once for each pair. */
interface Memory {
  ranges: ReadonlyMap<string, Range>;
  view: GitView;
}

const memories = new Map<string, Memory>();

async function readRange({ checkout, gitDir }: Repository, range: string, counts: boolean): Promise<Range> {
  const git = gitIn(checkout);
  const log = (await git('rev-list', `-${MOST_COMMITS}`, '--encoding=UTF-8', '--format=%h %ct %s', range, '--')) ?? '';
  // Commit times are whole seconds. The reflog's own time tells whether the last one came before or after a launch.
  const movedAt = statOf(join(gitDir, 'logs/HEAD'))?.mtimeMs ?? 0;
  const commits = [...log.matchAll(/^([0-9a-f]+) (\d+) (.*)$/gm)].map(([, hash = '', seconds, subject = ''], index) => {
    const at = Number(seconds) * SECOND;
    return {
      hash,
      subject: label(subject),
      at: index === 0 && movedAt > at && movedAt - at < 2 * SECOND ? movedAt : at,
    };
  });
  const isCut = counts && commits.length === MOST_COMMITS;
  return { commits, count: isCut ? Number((await git('rev-list', '--count', range, '--')) ?? 0) : commits.length };
}

/** The worktrees that the client made, and those in `alsoAt`, each with the hash of its HEAD. */
async function listWorktrees({ checkout }: Repository, alsoAt: ReadonlySet<string>) {
  const listing = await gitIn(checkout)('worktree', 'list', '--porcelain');
  if (listing === undefined) throw new GitFault('git could not read the repository');
  const [, ...entries] = listing.split('\n\n');
  return entries.flatMap((entry) => {
    const lines = entry.split('\n');
    const field = (name: string) => lines.find((line) => line.startsWith(name))?.slice(name.length + 1);
    const [path = '', head, lock] = [field('worktree'), field('HEAD'), field('locked')];
    const inner = path.lastIndexOf(`/${WORKTREES}`);
    const createdAt = inner !== -1 || alsoAt.has(path) ? statOf(join(path, '.git'))?.mtimeMs : undefined;
    if (!head || !createdAt) return [];
    const holder = /\(pid (\d+)/.exec(lock ?? '')?.[1];
    return {
      head,
      name: inner === -1 ? basename(path) : path.slice(inner + 1 + WORKTREES.length),
      path,
      branch: field('branch')?.replace('refs/heads/', ''),
      createdAt,
      inUse: holder ? isAlive(Number(holder)) : lock !== undefined,
    };
  });
}

async function statusOf({ checkout }: Repository): Promise<Pick<GitState, 'uncommitted' | 'ignored'>> {
  const status = await gitStatus(checkout, '-z', '--no-renames', '--untracked-files=all', '--ignored=matching');
  const entries = (status ?? '').split('\0').filter((entry) => entry && !entry.includes(WORKTREES));
  const paths = (ignored: boolean) =>
    entries.filter((entry) => entry.startsWith('!!') === ignored).map((entry) => entry.slice(3));
  const dated = (path: string, index: number) => ({
    path,
    changedAt: index < MOST_DATED_FILES ? statOf(join(checkout, path))?.mtimeMs : undefined,
  });
  return { uncommitted: paths(false).map(dated), ignored: paths(true) };
}

async function hashesOf({ checkout }: Repository): Promise<{ head?: string; remote?: string }> {
  const listing = (await gitIn(checkout)('show-ref', '--head', ...REMOTE_DEFAULTS)) ?? '';
  const hashes = new Map(listing.split('\n').map((line) => line.split(' ').reverse() as [string, string]));
  return { head: hashes.get('HEAD'), remote: REMOTE_DEFAULTS.map((ref) => hashes.get(ref)).find(Boolean) };
}

async function readGit(repository: Repository, alsoAt: readonly string[], memory: Memory): Promise<GitState> {
  const [status, listed, { head, remote }] = await Promise.all([
    statusOf(repository),
    listWorktrees(repository, new Set(alsoAt)),
    hashesOf(repository),
  ]);

  const ranges = new Map<string, Range>();
  /** The commits in HEAD, less those in `base`. */
  async function commitsSince(base?: string): Promise<Range> {
    if (!head || base === head) return { commits: [], count: 0 };
    const name = base ? `${base}..${head}` : head;
    const range = ranges.get(name) ?? memory.ranges.get(name) ?? (await readRange(repository, name, Boolean(base)));
    ranges.set(name, range);
    return range;
  }

  const worktrees: Worktree[] = [];
  for (const { head: base, ...worktree } of listed) {
    const { commits, count } = await commitsSince(base);
    worktrees.push({ unseenCount: count, unseenCommits: commits, ...worktree });
  }
  const commitTimes = (await commitsSince()).commits.map(({ at }) => at);
  const unpushed = remote ? (await commitsSince(remote)).count : 0;
  memory.ranges = ranges;
  return { checkout: repository.checkout, ...status, worktrees, commitTimes, unpushed };
}

/** Every folder of the repository that holds `folder` whose local settings file is tracked. */
export async function foldersTrackingLocalSettings(folder: string): Promise<string[]> {
  const { checkout, root } = repositoryOf(folder) ?? {};
  const trackedIn = async (base: string) => {
    const listing = await gitIn(base)('ls-files', '-z', `:(glob)**/${LOCAL_SETTINGS}`).catch(() => undefined);
    return (listing?.split('\0') ?? []).flatMap((path) => (path ? join(base, path, '../..') : []));
  };
  return checkout && root ? (await Promise.all(unique([checkout, root]).map(trackedIn))).flat() : [];
}

/**
 * What git says of the checkout that holds `folder`, or why it says nothing. An unchanged answer is the same object.
 * `alsoAt` names worktrees that a hook put elsewhere.
 */
export async function askGit(folder: string, alsoAt: readonly string[] = []): Promise<GitView> {
  const repository = repositoryOf(folder);
  if (!repository) return {};
  const memory = memories.get(repository.checkout) ?? { ranges: new Map(), view: {} };
  memories.set(repository.checkout, memory);
  try {
    const [git, trackingFolders] = await Promise.all([
      readGit(repository, alsoAt, memory),
      foldersTrackingLocalSettings(folder),
    ]);
    const view = { git, trackingFolders };
    if (!isDeepStrictEqual(view, memory.view)) memory.view = view;
    return memory.view;
  } catch (error) {
    if (error instanceof GitFault) return { gitFault: error.message };
    throw error;
  }
}
