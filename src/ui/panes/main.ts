import { dollars, duration, MINUTE, percent, tokenCount } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import { cacheOf, mainActivity } from '../../report/current-step.ts';
import type { Report } from '../../report/report.ts';
import { modelsSetAside } from '../../report/spending.ts';
import { requestInWords } from '../../report/words.ts';
import { BOLD, clip, dim, dotted, joined, type Line, line, measure, span, spread } from '../draw/line.ts';
import { badge, ERROR, modelLabel, styleOfModel, WARNING } from '../draw/marks.ts';
import { gauge } from '../draw/meters.ts';
import { extraRow, fixedRow, type PaneOf, type Shown } from './pane.ts';

const LABEL_WIDTH = 9;
const NEARLY_FULL = 0.9;

const labelled = (label: string, content: Line) => line(dim(label.padEnd(LABEL_WIDTH)), content);

function request(report: Report): Line {
  const words = requestInWords(report) ?? '';
  return report.downgrade?.agentId === null && words.startsWith('asked') ? span(words, ERROR) : dim(words);
}

const permissions = ({ session: { permissionMode: mode = '' } }: Report): Line =>
  mode === 'bypassPermissions' ? span(mode, WARNING) : dim(mode);

function activity(report: Report): Line {
  const { status, outcome } = report.session;
  if (status === 'waiting') return line(badge('waiting for you'), ' ', mainActivity(report));
  return span(mainActivity(report), status === 'lost' ? WARNING : outcome === 'error' ? ERROR : undefined);
}

function context({ main }: Report, width: number): Line {
  const { contextTokens: used, contextWindow: window } = main;
  if (used === undefined) return dim('not known');
  if (!window) return span(tokenCount(used));
  const figure = `  ${tokenCount(used)} of ${tokenCount(window)}`;
  const style = used / window > NEARLY_FULL ? WARNING : styleOfModel(main.model);
  return line(gauge(used / window, width - figure.length, style), figure);
}

function cache({ report, now }: Shown, width: number): Line {
  const state = cacheOf(report);
  if (!state) return dim('not known');
  const left = state.warmUntil === undefined || report.session.complete ? undefined : state.warmUntil - now;
  // Whole minutes, so that a session at rest is not drawn every second.
  const warmth = left === undefined ? '' : left <= 0 ? 'cold' : `warm for ${left < MINUTE ? '<1m' : duration(left)}`;
  return spread(span(`${percent(state.readShare, 1)} read`), dim(warmth), width);
}

function setAside(report: Report): Line {
  const billed = modelsSetAside(report).map(([model, usd]) => line(modelLabel(model), ` ${dollars(usd)}`));
  const replied = unique(report.main.housekeeping.map(({ model }) => model)).map((model) => modelLabel(model));
  return joined(', ', billed.length > 0 ? billed : replied);
}

export const mainPane: PaneOf = (shown, width) => {
  const { report } = shown;
  const model = report.main.model ?? report.main.requestedModel;
  const name = model ? modelLabel(model, BOLD) : dim('no reply yet');
  const room = width - LABEL_WIDTH;
  const aside = setAside(report);
  return {
    subject: { kind: 'main' },
    summary: permissions(report),
    brief: dotted(name, activity(report)),
    rows: [
      fixedRow('model', spread(name, clip(request(report), width - measure(name) - 2), width)),
      fixedRow('now', labelled('now', activity(report))),
      fixedRow('context', labelled('context', context(report, room))),
      extraRow('cache', [labelled('cache', cache(shown, room))]),
      ...(aside.length > 0 ? [extraRow('aside', [labelled('aside', line(aside, dim(', not the work')))])] : []),
    ],
  };
};
