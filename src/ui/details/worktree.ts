import { counted } from '../../basics/figures.ts';
import type { Report, WorktreeReport } from '../../report/report.ts';
import { blindSpotInWords } from '../../report/words.ts';
import { bold, dim, dotted, line } from '../draw/line.ts';
import { ownerOfWorktree } from '../panes/worktrees.ts';
import { field, type Page, prose, section, textField } from './page.ts';

const LISTED_FILES = 500;

const andMore = (count: number) => (count > 0 ? [dim(`and ${count} more`)] : []);

export function worktreePage(report: Report, tree: WorktreeReport, width: number): Page {
  const { unseenFiles, unseenCommits, unseenCount } = tree;
  return {
    title: dotted(bold('Worktree'), tree.name),
    lines: [
      ...field('owner', ownerOfWorktree(report, tree)),
      ...textField('path', tree.path, width),
      ...textField('branch', tree.branch, width),
      ...textField('state', blindSpotInWords(tree), width),
      ...section(`${counted(unseenFiles.length, 'uncommitted file')} that it cannot see`, width, (room) => [
        ...unseenFiles.slice(0, LISTED_FILES).flatMap((file) => prose(file, room)),
        ...andMore(unseenFiles.length - LISTED_FILES),
      ]),
      ...section(`${counted(unseenCount, 'commit')} that it cannot see`, width, () => [
        ...unseenCommits.map(({ hash, subject }) => line(dim(hash), ' ', subject)),
        ...andMore(unseenCount - unseenCommits.length),
      ]),
    ],
  };
}
