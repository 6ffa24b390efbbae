import { callsInWords, partOfCost } from '../../analysis/report/words.ts';
import { activityOfTurn } from '../../analysis/turns/activity.ts';
import type { Turn } from '../../analysis/turns/turns.ts';
import { counted } from '../../basics/figures.ts';
import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { WholeText } from '../components/text-section.tsx';
import { logLines } from '../text/activity-log.ts';
import { bold, dim, dotted, paragraph } from '../text/line.ts';
import { withTilde } from '../text/paths.ts';
import { timeOfTurn } from '../text/phrases.ts';
import { checkedLabel } from '../text/result.ts';
import { timeAndDay } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const CALLS_SHOWN = 200;

type TurnProps = RunViewProps & { readonly turn: Turn };

/** What was asked, what was answered, and what was done in between. */
export function TurnDetails({ shown, size, turn }: TurnProps) {
  const { report, now } = shown;
  const { at, subagentIds, files } = turn;
  const entries = activityOfTurn(report, turn);
  const facts = [
    at ? timeAndDay(at, now) : '',
    timeOfTurn(shown, turn),
    callsInWords(turn),
    subagentIds.length > 0 ? counted(subagentIds.length, 'subagent') : '',
  ];
  const summary = dotted(partOfCost(report, turn.costUsd), checkedLabel(turn.checked));
  return (
    <Page title={bold(`Turn ${report.turns.indexOf(turn) + 1}`)} summary={summary} size={size}>
      <Paragraph text={dotted(...facts.map(dim))} />
      <WholeText heading="You asked" excerpt={turn.prompt} />
      <WholeText heading={turn.endedAt ? 'It answered' : 'It said last'} excerpt={turn.lastWords} format="markdown" />
      {entries.length > 0 && (
        <LongText
          heading={entries.length > CALLS_SHOWN ? `Its last ${CALLS_SHOWN} calls` : 'Calls'}
          lines={(width) => logLines(shown, entries.slice(-CALLS_SHOWN), width)}
        />
      )}
      {files.length > 0 && (
        <LongText heading="Files" lines={(width) => files.flatMap((path) => paragraph(withTilde(path), width))} />
      )}
    </Page>
  );
}

/** The same turn with its answer first. */
export function AnswerDetails({ size, turn }: TurnProps) {
  return (
    <Page title={bold('Last words')} size={size}>
      <WholeText heading="It said" excerpt={turn.lastWords} format="markdown" isFirst />
      <WholeText heading="You had asked" excerpt={turn.prompt} />
    </Page>
  );
}
