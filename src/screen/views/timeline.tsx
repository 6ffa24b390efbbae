import { Box } from 'ink';
import { type Lane, lanesOf } from '../../analysis/report/lanes.ts';
import type { Report } from '../../analysis/report/report.ts';
import { timelineClock } from '../../analysis/report/timeline.ts';
import { isOver } from '../../analysis/session/status.ts';
import { clamp } from '../../basics/lists.ts';
import { Lines } from '../components/lines.tsx';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside, PANEL_EDGES } from '../geometry.ts';
import { useList } from '../hooks/use-list.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { keyOfAgent } from '../shown.ts';
import { bold, DIM, dim, dotted, type Line, line } from '../text/line.ts';
import { LEGEND, TimelineArt } from '../text/timeline.ts';
import type { RunViewProps } from '../view-props.ts';

/** The chart's height beneath the panes, where it must not draw the eye from them. */
const INSET_CHART = 4;
const INSET_LANES = 12;
const AXIS = 1;
/** From this height, a list of lanes that does not fit gets a row that counts them all. */
const HEIGHT_FOR_CROWD = 10;

/** The height that the timeline can use beneath the panes. Zero where the records have no times. */
export const timelineHeight = ({ session, subagents }: Report): number =>
  session.startedAt ? Math.min(1 + subagents.length, INSET_LANES) + INSET_CHART + AXIS + PANEL_EDGES.height : 0;

const keyOfLane = ({ branch }: Lane) => (branch ? keyOfAgent(branch.agent) : '');

interface TimelinePanelProps extends RunViewProps {
  readonly title: Line;
  /** Where not all lanes fit, an inset shows the main thread's and the latest. */
  readonly isInset?: boolean;
}

/** The lanes scroll, and the cost and the axis stay put beneath them. */
function TimelinePanel({ shown: { report, now }, size, title, isInset }: TimelinePanelProps) {
  const { openDetails } = useScreen();
  const { width, height } = inside(size);
  const time = timelineClock(report, now);
  const lanes = time ? lanesOf(report) : [];
  const chartHeight = clamp(height - AXIS - lanes.length, Math.ceil(height / 5), height);
  const isCrowded = lanes.length > height - AXIS - chartHeight;
  const showsCrowd = isCrowded && height >= HEIGHT_FOR_CROWD;
  const laneHeight = Math.max(0, height - AXIS - chartHeight - Number(showsCrowd));
  const latest = [...lanes.slice(0, 1), ...lanes.slice(Math.max(1, lanes.length - laneHeight + 1))];
  const list = useList(isInset ? latest : lanes, {
    keyOf: keyOfLane,
    height: laneHeight,
    onOpen: (lane) => openDetails(lane.branch ? { kind: 'agent', key: keyOfLane(lane) } : { kind: 'main' }),
  });
  if (!time) {
    return (
      <Panel title={title} size={size}>
        <Paragraph text="No record with a time yet." style={DIM} />
      </Panel>
    );
  }

  const art = new TimelineArt(report, time, width);
  const first = isInset ? '' : `${list.above + 1}-`;
  const range = isCrowded && dim(`${first}${list.above + list.inSight.length} of ${lanes.length}`);
  const task = !isInset && list.selected?.branch?.agent.description;
  return (
    <Panel title={title} size={size} summary={dotted(range, task)} note={LEGEND}>
      <Box flexDirection="column" height={laneHeight} flexShrink={0}>
        <List list={list}>{(lane) => <TextLine text={art.lane(lane)} />}</List>
      </Box>
      {showsCrowd && <TextLine text={art.crowd(lanes.slice(1))} />}
      <Lines lines={art.cost(chartHeight)} />
      <TextLine text={art.axis(!isOver(report.session.status))} />
    </Panel>
  );
}

export function Timeline(props: RunViewProps) {
  return <TimelinePanel {...props} title={bold('Timeline')} />;
}

/** The timeline in the room that the panes leave. */
export function TimelineInset(props: RunViewProps) {
  return <TimelinePanel {...props} title={line(dim('t '), 'Timeline')} isInset />;
}
