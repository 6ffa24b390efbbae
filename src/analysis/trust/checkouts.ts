// Which checkout a path belongs to: the repository's main one, one of its worktrees, or none.

import { maxBy } from '../../basics/lists.ts';
import { isWithin, type Location, locationOf, type PathPrint, printOf } from '../../client/effects/location.ts';
import { UNNAMED_PROJECT } from '../../client/effects/paths.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { repositoryAround } from '../../client/worktree-paths.ts';

export class Checkouts {
  readonly #roots: readonly PathPrint[];

  /** The one where the session began. */
  readonly first: number | undefined;

  /** Without the workspace, the folder where the session began stands for the repository. */
  constructor(startCwd = UNNAMED_PROJECT, workspace?: Workspace) {
    const { root, git } = workspace ?? {};
    const known = [root, git?.checkout, repositoryAround(startCwd), ...(git?.worktrees ?? []).map(({ path }) => path)]
      .filter((path) => path !== undefined)
      .map(printOf);
    const start = locationOf(startCwd);
    this.#roots = known.some((one) => isWithin(start.path, one)) ? known : [...known, start.path];
    this.first = this.of(start);
  }

  /** A number that is the same for all paths of one checkout. */
  of({ path, worktree }: Location): number | undefined {
    const around = this.#roots.filter((root) => isWithin(path, root));
    return around.length === 0 ? undefined : maxBy([...around, worktree ?? []], ({ length }) => length)?.at(-1);
  }

  /** Whether the path lies in a checkout, or holds one. */
  touch(path: PathPrint): boolean {
    return this.#roots.some((root) => isWithin(path, root) || isWithin(root, path));
  }
}
