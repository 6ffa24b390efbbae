// Tells by a path alone that it lies in a worktree, which may be long gone.

/** Where the client makes its worktrees, from the root of a repository. */
export const CLIENT_WORKTREES = '.claude/worktrees';

/** `.worktrees` is where people, and the skills that they install, put their own. */
const WORKTREE = '/(?:\\.claude/worktrees|\\.worktrees)/[^/]+';
const UP_TO_INNERMOST = new RegExp(`^.*${WORKTREE}`, 's');
const OUTERMOST = new RegExp(WORKTREE);

export const worktreeAround = (path: string): string | undefined => UP_TO_INNERMOST.exec(path)?.[0];

/** The repository that holds the worktree, if the path lies in one. */
export function repositoryAround(path: string): string | undefined {
  const worktree = OUTERMOST.exec(path);
  return worktree ? path.slice(0, worktree.index) || '/' : undefined;
}
