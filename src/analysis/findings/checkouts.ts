// Which checkout each subagent works in, and what the session's own checkout held when it was launched.
import { join, relative } from 'node:path';
import { countWhile, groupBy, unique } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import type { GitState, Worktree } from '../../client/settings/workspace.ts';
import type { CheckoutChange, Run } from '../session/run.ts';
import type { Subagent } from '../session/subagents.ts';

export const hasOwnWorktree = ({ isolated, sharesCheckout }: Subagent): boolean => isolated && !sharesCheckout;

/** By a worktree's path or name. Older clients name it by the first 8 characters of the agent's id. */
const ownersIn = memo(
  (subagents: readonly Subagent[]) =>
    new Map(
      subagents
        .toReversed()
        .flatMap((agent) =>
          [agent.worktreePath, `agent-${agent.id}`, `agent-${agent.id.slice(0, 8)}`].map(
            (key) => [key, agent] as const,
          ),
        ),
    ),
);

export const ownerOf = ({ path, name }: Worktree, subagents: readonly Subagent[]): Subagent | undefined =>
  ownersIn(subagents).get(path) ?? ownersIn(subagents).get(name);

export const worktreesByOwner = ({ subagents }: Run, git: GitState | undefined): Map<Subagent | undefined, Worktree> =>
  new Map(git?.worktrees.map((worktree) => [ownerOf(worktree, subagents), worktree]));

/** The ids of those that have a worktree, and of all that they launched, at any depth. */
function agentsApart(subagents: readonly Subagent[]): Set<string | null> {
  const children = groupBy(subagents, ({ parentId }) => parentId);
  const apart = new Set<string | null>(subagents.filter(hasOwnWorktree).map(({ id }) => id));
  // A set's iterator also visits what is added on the way.
  for (const id of apart) for (const child of children.get(id) ?? []) apart.add(child.id);
  return apart;
}

/** Changes to the session's own checkout, as against those made inside a subagent's worktree. The oldest first. */
export const changesToCheckout = memo(({ changes, subagents }: Run): CheckoutChange[] => {
  const apart = agentsApart(subagents);
  return changes.filter(({ agentId }) => !apart.has(agentId)).sort((a, b) => a.at - b.at);
});

/** The client's own files are not the work under review. */
export const isWork = (path: string): boolean => !path.startsWith('.claude/');

/** For each subagent with a worktree, the files that were edited and not committed when it was launched. */
export function uncommittedAtLaunches(run: Run, git: GitState | undefined): Map<Subagent, string[]> {
  const launched = run.subagents.filter(hasOwnWorktree).sort((a, b) => a.startedAt - b.startedAt);
  if (launched.length === 0) return new Map();
  const [changes, worktrees] = [changesToCheckout(run), worktreesByOwner(run, git)];
  const { cwd } = run.session;
  const inRepository = (path: string) => (git && cwd ? relative(git.checkout, join(cwd, path)) : path);
  const isIgnored = (file: string) =>
    git?.ignored.some((entry) => file === entry || (entry.endsWith('/') && file.startsWith(entry)));

  // One pass over the changes serves every launch.
  const editedAt = new Map<string, number>();
  let taken = 0;
  function takeChangesUpTo(time: number): void {
    const end = countWhile(changes, ({ at }) => at <= time);
    for (const { path, at } of changes.slice(taken, end)) {
      const file = path && inRepository(path);
      if (!file) editedAt.clear();
      else if (editedAt.has(file) || !isIgnored(file)) editedAt.set(file, at);
    }
    taken = end;
  }

  return new Map(
    launched.map((agent) => {
      takeChangesUpTo(agent.startedAt);
      // The person may have committed from another terminal.
      const committedAt = Math.max(...(git?.commitTimes ?? []).filter((time) => time <= agent.startedAt));
      const edited = [...editedAt].flatMap(([file, at]) => (at > committedAt ? file : []));
      const createdAt = worktrees.get(agent)?.createdAt;
      const older = createdAt ? git?.uncommitted.filter(({ changedAt = Infinity }) => changedAt <= createdAt) : [];
      return [agent, unique([...edited, ...(older ?? []).map(({ path }) => path)]).filter(isWork)];
    }),
  );
}
