import { Field } from '../components/field.tsx';
import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { bold, DIM, line, spread } from '../text/line.ts';
import { workGroupsOf } from '../text/work.ts';
import type { RunViewProps } from '../view-props.ts';

const WIDEST = 100;

export function WorkDetails({ shown: { report, now }, size }: RunViewProps) {
  return (
    <Page title={bold('Work')} size={size}>
      <Field label="branch" value={report.session.branch} />
      <Field label="prompts" value={String(report.turns.length)} />
      <Paragraph
        text="Files are those that the editing tools changed. A change made by a shell command is not recorded."
        style={DIM}
      />
      {workGroupsOf(report, now).map(({ heading, summary, count, rows }) => (
        <LongText
          key={heading}
          heading={summary ? `${heading}, ${summary}` : heading}
          lines={(width) => rows(count).map(({ text, right }) => spread(text, line(right), Math.min(width, WIDEST)))}
        />
      ))}
    </Page>
  );
}
