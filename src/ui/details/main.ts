import { clock, counted, exactDollars, tokenCount } from '../../basics/figures.ts';
import { MAIN } from '../../formats/events.ts';
import { sameModel } from '../../models/identity.ts';
import { mainActivity } from '../../report/current-step.ts';
import type { Report } from '../../report/report.ts';
import { modelsSetAside } from '../../report/spending.ts';
import { modelName } from '../../report/words.ts';
import { ofType } from '../../session/facts.ts';
import { grid } from '../draw/columns.ts';
import { bold, DIM, dim, dotted, type Line, line, span } from '../draw/line.ts';
import { modelLabel, styleOfModel, WARNING } from '../draw/marks.ts';
import { field, type Page, prose, section, textField } from './page.ts';

function basis({ main }: Report): string | undefined {
  if (main.basis === 'replies') return `the latest of ${counted(main.workReplies, 'work reply', 'work replies')}`;
  return (
    main.basis && { init: 'what the run started with: no reply yet', usage: "the result's usage only" }[main.basis]
  );
}

function changes({ main }: Report, width: number): Line[] {
  const rows = main.changes.map(({ at, from, to, cause }) => [
    dim(clock(at)),
    line(modelLabel(from), ' → ', modelLabel(to)),
    cause ?? span('no cause recorded', WARNING),
  ]);
  return rows.length > 0 ? grid(rows, width) : [dim('None.')];
}

function housekeeping(report: Report, width: number): Line[] {
  const replies = report.main.housekeeping;
  const unwritten = modelsSetAside(report).filter(([model]) => !replies.some((reply) => sameModel(reply.model, model)));
  if (replies.length + unwritten.length === 0) return [dim('None.')];
  const rows = [
    ...replies.map((reply) => [modelLabel(reply.model), `${tokenCount(reply.contextTokens)} in`, dim(clock(reply.at))]),
    ...unwritten.map(([model, usd]) => [modelLabel(model), exactDollars(usd), dim('billed, with no reply recorded')]),
  ];
  const why = 'The client makes small calls of its own, such as for a title. They say nothing of who did the work.';
  return [...grid(rows, width, [1]), ...prose(why, width, DIM)];
}

export function mainPage(report: Report, width: number): Page {
  const { main, session, marks } = report;
  const { model, requestedModel, contextTokens, contextWindow } = main;
  const compactions = ofType(marks, 'compaction').filter(({ thread }) => thread === MAIN);
  const window = contextWindow ? ` of ${tokenCount(contextWindow)}` : '';
  return {
    title: dotted(bold('Main'), dim(modelName(model))),
    lines: [
      ...field('model', span(model ?? 'not known', styleOfModel(model))),
      ...textField('rests on', basis(report), width),
      ...field('asked for', span(requestedModel ?? 'not recorded', styleOfModel(requestedModel))),
      ...textField('now', mainActivity(report), width),
      ...field('context', contextTokens !== undefined && `${tokenCount(contextTokens)}${window} tokens`),
      ...field('mode', session.permissionMode),
      ...textField('folder', session.cwd, width),
      ...textField('session', session.id, width),
      ...field('client', session.clientVersion),
      ...section('Changes of model', width, (room) => changes(report, room)),
      ...section('Set aside as housekeeping', width, (room) => housekeeping(report, room)),
      ...section('Compactions', width, () =>
        compactions.map(({ at, tokensAfter }) =>
          line(dim(clock(at)), tokensAfter !== undefined && `  down to ${tokenCount(tokensAfter)} tokens`),
        ),
      ),
    ],
  };
}
