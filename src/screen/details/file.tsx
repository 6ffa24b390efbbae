import { basename } from 'node:path';
import { type ActivityEntry, activityOf } from '../../analysis/report/activity.ts';
import { whoIs } from '../../analysis/report/words.ts';
import type { ChangedFile } from '../../analysis/work/work.ts';
import { counted } from '../../basics/figures.ts';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextSection } from '../components/text-section.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import type { Shown } from '../shown.ts';
import { linesChanged } from '../text/activity.ts';
import { bold, DIM, dotted } from '../text/line.ts';
import { withTilde } from '../text/paths.ts';
import { timeAndDay } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

/** Each is read from the transcript. */
const EDITS_SHOWN = 10;

interface EditProps {
  readonly shown: Shown;
  readonly entry: ActivityEntry;
  readonly isFirst: boolean;
}

function Edit({ shown: { report, now }, entry, isFirst }: EditProps) {
  const { diff, input = 'Its text is not kept.' } = useScreen().host.readCall(entry);
  const heading = `${entry.tool} by ${whoIs(report, entry.agentId)}${entry.at ? `, ${timeAndDay(entry.at, now)}` : ''}`;
  return (
    <TextSection
      heading={heading}
      text={diff?.join('\n') ?? input}
      format={diff ? 'diff' : 'verbatim'}
      isFirst={isFirst}
    />
  );
}

/** What the editing tools did to one file, the latest first. */
export function FileDetails({ shown, size, file }: RunViewProps & { readonly file: ChangedFile }) {
  const { report } = shown;
  const edits = report.redacted
    ? []
    : activityOf(report).filter((one) => one.file === file.path && one.state === 'done');
  const hasFolder = basename(file.path) !== file.path;
  const earlier = edits.length - EDITS_SHOWN;
  const summary = dotted(linesChanged(file.added, file.removed), edits.length > 0 && counted(edits.length, 'edit'));
  return (
    <Page title={bold(basename(file.path))} summary={summary} size={size}>
      {hasFolder && <Paragraph text={withTilde(file.path)} style={DIM} />}
      {edits
        .slice(-EDITS_SHOWN)
        .reverse()
        .map((entry, index) => (
          <Edit key={entry.key} shown={shown} entry={entry} isFirst={index === 0 && !hasFolder} />
        ))}
      {earlier > 0 && <Paragraph text={`Activity has ${counted(earlier, 'earlier edit')}.`} style={DIM} />}
    </Page>
  );
}
