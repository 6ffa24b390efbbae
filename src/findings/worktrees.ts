import { join, relative } from 'node:path';
import { counted, SECOND, some } from '../basics/figures.ts';
import { unique } from '../basics/lists.ts';
import { setting } from '../config/effective.ts';
import type { GitState, Workspace, Worktree } from '../config/workspace.ts';
import { MAIN } from '../formats/events.ts';
import { ofType } from '../session/facts.ts';
import type { Run } from '../session/run.ts';
import type { Subagent } from '../session/subagents.ts';
import { type Draft, nameOf, type ProjectCheck, type RunCheck, type Show } from './finding.ts';

/** The client removes an unchanged worktree just after it records the finish. */
const CLEAN_UP_TIME = 5 * SECOND;
const COMMIT_FIX = 'Commit before launching it, or take "isolation: worktree" out of an agent that only reads.';
const BASE_REF_FIX = 'Set worktree.baseRef in .claude/settings.json: "worktree": {"baseRef": "head"}';

export const ownerOf = (worktree: Worktree, subagents: readonly Subagent[]): Subagent | undefined =>
  subagents.find(
    ({ id, worktreePath }) =>
      worktreePath === worktree.path || [`agent-${id}`, `agent-${id.slice(0, 8)}`].includes(worktree.name),
  );

const worktreeOf = (agent: Subagent, git: GitState | undefined) =>
  git?.worktrees.find((worktree) => ownerOf(worktree, [agent]));

/** The client's own files are not the work under review. */
const isWork = (path: string) => !path.startsWith('.claude/');

/** Changes to the session's own checkout, as against those made inside a subagent's worktree. */
function changesBefore({ changes, subagents }: Run, agent: Subagent) {
  const byId = new Map(subagents.map((other) => [other.id, other]));
  const isApart = (id: string | null, depth = 0): boolean => {
    const other = id === null || depth > subagents.length ? undefined : byId.get(id);
    return other !== undefined && (other.isolated || isApart(other.parentId, depth + 1));
  };
  return changes.filter(({ at, agentId }) => at <= agent.startedAt && !isApart(agentId));
}

function uncommittedAtLaunch(run: Run, agent: Subagent, git: GitState | undefined): string[] {
  const changes = changesBefore(run, agent);
  const sinceCommit = changes.slice(changes.findLastIndex(({ path }) => !path) + 1);
  const inRepository = (path: string) =>
    git && run.session.cwd ? relative(git.checkout, join(run.session.cwd, path)) : path;
  const edited = sinceCommit.flatMap(({ path = '', at }) => {
    const file = inRepository(path);
    const ignored = git?.ignored.some((entry) => file === entry || (entry.endsWith('/') && file.startsWith(entry)));
    // The person may have committed from another terminal.
    const committed = git?.commitTimes.some((time) => time >= at && time <= agent.startedAt);
    return ignored || committed ? [] : file;
  });
  const createdAt = worktreeOf(agent, git)?.createdAt ?? 0;
  const older = git?.uncommitted.filter(({ changedAt = Infinity }) => changedAt <= createdAt).map(({ path }) => path);
  return unique([...edited, ...(older ?? [])]).filter(isWork);
}

export const worktreeMissesChangesInRun: RunCheck = ({ run, workspace, show }) =>
  run.subagents.flatMap((agent) => {
    const files = agent.isolated ? uncommittedAtLaunch(run, agent, workspace?.git) : [];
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
function startedWhereSessionDid(run: Run, agent: Subagent): boolean {
  const heads = ofType(run.marks, 'git-head');
  const own = heads.find(({ thread }) => thread === agent.id);
  const session = heads.findLast(({ thread, at }) => thread === MAIN && at <= agent.startedAt);
  if (!own || own.commit !== session?.commit) return false;
  return changesBefore(run, agent).some(({ at, commits }) => commits && at > session.at);
}

export const worktreeMissesCommitsInRun: RunCheck = ({ run, workspace, show }) =>
  run.subagents.flatMap((agent) => {
    if (!agent.isolated) return [];
    const worktree = worktreeOf(agent, workspace?.git);
    const missed = worktree?.unseenCommits.filter(({ at }) => at <= worktree.createdAt) ?? [];
    if (worktree ? missed.length === 0 : !startedWhereSessionDid(run, agent)) return [];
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

const shellWord = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function leftBehind(worktree: Worktree, owner: Subagent | undefined, show: Show): Draft {
  const path = show(shellWord(worktree.path));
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
