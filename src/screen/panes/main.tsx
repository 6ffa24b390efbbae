import { cacheOf } from '../../analysis/report/cache-state.ts';
import { mainActivity } from '../../analysis/report/current-step.ts';
import type { Report } from '../../analysis/report/report.ts';
import { modelsSetAside } from '../../analysis/report/spending.ts';
import { requestInWords } from '../../analysis/report/words.ts';
import { dollars, duration, MINUTE, percent, tokenCount } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { Field, fieldLabel, LABEL_WIDTH, WrappedField } from '../components/field.tsx';
import { Meter } from '../components/meter.tsx';
import { Panel } from '../components/panel.tsx';
import { paragraphHeight } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { contextGauge, contextLimit, isContextNearlyFull } from '../text/context.ts';
import {
  BOLD,
  clip,
  dim,
  dotted,
  firstToFit,
  joined,
  type Line,
  line,
  measure,
  type Style,
  span,
} from '../text/line.ts';
import { ERROR, modelLabel, WARNING } from '../text/marks.ts';
import { hasTurnEnded, modeInWords } from '../text/phrases.ts';
import type { Pane, PaneProps } from './pane.ts';

const SHORTEST_GAUGE = 10;
const MOST_STEP_LINES = 4;
/** The model, the context and the cache. */
const FIXED_LINES = 3;

interface ShownProps {
  readonly shown: Shown;
}

function modelOf({ main }: Report): Line {
  const model = main.model ?? main.requestedModel;
  return model ? modelLabel(model, BOLD) : dim('no reply yet');
}

function ModelLine({ shown: { report } }: ShownProps) {
  const width = useWidth();
  const words = requestInWords(report) ?? '';
  const request = report.downgrade?.agentId === null && words.startsWith('asked') ? span(words, ERROR) : dim(words);
  const { effort } = report.main;
  const wordings = [
    dotted(modelOf(report), effort && dim(`${effort} effort`)),
    dotted(modelOf(report), dim(effort ?? '')),
    modelOf(report),
  ];
  const name = firstToFit(width - measure(request) - 2, wordings);
  return <TextLine text={name} right={clip(request, width - measure(name) - 2)} />;
}

/** What it is doing, or why it stopped. After a turn that went well, the Result pane speaks. */
function stepOf({ report, now }: Shown): { label: string; value: string; style?: Style } {
  const { status, outcome, lastWords, hookStop } = report.session;
  const isResting = (status === 'idle' || status === 'ended') && outcome !== 'error' && !hookStop;
  if (isResting && lastWords) return { label: '', value: '' };
  const style = status === 'lost' ? WARNING : outcome === 'error' ? ERROR : undefined;
  return { label: status === 'waiting' ? 'asks' : 'now', value: mainActivity(report, now), style };
}

/** While the session rests, these are all that still happens. */
const shellsAtRest = ({ session, work }: Report) =>
  session.status === 'idle' ? work.shells.filter(({ status }) => status === 'running') : [];

function ShellField({ shown: { report, now } }: ShownProps) {
  const [first, ...others] = shellsAtRest(report);
  const figure = others.length > 0 ? `+${others.length} more` : first?.startedAt ? duration(now - first.startedAt) : '';
  return <Field label="running" value={first?.command} right={dim(figure)} />;
}

function ContextMeter({ shown: { report } }: ShownProps) {
  const room = useWidth() - LABEL_WIDTH - SHORTEST_GAUGE - 1;
  const { contextTokens, compactsAt } = report.main;
  const limit = contextLimit(report);
  if (contextTokens === undefined) return <Field label="context" value={dim('not known')} />;
  const used = span(tokenCount(contextTokens), isContextNearlyFull(report) ? WARNING : undefined);
  if (!limit) return <Field label="context" value={used} />;
  const wordings = [...(compactsAt ? [`, compacts at ${tokenCount(limit)}`] : []), ` of ${tokenCount(limit)}`];
  return (
    <Meter
      label="context"
      bar={(width) => contextGauge(report, width)}
      figure={firstToFit(
        room,
        wordings.map((words) => line(used, dim(words))),
      )}
    />
  );
}

/** From the longest wording to the shortest. */
function cacheInWords({ report, now }: Shown): Line[] {
  const state = cacheOf(report);
  if (!state) return [dim('not known')];
  if (state.warmUntil === undefined || report.session.complete)
    return [' of the last prompt read', ' read'].map((words) => line(percent(state.readShare, 1), dim(words)));
  const left = state.warmUntil - now;
  const warmth = left <= 0 ? 'cold' : `warm for ${left < MINUTE ? '<1m' : duration(left)}`;
  if (state.rebuildUsd === undefined) return [span(warmth)];
  const cost = dollars(state.rebuildUsd);
  const endings =
    left <= 0 ? [`: going on costs ${cost}`, `, ${cost} to go on`] : [`, then ${cost} to rebuild`, `, then ${cost}`];
  return endings.map((ending) => line(warmth, dim(ending)));
}

function CacheField({ shown }: ShownProps) {
  return <Field label="cache" value={firstToFit(useWidth() - LABEL_WIDTH, cacheInWords(shown))} />;
}

/** The models that made only small calls of the client's own, such as for a title. */
const housekeepersOf = memo((report: Report): Line => {
  const billed = modelsSetAside(report).map(([model, usd]) => line(modelLabel(model), ` ${dollars(usd)}`));
  const replied = unique(report.main.housekeeping.map(({ model }) => model)).map((model) => modelLabel(model));
  return joined(', ', billed.length > 0 ? billed : replied);
});

const otherLines = (report: Report) => FIXED_LINES + Number(shellsAtRest(report).length > 0);

function MainPane({ shown, frame }: PaneProps) {
  const { report } = shown;
  const { openDetails } = useScreen();
  const aside = housekeepersOf(report);
  const stepLines = Math.max(1, inside(frame.size).height - otherLines(report) - Number(aside.length > 0));
  return (
    <Panel {...frame} summary={modeInWords(report)} onOpen={() => openDetails({ kind: 'main' })}>
      <ModelLine shown={shown} />
      <WrappedField {...stepOf(shown)} maxLines={stepLines} />
      <ShellField shown={shown} />
      <ContextMeter shown={shown} />
      <CacheField shown={shown} />
      <Field label="aside" value={aside.length > 0 && line(aside, dim(', not the work'))} />
    </Panel>
  );
}

export const mainPane: Pane = {
  name: 'Main',
  Component: MainPane,
  brief(shown) {
    const { value, style } = stepOf(shown);
    return dotted(modelOf(shown.report), span(value, style));
  },
  need(shown, width) {
    const { report } = shown;
    const { label, value } = stepOf(shown);
    // A working session's step changes every few seconds, and the panes beneath must not move with it.
    const step = !hasTurnEnded(report) ? 1 : value ? paragraphHeight(value, width, fieldLabel(label)) : 0;
    const others = otherLines(report);
    return {
      least: 3,
      wanted: others + Math.min(step, 2),
      most: others + Math.min(step, MOST_STEP_LINES) + Number(housekeepersOf(report).length > 0),
    };
  },
};
