// The work in groups of rows, for its pane and its details.

import type { Report } from '../../analysis/report/report.ts';
import { counted, duration } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { linesChanged } from './activity.ts';
import { bold, dim, dotted, type Line, line, type Piece, span } from './line.ts';
import { AGENT_MARKS, ERROR } from './marks.ts';
import { timeNear } from './times.ts';

type Work = Report['work'];

export interface WorkRow {
  readonly text: Line;
  readonly right?: Piece;
  /** A path, which is cut at its start. */
  readonly isPath?: boolean;
}

export interface WorkGroup {
  readonly heading: string;
  readonly summary: string;
  readonly count: number;
  /** The `count` that matter most, where there is no room for all. */
  rows(count: number): WorkRow[];
}

const TASK_MARKS = { in_progress: bold('●'), pending: span('○'), completed: dim('✓') };

/** The first `count` of those that are urgent and then of the others, in their own order. */
function mostUrgent<Item>(items: readonly Item[], count: number, isUrgent: (item: Item) => boolean): Item[] {
  const kept = new Set(
    [...items.filter(isUrgent), ...items.filter((item) => !isUrgent(item)).reverse()].slice(0, count),
  );
  return items.filter((item) => kept.has(item));
}

const tasksOf = ({ tasks }: Work): WorkGroup => ({
  heading: 'Tasks',
  summary: `${tasks.filter(({ status }) => status === 'completed').length} of ${tasks.length} done`,
  count: tasks.length,
  rows: (count) =>
    mostUrgent(tasks, count, ({ status }) => status !== 'completed').map(({ subject, status }) => ({
      text: line(TASK_MARKS[status], ' ', status === 'completed' ? dim(subject) : subject),
    })),
});

function filesOf({ files }: Work): WorkGroup {
  const isWhole = files.every(({ added, removed }) => added !== null && removed !== null);
  const [added, removed] = [sum(files, (file) => file.added ?? 0), sum(files, (file) => file.removed ?? 0)];
  return {
    heading: 'Files',
    summary: isWhole
      ? linesChanged(added, removed)
      : added + removed > 0
        ? `at least ${linesChanged(added, removed)}`
        : 'lines not recorded',
    count: files.length,
    rows: (count) =>
      files
        .slice(files.length - count)
        .map((file) => ({ text: span(file.path), right: dim(linesChanged(file.added, file.removed)), isPath: true })),
  };
}

function shellsOf({ shells }: Work, now: number): WorkGroup {
  const running = shells.filter(({ status }) => status === 'running').length;
  const standing = ({ status, exitCode, startedAt }: Work['shells'][number]) => {
    if (status === 'running') return dim(startedAt ? duration(now - startedAt) : '');
    return status === 'failed'
      ? span(exitCode ? `exit ${exitCode}` : status, ERROR)
      : dim(status === 'completed' ? 'done' : status);
  };
  return {
    heading: 'Background',
    summary: running > 0 ? `${running} running` : `${shells.length} ended`,
    count: shells.length,
    rows: (count) =>
      mostUrgent(shells, count, ({ status }) => status === 'running').map((shell) => ({
        text: line(AGENT_MARKS[shell.status], ' ', shell.command),
        right: standing(shell),
      })),
  };
}

function gitOf({ work: { pullRequests }, trust: { commits } }: Report, now: number): WorkGroup {
  return {
    heading: 'Git',
    summary: commits.length > 0 ? counted(commits.length, 'commit') : counted(pullRequests.length, 'pull request'),
    count: pullRequests.length + commits.length,
    rows: (count) =>
      [
        ...pullRequests.map(({ number, url }) => ({ text: line(`pull request #${number} `, dim(url)) })),
        ...commits.toReversed().map(({ sha, subject, at }) => ({
          text: dotted(sha ? `commit ${sha.slice(0, 7)}` : 'a commit', subject),
          right: at > 0 && dim(timeNear(at, now)),
        })),
      ].slice(0, count),
  };
}

/** Those that have rows. */
export const workGroupsOf = (report: Report, now: number): WorkGroup[] =>
  [tasksOf(report.work), filesOf(report.work), shellsOf(report.work, now), gitOf(report, now)].filter(
    ({ count }) => count > 0,
  );
