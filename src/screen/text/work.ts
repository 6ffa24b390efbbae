// The work in groups of rows, for the Work and Result panes.
import type { Report } from '../../analysis/report/report.ts';
import { counted, duration } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { keyOfFile, type Shown, type Subject } from '../shown.ts';
import { linesChanged } from './activity.ts';
import { bold, clipPath, dim, type Line, line, measure, span, spread } from './line.ts';
import { AGENT_MARKS, ERROR } from './marks.ts';
import { withTilde } from './paths.ts';

type Work = Report['work'];

export interface WorkRow {
  readonly text: Line;
  readonly right?: Line;
  /** A path, which is cut at its start. */
  readonly isPath?: boolean;
  /** It is kept where there is no room for all. */
  readonly isUrgent?: boolean;
  readonly subject: Subject;
}

export interface RowGroup {
  readonly heading: string;
  readonly rows: readonly WorkRow[];
}

/** Its oldest row comes first. */
export interface WorkGroup extends RowGroup {
  readonly summary: string;
}

export const workLine = ({ text, right = [], isPath }: WorkRow, width: number): Line =>
  spread(isPath ? clipPath(text, width - (right.length > 0 ? measure(right) + 2 : 0)) : text, right, width);

/** The urgent rows and then the latest others, up to `count`, in their own order. */
export function mostUrgentRows(rows: readonly WorkRow[], count: number): WorkRow[] {
  const ranked = [...rows.filter(({ isUrgent }) => isUrgent), ...rows.filter(({ isUrgent }) => !isUrgent).reverse()];
  const kept = new Set(ranked.slice(0, count));
  return rows.filter((row) => kept.has(row));
}

/** Each takes one line in turn, until it has what it wants or none is left. */
export function shareLines(wanted: readonly number[], lines: number): number[] {
  const shares = wanted.map(() => 0);
  let spare = lines;
  for (let round = 1; spare > 0 && wanted.some((count) => count >= round); round++) {
    for (const [index, count] of wanted.entries()) if (count >= round && spare-- > 0) shares[index] = round;
  }
  return shares;
}

const TASK_MARKS = { in_progress: bold('●'), pending: span('○'), completed: dim('✓') };

const tasksOf = ({ tasks }: Work): WorkGroup => ({
  heading: 'Tasks',
  summary: `${tasks.filter(({ status }) => status === 'completed').length} of ${tasks.length} done`,
  rows: tasks.map(({ subject, status }) => ({
    text: line(TASK_MARKS[status], ' ', status === 'completed' ? dim(subject) : subject),
    isUrgent: status !== 'completed',
    subject: { kind: 'work' },
  })),
});

export function fileGroup(report: Report): WorkGroup {
  const { files } = report.work;
  const isWhole = files.every(({ added, removed }) => added !== null && removed !== null);
  const [added, removed] = [sum(files, (file) => file.added ?? 0), sum(files, (file) => file.removed ?? 0)];
  const lines = isWhole || added + removed > 0 ? ` ${isWhole ? '' : '≥'}${linesChanged(added, removed)}` : '';
  return {
    heading: 'Files',
    summary: counted(files.length, 'file') + lines,
    rows: files.map((file, index) => ({
      text: span(withTilde(file.path)),
      right: dim(linesChanged(file.added, file.removed)),
      isPath: true,
      subject: { kind: 'file', key: keyOfFile(report, file, index) },
    })),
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
    rows: shells.map((shell) => ({
      text: line(AGENT_MARKS[shell.status], ' ', shell.command),
      right: standing(shell),
      isUrgent: shell.status === 'running',
      subject: { kind: 'call', key: shell.callId },
    })),
  };
}

export function gitGroup({ work: { pullRequests }, trust: { commits } }: Report): WorkGroup {
  return {
    heading: 'Git',
    summary: commits.length > 0 ? counted(commits.length, 'commit') : counted(pullRequests.length, 'pull request'),
    rows: [
      ...commits.map(
        ({ sha, subject, callId }): WorkRow => ({
          text: span(subject ?? 'a commit whose subject is not recorded'),
          right: dim(sha?.slice(0, 7) ?? ''),
          subject: { kind: 'call', key: callId },
        }),
      ),
      ...pullRequests.map(
        ({ number, url }): WorkRow => ({
          text: line(`pull request #${number} `, dim(url)),
          isUrgent: true,
          subject: { kind: 'work' },
        }),
      ),
    ],
  };
}

const withRows = (groups: readonly WorkGroup[]) => groups.filter(({ rows }) => rows.length > 0);

export const workGroupsOf = ({ report, now }: Shown): WorkGroup[] =>
  withRows([tasksOf(report.work), fileGroup(report), shellsOf(report.work, now), gitGroup(report)]);

/** Without the groups that the Result pane has too. */
export const workBesideResult = ({ report, now }: Shown): WorkGroup[] =>
  withRows([tasksOf(report.work), shellsOf(report.work, now)]);
