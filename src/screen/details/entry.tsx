import { useMemo } from 'react';
import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { whoIs } from '../../analysis/report/words.ts';
import { clock } from '../../basics/figures.ts';
import { plainLines } from '../../basics/plain.ts';
import { Field, WrappedField } from '../components/field.tsx';
import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import { markOfEntry, outcomeOfEntry, stateOfCall, timeOfEntry, tokensOfEntry, toolName } from '../text/activity.ts';
import { BOLD, bold, DIM, line, PLAIN, paragraph, type Style } from '../text/line.ts';
import { dayOfMonth } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const TITLES = { prompt: 'Prompt', hook: 'Hook', retry: 'Retry', compaction: 'Compaction', error: 'Error' };
const DIFF_STYLES: Readonly<Record<string, Style>> = { '+': BOLD, '-': DIM, '@': DIM };

interface TextSectionProps {
  readonly heading: string;
  readonly text: string;
  readonly isDiff?: boolean;
}

function TextSection({ heading, text, isDiff = false }: TextSectionProps) {
  const width = Math.max(1, useWidth() - 2);
  const lines = useMemo(
    () =>
      plainLines(text.replaceAll('\t', '    ')).flatMap((words) =>
        paragraph(words, width, (isDiff && DIFF_STYLES[words.charAt(0)]) || PLAIN),
      ),
    [text, width, isDiff],
  );
  return <LongText heading={heading} lines={() => lines} />;
}

/** A call's own text, which is read from the file only now. */
function CallText({ entry }: { readonly entry: ActivityEntry }) {
  const { input, output, diff } = useScreen().host.readCall(entry);
  const isRead = input !== undefined || output !== undefined;
  return (
    <>
      {diff && <TextSection heading="Diff" text={diff.join('\n')} isDiff />}
      <TextSection heading={input === undefined ? 'Input, in short' : 'Input'} text={input ?? entry.text} />
      {output !== undefined && <TextSection heading="Output" text={output || '(none)'} />}
      {!isRead && (
        <TextSection
          heading="Output"
          text={entry.error ?? 'Its text is not kept, and there is no file to read it from.'}
        />
      )}
    </>
  );
}

export function EntryDetails({
  shown: { report, now },
  size,
  entry,
}: RunViewProps & { readonly entry: ActivityEntry }) {
  const { kind, agentId, at, times, tool = '' } = entry;
  const outcome = outcomeOfEntry(report, { ...entry, times: 1 });
  const title = line(markOfEntry(report, entry), ' ', bold(kind === 'call' ? toolName(tool) : TITLES[kind]));
  return (
    <Page title={title} size={size}>
      <Field label="by" value={agentId ? whoIs(report, agentId) : kind === 'prompt' ? 'you' : 'the main thread'} />
      <Field label="at" value={at > 0 && `${clock(at)} on ${dayOfMonth(at)}`} />
      <Field label="outcome" value={outcome.length > 0 ? outcome : kind === 'call' && stateOfCall(report, entry)} />
      <Field label="repeated" value={times > 1 && `${times} times in a row`} />
      <Field label="time" value={timeOfEntry(report, entry, now)} />
      <Field label="context" value={tokensOfEntry(entry) && `${tokensOfEntry(entry)} tokens`} />
      {kind !== 'call' && <WrappedField label="text" value={entry.text} />}
      {kind !== 'call' && <WrappedField label="error" value={entry.error} />}
      {kind === 'call' &&
        (report.redacted ? (
          <Paragraph text="Its input and output are hidden by --redact." style={DIM} />
        ) : (
          <CallText entry={entry} />
        ))}
    </Page>
  );
}
