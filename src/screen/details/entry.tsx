import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { whoIs } from '../../analysis/report/words.ts';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextSection, WholeText } from '../components/text-section.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { markOfEntry, outcomeOfEntry, timeOfEntry, tokensOfEntry, toolName } from '../text/activity.ts';
import { bold, DIM, dim, dotted, line } from '../text/line.ts';
import { timeAndDay } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const TITLES = { prompt: 'Prompt', hook: 'Hook', retry: 'Retry', compaction: 'Compaction', error: 'Error' };
const NO_FILE = 'Its text is not kept, and there is no file to read it from.';

/** A call's own text, which is read from the file only now. */
function CallText({ entry }: { readonly entry: ActivityEntry }) {
  const { input, output, diff } = useScreen().host.readCall(entry);
  const isRead = input !== undefined || output !== undefined;
  return (
    <>
      {diff && <TextSection heading="Diff" text={diff.join('\n')} format="diff" />}
      <TextSection heading={input === undefined ? 'Input, in short' : 'Input'} text={input ?? entry.text} />
      {output !== undefined && <TextSection heading="Output" text={output || '(none)'} />}
      {!isRead && <TextSection heading="Output" text={entry.error ?? NO_FILE} />}
    </>
  );
}

function EntryText({ entry, isHidden }: { readonly entry: ActivityEntry; readonly isHidden: boolean }) {
  const { kind, text, inputAt, error } = entry;
  if (kind === 'call') {
    return isHidden ? <Paragraph text="Its input and output are hidden." style={DIM} /> : <CallText entry={entry} />;
  }
  return (
    <>
      <WholeText heading={kind === 'prompt' ? 'You asked' : 'What happened'} excerpt={{ text, source: inputAt }} />
      {error && <TextSection heading="Error" text={error} />}
    </>
  );
}

export function EntryDetails({ shown, size, entry }: RunViewProps & { readonly entry: ActivityEntry }) {
  const { report, now } = shown;
  const { kind, agentId, at, times, feedback, tool = '' } = entry;
  const title = line(markOfEntry(report, entry), ' ', bold(kind === 'call' ? toolName(tool) : TITLES[kind]));
  const facts = [
    kind !== 'prompt' && whoIs(report, agentId),
    at > 0 && timeAndDay(at, now),
    timeOfEntry(report, entry, now),
    tokensOfEntry(entry) && `${tokensOfEntry(entry)} tokens`,
    times > 1 && `${times} times in a row`,
  ];
  return (
    <Page title={title} summary={outcomeOfEntry(report, { ...entry, times: 1 })} size={size}>
      <Paragraph text={dotted(...facts.map((fact) => dim(fact || '')))} />
      {feedback && <TextSection heading="You refused it, and said" text={feedback} />}
      <EntryText entry={entry} isHidden={report.hidesConversation} />
    </Page>
  );
}
