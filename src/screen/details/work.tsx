import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { bold, DIM, joined, paragraph } from '../text/line.ts';
import { workGroupsOf } from '../text/work.ts';
import type { RunViewProps } from '../view-props.ts';

/** All of the work, with nothing cut. */
export function WorkDetails({ shown, size }: RunViewProps) {
  return (
    <Page title={bold('Work')} summary={shown.report.session.branch} size={size}>
      {workGroupsOf(shown).map(({ heading, summary, rows }, index) => (
        <LongText
          key={heading}
          heading={`${heading}: ${summary}`}
          isFirst={index === 0}
          lines={(width) => rows.flatMap(({ text, right }) => paragraph(joined('  ', [text, right]), width))}
        />
      ))}
      <Paragraph text="Only what the editing tools changed counts as a file's change." style={DIM} />
    </Page>
  );
}
