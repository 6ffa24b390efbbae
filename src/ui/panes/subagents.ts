import { counted, duration } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { SOURCE_IN_WORDS } from '../../config/model-choice.ts';
import { agentActivity } from '../../report/current-step.ts';
import type { AgentReport, Report } from '../../report/report.ts';
import { agentTree, type Branch } from '../../report/tree.ts';
import { agentCost, modelName } from '../../report/words.ts';
import { type Column, columns } from '../draw/columns.ts';
import { dim, dotted, type Line, line, measure, spaces } from '../draw/line.ts';
import { agentName, indentOf, modelLabel } from '../draw/marks.ts';
import type { PaneOf, Row } from './pane.ts';

const WIDTH_FOR_BOTH = 104;
const STATUSES = ['running', 'failed', 'lost', 'stopped', 'completed'] as const;

/** An agent's id changes once its launch is tied to its file. Its call's does not. */
export const keyOfAgent = (agent: AgentReport): string => agent.callId ?? agent.id;

export const timeWorked = ({ stints }: AgentReport, now: number): string =>
  stints[0]?.from ? duration(sum(stints, ({ from, to = now }) => to - from)) : '';

/** Before its first reply, only the set-up says what it will run on. */
const modelOf = ({ model, choice }: AgentReport): Line =>
  model ? modelLabel(model) : dim(`${choice.model ? modelName(choice.model) : ''}?`);

const tagsOf = (agent: AgentReport): Line =>
  dotted(
    agent.isolated && dim('worktree'),
    agent.background && agent.status === 'running' && dim('background'),
    agent.stints.length > 1 && dim('woken'),
    agent.consultations > 0 && dim(counted(agent.consultations, 'consult')),
  );

/** Its task and its tool, in the order that they are kept. Where only one will fit, what it is doing now wins. */
function workOf(report: Report, agent: AgentReport, width: number): [first?: string, second?: string] {
  const activity = agentActivity(report, agent);
  return activity && width < WIDTH_FOR_BOTH ? [activity, agent.description] : [agent.description, activity];
}

const columnsAt = (report: Report, now: number, width: number): Column<Branch>[] => [
  { cell: agentName, atLeast: 12, atMost: 28 },
  { cell: ({ agent }) => modelOf(agent), atMost: 16 },
  { cell: ({ agent }) => dim(SOURCE_IN_WORDS[agent.choice.source]), expendable: 1 },
  { cell: ({ agent }) => workOf(report, agent, width)[0], atLeast: 18, expendable: 2 },
  { cell: ({ agent }) => dotted(workOf(report, agent, width)[1], tagsOf(agent)), atLeast: 24, expendable: 3 },
  {
    cell: ({ agent }) => {
      const isUsual = agent.status === 'running' || agent.status === 'completed';
      return line(!isUsual && `${agent.status} `, dim(timeWorked(agent, now)));
    },
    align: 'right',
  },
  { cell: ({ agent }) => agentCost(agent), align: 'right' },
];

/** As few lines as hold the cells, each under the agent's name. */
function beneath(cells: readonly Line[], depth: number, width: number): Line[] {
  const indent = indentOf(depth) + 2;
  const lines: Line[] = [];
  for (const cell of cells) {
    const longer = dotted(lines.at(-1), cell);
    if (lines.length > 0 && indent + measure(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(cell);
  }
  return lines.map((cell) => line(spaces(indent), cell));
}

function tally(agents: readonly AgentReport[]): string {
  const byStatus = groupBy(agents, ({ status }) => status);
  return STATUSES.flatMap((status) => {
    const count = byStatus.get(status)?.length;
    return count ? `${count} ${status === 'completed' ? 'done' : status}` : [];
  }).join(', ');
}

export const subagentsPane: PaneOf = ({ report, now }, width) => {
  const { subagents, inputKind } = report;
  if (subagents.length === 0) {
    return { brief: dim(inputKind === 'result' ? 'a bare result does not list them' : 'none launched'), rows: [] };
  }
  const branches = agentTree(subagents, true);
  const table = columns(branches, columnsAt(report, now, width), width);
  const rowOf = (branch: Branch): Row => ({
    key: keyOfAgent(branch.agent),
    subject: { kind: 'agent', key: keyOfAgent(branch.agent) },
    forms: () => {
      const first = table.row(branch);
      const rest = beneath(table.leftOut(branch), branch.depth, width);
      return [[first], [first, ...rest.slice(0, 1)], [first, ...rest]];
    },
  });
  const running = subagents.findLast(({ status }) => status === 'running');
  return {
    summary: dim(tally(subagents)),
    brief: dotted(tally(subagents), running && line(running.type, ' ', modelOf(running))),
    rows: branches.map(rowOf),
  };
};
