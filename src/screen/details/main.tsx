import { mainActivity } from '../../analysis/report/current-step.ts';
import type { Report } from '../../analysis/report/report.ts';
import { modelsSetAside } from '../../analysis/report/spending.ts';
import { modelName } from '../../analysis/report/words.ts';
import { ofType } from '../../analysis/session/marks.ts';
import { clock, counted, exactDollars, tokenCount } from '../../basics/figures.ts';
import { sameModel } from '../../client/models/identity.ts';
import { MAIN } from '../../client/records/events.ts';
import { Field, WrappedField } from '../components/field.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { TableSection } from '../components/table.tsx';
import { bold, DIM, dim, line, span } from '../text/line.ts';
import { modelLabel, styleOfModel, WARNING } from '../text/marks.ts';
import { modeInWords } from '../text/phrases.ts';
import type { RunViewProps } from '../view-props.ts';
import { ContextSections } from './context.tsx';

const WHY_SET_ASIDE =
  'The client makes small calls of its own, such as for a title. They say nothing of who did the work.';

function sourceOfModel({ main }: Report): string | undefined {
  if (main.basis === 'replies') return `the latest of ${counted(main.workReplies, 'work reply', 'work replies')}`;
  return (
    main.basis && { init: 'what the run started with: no reply yet', usage: "the result's usage only" }[main.basis]
  );
}

const changeRows = ({ main }: Report) =>
  main.changes.map(({ at, from, to, cause }) => [
    dim(clock(at)),
    line(modelLabel(from), ' → ', modelLabel(to)),
    cause ?? span('no cause recorded', WARNING),
  ]);

function housekeepingRows(report: Report) {
  const replies = report.main.housekeeping;
  const unwritten = modelsSetAside(report).filter(([model]) => !replies.some((reply) => sameModel(reply.model, model)));
  return [
    ...replies.map((reply) => [modelLabel(reply.model), `${tokenCount(reply.contextTokens)} in`, dim(clock(reply.at))]),
    ...unwritten.map(([model, usd]) => [modelLabel(model), exactDollars(usd), dim('billed, with no reply recorded')]),
  ];
}

const compactionRows = ({ marks }: Report) =>
  ofType(marks, 'compaction')
    .filter(({ thread }) => thread === MAIN)
    .map(({ at, tokensAfter }) => [
      dim(clock(at)),
      tokensAfter !== undefined && `down to ${tokenCount(tokensAfter)} tokens`,
    ]);

export function MainDetails({ shown, size }: RunViewProps) {
  const { report, now } = shown;
  const { session } = report;
  const { model, requestedModel, effort, contextTokens, contextWindow, compactsAt } = report.main;
  const window = contextWindow ? ` of ${tokenCount(contextWindow)}` : '';
  return (
    <Page title={bold('Main')} summary={dim(modelName(model))} size={size}>
      <Field label="model" value={span(model ?? 'not known', styleOfModel(model))} />
      <WrappedField label="based on" value={sourceOfModel(report)} />
      <Field label="asked for" value={span(requestedModel ?? 'not recorded', styleOfModel(requestedModel))} />
      <WrappedField label={session.status === 'waiting' ? 'asks' : 'now'} value={mainActivity(report, now)} />
      <WrappedField label="why" value={report.whyItAsks?.why} />
      <WrappedField label="allow" value={report.whyItAsks?.rules} />
      <Field label="context" value={contextTokens !== undefined && `${tokenCount(contextTokens)}${window} tokens`} />
      <Field
        label="compacts"
        value={compactsAt ? `at about ${tokenCount(compactsAt)}` : dim('at a size that is not known')}
      />
      <Field label="effort" value={effort} />
      <Field label="mode" value={session.permissionMode && line(`${session.permissionMode}: `, modeInWords(report))} />
      <ContextSections shown={shown} />
      <TableSection heading="Changes of model, the latest first" rows={changeRows(report).reverse()} />
      <TableSection heading="Set aside as housekeeping" rows={housekeepingRows(report)} figures={[1]}>
        <Paragraph text={WHY_SET_ASIDE} style={DIM} />
      </TableSection>
      <TableSection heading="Compactions, the latest first" rows={compactionRows(report).reverse()} />
      <Section heading="The session">
        <WrappedField label="folder" value={session.cwd} />
        <WrappedField label="session" value={session.id} />
        <Field label="client" value={session.clientVersion} />
      </Section>
    </Page>
  );
}
