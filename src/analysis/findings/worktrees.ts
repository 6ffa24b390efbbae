import { counted, SECOND, some } from '../../basics/figures.ts';
import { countWhile, groupBy, unique } from '../../basics/lists.ts';
import { shellQuoted } from '../../basics/shell-quote.ts';
import { MAIN } from '../../client/records/events.ts';
import { setting } from '../../client/settings/effective.ts';
import type { Workspace, Worktree } from '../../client/settings/workspace.ts';
import { ofType } from '../session/marks.ts';
import type { Run } from '../session/run.ts';
import type { Subagent } from '../session/subagents.ts';
import {
  changesToCheckout,
  hasOwnWorktree,
  isWork,
  ownerOf,
  uncommittedAtLaunches,
  worktreesByOwner,
} from './checkouts.ts';
import { type Draft, nameOf, type ProjectCheck, type RunCheck, type Show } from './finding.ts';

/** The client removes an unchanged worktree just after it records the finish. */
const CLEAN_UP_TIME = 5 * SECOND;
const COMMIT_FIX = 'Commit before launching it, or take "isolation: worktree" out of an agent that only reads.';
const BASE_REF_FIX = 'Set worktree.baseRef in .claude/settings.json: "worktree": {"baseRef": "head"}';

export const isolationMissing: RunCheck = ({ run, show }) => {
  const inCheckout = run.subagents.filter(({ isolated, sharesCheckout }) => isolated && sharesCheckout);
  const changes = groupBy(inCheckout.length > 0 ? changesToCheckout(run) : [], ({ agentId }) => agentId);
  return inCheckout.flatMap((agent) => {
    const edits = (changes.get(agent.id) ?? []).filter(({ path }) => path);
    const files = unique(edits.flatMap(({ path }) => path ?? []));
    if (files.length === 0) return [];
    return {
      subject: agent.id,
      message: `${nameOf(agent)} asked for a worktree, got none, and edited this session's checkout: ${show(some(files))}.`,
      evidence: "Its launch asks for isolation, but its records carry the session's own folder.",
      fix: 'Review its edits with git diff. Before the next launch, check that git worktree add works in the project.',
      agentId: agent.id,
      at: edits[0]?.at,
    };
  });
};

export const worktreeMissesChangesInRun: RunCheck = ({ run, workspace, show }) =>
  [...uncommittedAtLaunches(run, workspace?.git)].flatMap(([agent, files]) => {
    if (files.length === 0) return [];
    const [live, one] = [agent.status === 'running', files.length === 1];
    const verb = live ? (one ? 'is' : 'are') : one ? 'was' : 'were';
    return {
      subject: agent.id,
      message: `${nameOf(agent)} ${live ? 'is working' : 'worked'} on old code: ${show(some(files))} ${verb} not committed.`,
      evidence: `A worktree holds committed work only. Uncommitted at its launch: ${show(some(files, 20))}.`,
      fix: COMMIT_FIX,
      agentId: agent.id,
      at: agent.startedAt,
    };
  });

/** Once a worktree is gone, its agent's transcript still says which commit it started from. */
function startsBehindIn(run: Run): (agent: Subagent) => boolean {
  const heads = groupBy(ofType(run.marks, 'git-head'), ({ thread }) => thread);
  const commits = changesToCheckout(run).filter((change) => change.commits);
  return ({ id, startedAt }) => {
    const session = heads.get(MAIN)?.findLast(({ at }) => at <= startedAt);
    if (!session || heads.get(id)?.[0]?.commit !== session.commit) return false;
    const lastCommit = commits[countWhile(commits, ({ at }) => at <= startedAt) - 1];
    return lastCommit !== undefined && lastCommit.at > session.at;
  };
}

export const worktreeMissesCommitsInRun: RunCheck = ({ run, workspace, show }) => {
  const apart = run.subagents.filter(hasOwnWorktree);
  if (apart.length === 0) return [];
  const [worktrees, startedBehind] = [worktreesByOwner(run, workspace?.git), startsBehindIn(run)];
  return apart.flatMap((agent) => {
    const worktree = worktrees.get(agent);
    const missed = worktree?.unseenCommits.filter(({ at }) => at <= worktree.createdAt) ?? [];
    if (worktree ? missed.length === 0 : !startedBehind(agent)) return [];
    return {
      subject: agent.id,
      message: `${nameOf(agent)}'s worktree started ${worktree ? `${counted(missed.length, 'commit')} ` : ''}behind this session.`,
      evidence: worktree
        ? `It lacks ${show(some(missed.map(({ hash, subject }) => `${hash} ${subject}`)))}. Worktrees start from the remote's default branch.`
        : 'It recorded the commit that the session began on, though the session had committed since.',
      fix: BASE_REF_FIX,
      agentId: agent.id,
      at: agent.startedAt,
    };
  });
};

function leftBehind(worktree: Worktree, owner: Subagent | undefined, show: Show): Draft {
  const path = show(shellQuoted(worktree.path));
  return {
    subject: worktree.name,
    message: `The worktree ${show(worktree.name)} outlived ${owner ? nameOf(owner) : 'its subagent'}, and may hold work.`,
    evidence: `${show(worktree.path)} is still on disk.`,
    fix: `See what it holds with git -C ${path} status, then: git worktree remove ${path}`,
    agentId: owner?.id,
  };
}

const isAbandoned = ({ name, inUse }: Worktree) => /^agent-a[0-9a-f]+$/.test(name) && !inUse;

export const worktreeLeftBehindInRun: RunCheck = ({ run, workspace, show }) =>
  (workspace?.git?.worktrees ?? []).flatMap((worktree) => {
    const owner = ownerOf(worktree, run.subagents);
    const since = owner ? owner.stints.at(-1)?.to : isAbandoned(worktree) ? worktree.createdAt : undefined;
    const settled = since !== undefined && (run.session.complete || run.now - since > CLEAN_UP_TIME);
    return settled ? leftBehind(worktree, owner, show) : [];
  });

export const worktreeLeftBehindInProject: ProjectCheck = ({ workspace, show }) =>
  (workspace.git?.worktrees ?? []).filter(isAbandoned).map((worktree) => leftBehind(worktree, undefined, show));

const isolatedAgents = ({ definitions }: Workspace) =>
  definitions.filter((agent) => agent.isolated && definitions.find(({ name }) => name === agent.name) === agent);

export const worktreeMissesChangesInProject: ProjectCheck = ({ workspace, show }) => {
  const files = (workspace.git?.uncommitted ?? []).map(({ path }) => path).filter(isWork);
  return (files.length > 0 ? isolatedAgents(workspace) : []).map(({ name, path }) => ({
    subject: name,
    severity: 'info',
    message: `${name} would not see ${counted(files.length, 'uncommitted file')}: ${show(some(files))}.`,
    evidence: `${show(path)}: isolation`,
    fix: COMMIT_FIX,
  }));
};

export const worktreeMissesCommitsInProject: ProjectCheck = ({ workspace, show }) => {
  const unpushed = setting(workspace, 'baseRef')?.value === 'head' ? 0 : (workspace.git?.unpushed ?? 0);
  return (unpushed > 0 ? isolatedAgents(workspace) : []).map(({ name, path }) => ({
    subject: name,
    message: `${name}'s worktree would start from the remote's default branch, ${counted(unpushed, 'commit')} behind HEAD.`,
    evidence: `${show(path)}: isolation; worktree.baseRef is not "head"`,
    fix: BASE_REF_FIX,
  }));
};

export const gitUnavailable: ProjectCheck = ({ workspace: { gitFault } }) =>
  gitFault
    ? [
        {
          message: 'Worktrees were not checked.',
          evidence: `${gitFault}.`,
          fix: 'Make sure that git status works in the project.',
        },
      ]
    : [];
