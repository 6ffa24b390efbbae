// Finds a folder's repository by its files alone, so that finding a session never waits on git.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { namesIn, realPath, statOf, textOf } from './files.ts';

export interface Repository {
  /** The root of the checkout that holds the folder, which may be a worktree. */
  readonly checkout: string;
  readonly gitDir: string;
  /** The root of the main checkout, or the folder of a bare repository. */
  readonly root: string;
}

const rootOf = (commonDir: string) => realPath(basename(commonDir) === '.git' ? dirname(commonDir) : commonDir);

/** For a linked worktree, the git folder of its main checkout. */
function commonDirOf(gitDir: string): string | undefined {
  const common = textOf(join(gitDir, 'commondir'))?.trim();
  return common && resolve(gitDir, common);
}

export function repositoryOf(folder: string): Repository | undefined {
  for (let checkout = realPath(folder); ; checkout = dirname(checkout)) {
    const dotGit = join(checkout, '.git');
    const stats = statOf(dotGit);
    if (stats?.isDirectory()) return { checkout, gitDir: dotGit, root: checkout };
    if (stats) {
      const gitDir = resolve(checkout, textOf(dotGit)?.replace('gitdir:', '').trim() ?? '');
      const common = commonDirOf(gitDir);
      return { checkout, gitDir, root: common ? rootOf(common) : checkout };
    }
    if (checkout === dirname(checkout)) return undefined;
  }
}

/** What all of a repository's folders and worktrees have in common. Outside git, the folder itself. */
export const projectOf = (folder: string): string => repositoryOf(folder)?.root ?? realPath(folder);

/** The linked worktrees of a folder's repository, wherever they lie. */
export function worktreesOf(folder: string): string[] {
  const gitDir = repositoryOf(folder)?.gitDir;
  if (!gitDir) return [];
  const list = join(commonDirOf(gitDir) ?? gitDir, 'worktrees');
  return namesIn(list).flatMap((name) => {
    const dotGit = textOf(join(list, name, 'gitdir'))?.trim();
    return dotGit ? dirname(resolve(list, name, dotGit)) : [];
  });
}

/** A board asks for thousands of rows, which share a few folders. */
const mainCheckouts = new Map<string, string>();

/** For a folder in a worktree, the main checkout. Any other stays as it is. */
export function outsideWorktree(folder: string): string {
  const known = mainCheckouts.get(folder);
  if (known) return known;
  const repository = isAbsolute(folder) && statOf(folder) ? repositoryOf(folder) : undefined;
  const main = repository && repository.checkout !== repository.root ? repository.root : folder;
  mainCheckouts.set(folder, main);
  return main;
}

/** The client records paths in NFC, and macOS gives them as they were made, which may be NFD. */
export const isSamePath = (a: string, b: string): boolean => a.normalize('NFC') === b.normalize('NFC');
