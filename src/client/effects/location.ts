import type { Location } from './effect.ts';
import { printOf } from './path-print.ts';
import { worktreeAround } from './paths.ts';

export function locationOf(path: string): Location {
  const worktree = worktreeAround(path);
  return { path: printOf(path), worktree: worktree === undefined ? undefined : printOf(worktree) };
}
