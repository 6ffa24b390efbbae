import { agentActivity } from '../../analysis/report/current-step.ts';
import type { AgentReport, Report } from '../../analysis/report/report.ts';
import { agentTree, type Branch } from '../../analysis/report/tree.ts';
import { agentCost, modelName } from '../../analysis/report/words.ts';
import { counted, markedDollars } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { SOURCE_IN_WORDS } from '../../client/settings/model-choice.ts';
import { Lines } from '../components/lines.tsx';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { DetailsPreview } from '../details/preview.tsx';
import { inside } from '../geometry.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import { keyOfAgent, type Shown } from '../shown.ts';
import { type Column, columns } from '../text/columns.ts';
import { dim, dotted, type Line, line, packed, spaces, span } from '../text/line.ts';
import { agentName, indentOf, modelLabel, WARNING } from '../text/marks.ts';
import { timeWorked } from '../text/phrases.ts';
import type { Pane, PaneProps } from './pane.ts';

const WIDTH_FOR_BOTH = 104;
const STATUSES = ['running', 'failed', 'lost', 'stopped', 'completed'] as const;
/** Without the focus, finished subagents beyond these are only counted. */
const FINISHED_LISTED = 5;
/** A longer list keeps to one line for each subagent. */
const LONGEST_EXPANDED = 8;

const isRunning = ({ agent }: Branch) => agent.status === 'running';

// Kept by the list of subagents, which stays the same array while only the main thread works.
const treeOfAgents = memo((agents: readonly AgentReport[]) => agentTree(agents, true));
const treeOf = (report: Report) => treeOfAgents(report.subagents);

/** As many as fit, in the order of the tree. Finished ones give way first, the oldest of them before the others. */
function mostUrgent(report: Report, count: number): readonly Branch[] {
  const tree = treeOf(report);
  let spare = count - tree.filter(isRunning).length;
  return tree.filter((branch) => isRunning(branch) || spare-- > 0);
}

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

/** Its task and its present call. The second is the first to be left out, so on a narrow screen the call leads. */
function workOf(report: Report, agent: AgentReport, width: number): [first?: string, second?: string] {
  const activity = agentActivity(report, agent);
  return activity && width < WIDTH_FOR_BOTH ? [activity, agent.description] : [agent.description, activity];
}

const isAsking = ({ session }: Report, { id }: AgentReport) =>
  session.status === 'waiting' && session.waitingOn?.agentId === id;

function standingOf({ report, now }: Shown, agent: AgentReport): Line {
  if (isAsking(report, agent)) return span('? waits for you', WARNING);
  const isUsual = agent.status === 'running' || agent.status === 'completed';
  return line(!isUsual && `${agent.status} `, dim(timeWorked(agent, now)));
}

const columnsAt = (shown: Shown, width: number): Column<Branch>[] => [
  { cell: agentName, atLeast: 12, atMost: 28 },
  { cell: ({ agent }) => modelOf(agent), atMost: 16 },
  { cell: ({ agent }) => dim(SOURCE_IN_WORDS[agent.choice.source]), expendable: 1 },
  { cell: ({ agent }) => workOf(shown.report, agent, width)[0], atLeast: 18, expendable: 2 },
  { cell: ({ agent }) => dotted(workOf(shown.report, agent, width)[1], tagsOf(agent)), atLeast: 24, expendable: 3 },
  { cell: ({ agent }) => standingOf(shown, agent), align: 'right' },
  { cell: ({ agent }) => agentCost(agent), align: 'right' },
];

/** As few lines as hold the cells, each under the agent's name. */
function beneath(cells: readonly Line[], depth: number, width: number): Line[] {
  const indent = indentOf(depth) + 2;
  return packed(cells, width - indent).map((row) => line(spaces(indent), dotted(...row)));
}

/** Gives a branch's row of the table, and beneath it the columns for which the table has no room. */
function tableOf(shown: Shown, branches: readonly Branch[], width: number): (branch: Branch) => Line[] {
  const table = columns(branches, columnsAt(shown, width), width);
  return (branch) => [table.row(branch), ...beneath(table.leftOut(branch), branch.depth, width)];
}

const tallyOf = memo((subagents: readonly AgentReport[]): string => {
  const byStatus = groupBy(subagents, ({ status }) => status);
  return STATUSES.flatMap((status) => {
    const count = byStatus.get(status)?.length;
    return count ? `${count} ${status === 'completed' ? 'done' : status}` : [];
  }).join(', ');
});

/** Such as `+41 finished, $3.20`. */
function foldedInWords(report: Report, listed: readonly Branch[]): string {
  const inList = new Set(listed);
  const folded = treeOf(report)
    .filter((branch) => !inList.has(branch))
    .map(({ agent }) => agent);
  if (folded.length === 0) return '';
  const isWhole = folded.every(({ costUsd, costBasis }) => costUsd !== null && costBasis !== 'floor');
  const cost = markedDollars(
    sum(folded, ({ costUsd }) => costUsd ?? 0),
    isWhole ? 'reported' : 'floor',
  );
  return `+${folded.length} finished, ${cost}`;
}

function SubagentsPane({ shown, frame, layout }: PaneProps) {
  const { report } = shown;
  const { width, height } = inside(frame.size);
  const branches = frame.isFocused ? treeOf(report) : mostUrgent(report, height);
  // Only a list that leaves lines free can give a subagent more than one.
  const short = branches.length < height ? tableOf(shown, branches, width) : undefined;
  const list = useSubjectList(branches, {
    height,
    heightsOf: short && ((branch) => short(branch).map((_, index) => index + 1)),
    subjectOf: ({ agent }) => ({ kind: 'agent', key: keyOfAgent(agent) }),
  });
  const linesOf = short ?? tableOf(shown, list.inSight, width);
  return (
    <DetailsPreview shown={shown} layout={layout} subject={list.subject}>
      <Panel
        {...frame}
        summary={dim(tallyOf(report.subagents))}
        note={dotted(list.note, foldedInWords(report, branches))}
      >
        <List list={list}>{(branch, lines) => <Lines lines={linesOf(branch).slice(0, lines)} />}</List>
      </Panel>
    </DetailsPreview>
  );
}

export const subagentsPane: Pane = {
  name: 'Subagents',
  Component: SubagentsPane,
  listWidth: 76,
  whyEmpty: ({ report: { subagents, inputKind } }) =>
    subagents.length > 0 ? undefined : inputKind === 'result' ? 'not in a bare result' : 'none',
  brief({ report }) {
    const running = report.subagents.findLast(({ status }) => status === 'running');
    return dotted(tallyOf(report.subagents), running && line(running.type, ' ', modelOf(running)));
  },
  need(shown, width, isFocused) {
    const tree = treeOf(shown.report);
    const running = tree.filter(isRunning).length;
    const count = isFocused ? tree.length : Math.min(tree.length, running + FINISHED_LISTED);
    const linesOf = tree.length <= LONGEST_EXPANDED && count === tree.length && tableOf(shown, tree, width);
    // On a narrow screen, what a running subagent does stands on a second line.
    const secondLines = linesOf ? tree.filter((branch) => isRunning(branch) && linesOf(branch).length > 1).length : 0;
    const wanted = Math.max(running, Math.min(count, FINISHED_LISTED)) + secondLines;
    return {
      least: Math.min(wanted, 2),
      wanted,
      most: linesOf ? sum(tree, (branch) => linesOf(branch).length) : count,
    };
  },
};
