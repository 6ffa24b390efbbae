import { Box } from 'ink';
import { type Lane, lanesOf } from '../../analysis/report/lanes.ts';
import { timelineClock } from '../../analysis/report/timeline.ts';
import { isOver } from '../../analysis/session/status.ts';
import { clamp } from '../../basics/lists.ts';
import { Lines } from '../components/lines.tsx';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useList } from '../hooks/use-list.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { keyOfAgent } from '../shown.ts';
import { bold, DIM, dim, dotted } from '../text/line.ts';
import { LEGEND, TimelineRows } from '../text/timeline.ts';
import type { RunViewProps } from '../view-props.ts';

const AXIS = 1;
/** From this height, a list of lanes that does not fit gets a row that counts them all. */
const HEIGHT_FOR_CROWD = 10;

const keyOfLane = ({ branch }: Lane) => (branch ? keyOfAgent(branch.agent) : '');

const title = bold('Timeline');

/** The lanes scroll, and the cost and the axis stay put beneath them. */
export function Timeline({ shown: { report, now }, size }: RunViewProps) {
  const { openDetails } = useScreen();
  const { width, height } = inside(size);
  const time = timelineClock(report, now);
  const lanes = time ? lanesOf(report) : [];
  const chartHeight = clamp(height - AXIS - lanes.length, Math.ceil(height / 5), height);
  const isCrowded = lanes.length > height - AXIS - chartHeight;
  const showsCrowd = isCrowded && height >= HEIGHT_FOR_CROWD;
  const laneHeight = Math.max(0, height - AXIS - chartHeight - Number(showsCrowd));
  const list = useList(lanes, {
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

  const rows = new TimelineRows(report, time, width);
  const range = isCrowded && dim(`${list.above + 1}-${list.above + list.inSight.length} of ${lanes.length}`);
  const task = list.selected?.branch?.agent.description;
  return (
    <Panel title={title} size={size} summary={dotted(range, task)} note={LEGEND}>
      <Box flexDirection="column" height={laneHeight} flexShrink={0}>
        <List list={list}>{(lane) => <TextLine text={rows.lane(lane)} />}</List>
      </Box>
      {showsCrowd && <TextLine text={rows.crowd(lanes.slice(1))} />}
      <Lines lines={rows.cost(chartHeight)} />
      <TextLine text={rows.axis(!isOver(report.session.status))} />
    </Panel>
  );
}
