import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { whoIs } from '../../analysis/report/words.ts';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextSection, type TextSectionProps } from '../components/text-section.tsx';
import { useIsActive } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import type { Host } from '../host.ts';
import type { Shown } from '../shown.ts';
import { markOfEntry, outcomeOfEntry, timeOfEntry, tokensOfEntry, toolInWords } from '../text/activity.ts';
import { bold, dim, dotted, type Line, line } from '../text/line.ts';
import { timeAndDay } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const TITLES = { prompt: 'Prompt', hook: 'Hook', retry: 'Retry', compaction: 'Compaction', error: 'Error' };
const NO_FILE = 'Its text is not kept, and there is no file to read it from.';

function factsOf({ report, now }: Shown, entry: ActivityEntry): Line {
  const { kind, agentId, at, times } = entry;
  const facts = [
    kind === 'prompt' ? '' : whoIs(report, agentId),
    at > 0 ? timeAndDay(at, now) : '',
    timeOfEntry(report, entry, now),
    tokensOfEntry(entry) && `${tokensOfEntry(entry)} tokens`,
    times > 1 ? `${times} times in a row` : '',
  ];
  return dotted(...facts.map(dim));
}

/** A call's own text is read from the file only now. In a preview its row shows the input, so the outcome comes first. */
function sectionsOfCall(host: Host, entry: ActivityEntry, isPreview: boolean): TextSectionProps[] {
  const { input, output, diff } = host.readCall(entry);
  const result = output === '' ? '(none)' : (output ?? (input === undefined ? (entry.error ?? NO_FILE) : undefined));
  const asked = { heading: input === undefined ? 'Input, in short' : 'Input', text: input ?? entry.text };
  const answered = result === undefined ? [] : [{ heading: 'Output', text: result }];
  return [
    ...(entry.feedback ? [{ heading: 'You refused it, and said', text: entry.feedback }] : []),
    ...(diff ? [{ heading: 'Diff', text: diff.join('\n'), format: 'diff' } as const] : []),
    ...(isPreview && output !== undefined ? [...answered, asked] : [asked, ...answered]),
  ];
}

function sectionsOf(host: Host, { report }: Shown, entry: ActivityEntry, isPreview: boolean): TextSectionProps[] {
  const { kind, text, inputAt, error } = entry;
  if (kind === 'prompt') return [{ heading: 'You asked', text: host.readText({ text, source: inputAt }) }];
  if (kind !== 'call') return [{ heading: 'What happened', text: [text, error].filter(Boolean).join('\n') }];
  if (report.hidesConversation) return [{ heading: 'Input and output', text: 'They are hidden.' }];
  return sectionsOfCall(host, entry, isPreview);
}

export function EntryDetails({ shown, size, entry }: RunViewProps & { readonly entry: ActivityEntry }) {
  const { report } = shown;
  const { kind, tool = '' } = entry;
  const isPreview = !useIsActive();
  const sections = sectionsOf(useScreen().host, shown, entry, isPreview);
  const title = line(markOfEntry(report, entry), ' ', bold(kind === 'call' ? toolInWords(tool) : TITLES[kind]));
  return (
    <Page title={title} summary={outcomeOfEntry(report, { ...entry, times: 1 })} size={size}>
      {!isPreview && <Paragraph text={factsOf(shown, entry)} />}
      {sections.map((section, index) => (
        <TextSection key={section.heading} {...section} isFirst={isPreview && index === 0} />
      ))}
    </Page>
  );
}
