import { dollars, duration, MINUTE, percent, tokenCount } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import { cacheOf, mainActivity } from '../../report/current-step.ts';
import type { Report } from '../../report/report.ts';
import { modelsSetAside } from '../../report/spending.ts';
import { requestInWords } from '../../report/words.ts';
import { Field } from '../components/field.tsx';
import { Meter } from '../components/meter.tsx';
import { Panel } from '../components/panel.tsx';
import { TextLine } from '../components/text-line.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { BOLD, clip, dim, dotted, joined, type Line, line, measure, span } from '../text/line.ts';
import { ERROR, modelLabel, styleOfModel, WARNING } from '../text/marks.ts';
import { gauge } from '../text/meters.ts';
import type { Pane, PaneProps } from './pane.ts';

const NEARLY_FULL = 0.9;

function modelOf({ main }: Report): Line {
  const model = main.model ?? main.requestedModel;
  return model ? modelLabel(model, BOLD) : dim('no reply yet');
}

function ModelLine({ report }: Pick<Shown, 'report'>) {
  const name = modelOf(report);
  const words = requestInWords(report) ?? '';
  const request = report.downgrade?.agentId === null && words.startsWith('asked') ? span(words, ERROR) : dim(words);
  return <TextLine text={name} right={clip(request, useWidth() - measure(name) - 2)} />;
}

function activity(report: Report): Line {
  const { status, outcome } = report.session;
  return span(mainActivity(report), status === 'lost' ? WARNING : outcome === 'error' ? ERROR : undefined);
}

function ContextMeter({ report: { main } }: Pick<Shown, 'report'>) {
  const { contextTokens: used, contextWindow: window } = main;
  if (used === undefined || !window)
    return <Field label="context" value={used === undefined ? dim('not known') : tokenCount(used)} />;
  const style = used / window > NEARLY_FULL ? WARNING : styleOfModel(main.model);
  return (
    <Meter
      label="context"
      bar={(width) => gauge(used / window, width, style)}
      figure={span(`${tokenCount(used)} of ${tokenCount(window)}`)}
    />
  );
}

function CacheField({ report, now }: Pick<Shown, 'report' | 'now'>) {
  const state = cacheOf(report);
  if (!state) return <Field label="cache" value={dim('not known')} />;
  const left = state.warmUntil === undefined || report.session.complete ? undefined : state.warmUntil - now;
  const warmth = left === undefined ? '' : left <= 0 ? 'cold' : `warm for ${left < MINUTE ? '<1m' : duration(left)}`;
  return <Field label="cache" value={`${percent(state.readShare, 1)} read`} right={dim(warmth)} />;
}

/** The models that made only small calls of the client's own, such as for a title. */
function housekeepers(report: Report): Line {
  const billed = modelsSetAside(report).map(([model, usd]) => line(modelLabel(model), ` ${dollars(usd)}`));
  const replied = unique(report.main.housekeeping.map(({ model }) => model)).map((model) => modelLabel(model));
  return joined(', ', billed.length > 0 ? billed : replied);
}

function MainPane({ shown: { report, now }, frame }: PaneProps) {
  const { openDetails } = useScreen();
  const mode = report.session.permissionMode ?? '';
  const aside = housekeepers(report);
  return (
    <Panel
      {...frame}
      summary={mode === 'bypassPermissions' ? span(mode, WARNING) : dim(mode)}
      onOpen={() => openDetails({ kind: 'main' })}
    >
      <ModelLine report={report} />
      <Field label="now" value={activity(report)} />
      <ContextMeter report={report} />
      <CacheField report={report} now={now} />
      <Field label="aside" value={aside.length > 0 && line(aside, dim(', not the work'))} />
    </Panel>
  );
}

export const mainPane: Pane = {
  name: 'Main',
  Component: MainPane,
  brief: ({ report }) => dotted(modelOf(report), activity(report)),
  need: ({ report }) => ({ least: 3, wanted: 4, most: 4 + Number(housekeepers(report).length > 0) }),
};
