import { clock, counted } from '../../basics/figures.ts';
import { type Link, type ModelChoice, SOURCE_IN_WORDS } from '../../config/model-choice.ts';
import { agentActivity } from '../../report/current-step.ts';
import type { AgentReport, Report } from '../../report/report.ts';
import { askersOf } from '../../report/spending.ts';
import { agentCost, callInWords, modelName, whoIs } from '../../report/words.ts';
import type { ToolUse } from '../../session/subagents.ts';
import { grid } from '../draw/columns.ts';
import { bold, DIM, dim, dotted, fitted, joined, type Line, line, spaces, span } from '../draw/line.ts';
import { AGENT_MARKS, agentName, DENIAL_MARK, ERROR, modelLabel } from '../draw/marks.ts';
import { askerCost } from '../panes/advisor.ts';
import type { Shown } from '../panes/pane.ts';
import { timeWorked } from '../panes/subagents.ts';
import { field, type Page, prose, section, textField } from './page.ts';
import { tokenTable } from './tokens.ts';

const STEP_WIDTH = 12;

const TOOL_MARKS: Record<ToolUse['state'], Line> = {
  running: bold('●'),
  done: dim('✓'),
  failed: span('✗', ERROR),
  denied: DENIAL_MARK,
};

function chain(choice: ModelChoice, width: number): Line[] {
  const linkLines = ({ step, value, where }: Link): Line[] => {
    const won = step === choice.winner;
    const named = value === 'inherit' ? span(value) : value ? modelLabel(value) : dim('names none');
    return [
      line(
        won ? bold('▶ ') : spaces(2),
        fitted(won ? bold(step) : span(step), STEP_WIDTH),
        named,
        won && bold('  chosen'),
      ),
      ...(where ? prose(where, width, DIM, spaces(STEP_WIDTH + 2)) : []),
    ];
  };
  const doubt = 'None of these gives the model that replied. The set-up may have changed since, or lie out of sight.';
  return [...choice.chain.flatMap(linkLines), ...(choice.winner ? [] : prose(doubt, width, DIM))];
}

function standing(agent: AgentReport, now: number): Line {
  return dotted(
    line(AGENT_MARKS[agent.status], ` ${agent.status}`),
    timeWorked(agent, now),
    agent.background && 'background',
    agent.stints.length > 1 && `woken ${counted(agent.stints.length - 1, 'time')}`,
  );
}

function advice(report: Report, agent: AgentReport): string | undefined {
  const asker = askersOf(report).find(({ agentId }) => agentId === agent.id);
  return asker && `${askerCost(asker)} more, for ${counted(asker.consultations.length, 'consultation')}`;
}

export function agentPage({ report, now }: Shown, agent: AgentReport, width: number): Page {
  const charges = report.cost.charges.filter(({ role, agentId }) => role === 'subagents' && agentId === agent.id);
  const denials = report.denials.filter(({ agentId }) => agentId === agent.id);
  const children = report.subagents.filter(({ parentId }) => parentId === agent.id);
  const models = (agent.models.length > 1 ? agent.models : [agent.model]).map((model) => modelLabel(model));
  const launch = `by ${whoIs(report, agent.parentId)}${agent.startedAt ? ` at ${clock(agent.startedAt)}` : ''}`;
  return {
    title: dotted(bold(agent.type ?? 'subagent'), dim(modelName(agent.model))),
    lines: [
      ...textField('task', agent.description, width),
      ...field('status', standing(agent, now)),
      ...textField('now', agentActivity(report, agent), width),
      ...field('model', dotted(joined(', then ', models), SOURCE_IN_WORDS[agent.choice.source])),
      ...field('cost', agent.costUsd === null ? 'not in this input' : `${agentCost(agent)} for its own replies`),
      ...field('advisor', advice(report, agent)),
      ...field('launched', launch),
      ...textField('worktree', agent.isolated ? (agent.worktreePath ?? 'its own') : undefined, width),
      ...field('id', dim(agent.id)),
      ...section('What chose its model, in order', width, (room) => chain(agent.choice, room)),
      ...section('Tokens', width, (room) => tokenTable(report, charges, room)),
      ...section('Recent tools', width, () =>
        agent.recentTools.map(({ at, state, tool, summary }) =>
          line(dim(clock(at)), ' ', TOOL_MARKS[state], ` ${tool} `, dim(summary)),
        ),
      ),
      ...section('Denied', width, (room) =>
        denials.flatMap((denial) => prose(`${callInWords(denial)}: ${denial.why}.`, room, {}, line(DENIAL_MARK, ' '))),
      ),
      ...section('Children', width, (room) =>
        grid(
          children.map((child) => [
            agentName({ agent: child, depth: 0 }),
            modelLabel(child.model),
            agentCost(child),
            child.description,
          ]),
          room,
          [2],
        ),
      ),
    ],
  };
}
