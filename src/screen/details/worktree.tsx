import type { WorktreeReport } from '../../analysis/report/report.ts';
import { blindSpotInWords } from '../../analysis/report/words.ts';
import { counted } from '../../basics/figures.ts';
import { Field, WrappedField } from '../components/field.tsx';
import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { bold, dim, line, paragraph } from '../text/line.ts';
import { withTilde } from '../text/paths.ts';
import { isOwnWorktree, ownerOfWorktree } from '../text/phrases.ts';
import type { RunViewProps } from '../view-props.ts';

const LISTED_FILES = 500;

const andMore = (count: number) => (count > 0 ? [dim(`and ${count} more`)] : []);

export function WorktreeDetails({ shown: { report }, size, tree }: RunViewProps & { readonly tree: WorktreeReport }) {
  const { unseenFiles, unseenCommits, unseenCount } = tree;
  const isOwn = isOwnWorktree(tree);
  return (
    <Page title={bold('Worktree')} summary={tree.name} size={size}>
      <Field label="owner" value={ownerOfWorktree(report, tree)} />
      <WrappedField label="path" value={withTilde(tree.path)} />
      <WrappedField label="branch" value={tree.branch} />
      <WrappedField label="state" value={isOwn ? blindSpotInWords(tree) : undefined} />
      {isOwn && unseenFiles.length > 0 && (
        <LongText
          heading={`${counted(unseenFiles.length, 'uncommitted file')} that it cannot see`}
          lines={(width) => [
            ...unseenFiles.slice(0, LISTED_FILES).flatMap((file) => paragraph(file, width)),
            ...andMore(unseenFiles.length - LISTED_FILES),
          ]}
        />
      )}
      {isOwn && unseenCount > 0 && (
        <LongText
          heading={`${counted(unseenCount, 'commit')} that it cannot see`}
          lines={() => [
            ...unseenCommits.map(({ hash, subject }) => line(dim(hash), ' ', subject)),
            ...andMore(unseenCount - unseenCommits.length),
          ]}
        />
      )}
    </Page>
  );
}
