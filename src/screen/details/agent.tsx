import { Fragment } from 'react';
import { activityOf } from '../../analysis/report/activity.ts';
import { agentActivity } from '../../analysis/report/current-step.ts';
import type { AgentReport, Report } from '../../analysis/report/report.ts';
import { askersOf } from '../../analysis/report/spending.ts';
import { agentCost, callInWords, whoIs } from '../../analysis/report/words.ts';
import { counted } from '../../basics/figures.ts';
import { type ModelChoice, SOURCE_IN_WORDS } from '../../client/settings/model-choice.ts';
import { Field, WrappedField } from '../components/field.tsx';
import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { TableSection } from '../components/table.tsx';
import { TextLine } from '../components/text-line.tsx';
import { WholeText } from '../components/text-section.tsx';
import { logLines } from '../text/activity-log.ts';
import {
  bold,
  DIM,
  dim,
  dotted,
  fitted,
  joined,
  type Line,
  line,
  PLAIN,
  paragraph,
  spaces,
  span,
} from '../text/line.ts';
import { AGENT_MARKS, agentName, DENIAL_MARK, modelLabel } from '../text/marks.ts';
import { askerCost, timeWorked } from '../text/phrases.ts';
import { timeAndDay } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';
import { TokenTable } from './token-table.tsx';

const RECENT_ENTRIES = 8;
const STEP_WIDTH = 12;
const NO_WINNER =
  'None of these gives the model that replied. The set-up may have changed since, or be in a file that crewtop cannot read.';

function ModelChain({ choice: { chain, winner } }: { readonly choice: ModelChoice }) {
  return (
    <Section heading="What chose its model, in order">
      {chain.map(({ step, value, where }) => {
        const named = value === 'inherit' ? span(value) : value ? modelLabel(value) : dim('names none');
        const name = step === winner ? bold(`▶ ${step}`) : span(`  ${step}`);
        return (
          <Fragment key={step}>
            <TextLine text={line(fitted(name, STEP_WIDTH + 2), named, step === winner && bold('  chosen'))} />
            {where && <Paragraph lead={spaces(STEP_WIDTH + 2)} text={where} style={DIM} />}
          </Fragment>
        );
      })}
      {!winner && <Paragraph text={NO_WINNER} style={DIM} />}
    </Section>
  );
}

function standingOf(agent: AgentReport, now: number): Line {
  return dotted(
    line(AGENT_MARKS[agent.status], ` ${agent.status}`),
    timeWorked(agent, now),
    agent.background && 'background',
    agent.stints.length > 1 && `woken ${counted(agent.stints.length - 1, 'time')}`,
  );
}

function adviceCostOf(report: Report, agent: AgentReport): string | undefined {
  const asker = askersOf(report).find(({ agentId }) => agentId === agent.id);
  return asker && `${askerCost(asker)} more, for ${counted(asker.consultations.length, 'consultation')}`;
}

export function AgentDetails({ shown, size, agent }: RunViewProps & { readonly agent: AgentReport }) {
  const { report, now } = shown;
  const recent = activityOf(report)
    .filter(({ agentId }) => agentId === agent.id)
    .slice(-RECENT_ENTRIES);
  const charges = report.cost.charges.filter(({ role, agentId }) => role === 'subagents' && agentId === agent.id);
  const denials = report.denials.filter(({ agentId }) => agentId === agent.id);
  const children = report.subagents.filter(({ parentId }) => parentId === agent.id);
  const models = (agent.models.length > 1 ? agent.models : [agent.model]).map((model) => modelLabel(model));
  const effort = agent.effort && `${agent.effort} effort`;
  const launchedAt = agent.startedAt ? `, ${timeAndDay(agent.startedAt, now)}` : '';
  return (
    <Page title={bold(agent.type ?? 'subagent')} summary={agent.description} size={size}>
      <Field label="status" value={standingOf(agent, now)} />
      <WrappedField label="now" value={agentActivity(report, agent)} />
      <Field label="model" value={dotted(joined(', then ', models), effort, SOURCE_IN_WORDS[agent.choice.source])} />
      <WholeText heading="Its answer" excerpt={agent.answer} format="markdown" />
      <WholeText heading="Its brief" excerpt={agent.brief} format="markdown" />
      <Section heading="The subagent">
        <WrappedField label="task" value={agent.description} />
        <Field
          label="cost"
          value={agent.costUsd === null ? 'not in this input' : `${agentCost(agent)} for its own replies`}
        />
        <Field label="advisor" value={adviceCostOf(report, agent)} />
        <Field label="launched" value={`by ${whoIs(report, agent.parentId)}${launchedAt}`} />
        <WrappedField label="worktree" value={agent.isolated ? (agent.worktreePath ?? 'its own') : undefined} />
        <Field label="id" value={dim(agent.id)} />
      </Section>
      <ModelChain choice={agent.choice} />
      <TokenTable report={report} charges={charges} />
      {recent.length > 0 && <LongText heading="Recent activity" lines={(width) => logLines(shown, recent, width)} />}
      {denials.length > 0 && (
        <LongText
          heading="Denied"
          lines={(width) =>
            denials.flatMap((denial) =>
              paragraph(`${callInWords(denial)}: ${denial.why}.`, width, PLAIN, line(DENIAL_MARK, ' ')),
            )
          }
        />
      )}
      <TableSection
        heading="Children"
        figures={[2]}
        rows={children.map((child) => [
          agentName({ agent: child, depth: 0 }),
          modelLabel(child.model),
          agentCost(child),
          child.description,
        ])}
      />
    </Page>
  );
}
