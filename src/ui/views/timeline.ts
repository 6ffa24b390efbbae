import { clamp } from '../../basics/lists.ts';
import { type Lane, lanesOf } from '../../report/lanes.ts';
import type { Report } from '../../report/report.ts';
import { timeOf } from '../../report/spending.ts';
import { Cursor } from '../cursor.ts';
import { box, inside } from '../draw/box.ts';
import { bold, DIM, dim, dotted, type Line, line, paragraph, type Size } from '../draw/line.ts';
import { LEGEND, TimelineArt } from '../draw/timeline.ts';
import type { Shown, Subject } from '../panes/pane.ts';
import { keyOfAgent } from '../panes/subagents.ts';
import type { View } from './view.ts';

/** Beneath the panes it must not draw the eye from them. */
const TALLEST_CHART = { alone: 28, inset: 4 };
const ROWS_FOR_CROWD = 8;

const keyed = (lanes: readonly Lane[]) => lanes.map(({ branch }) => ({ key: branch ? keyOfAgent(branch.agent) : '' }));

/** The main lane, the cost and the axis stay put, and the subagents scroll. Without a cursor it shows the latest. */
export function drawTimeline(report: Report, size: Size, cursor?: Cursor): Line[] {
  const title = cursor ? bold('Timeline') : line(dim('t '), 'Timeline');
  const { width, height } = inside(size);
  const time = timeOf(report);
  const [main, ...crew] = lanesOf(report);
  if (!time || !main) return box({ title, lines: paragraph('No record with a time yet.', width, DIM) }, size);

  const art = new TimelineArt(report, time, width);
  const shared = height - ['main', 'axis'].length;
  const chartHeight = clamp(
    Math.max(Math.floor(shared / 4), shared - crew.length),
    1,
    TALLEST_CHART[cursor ? 'alone' : 'inset'],
  );
  const isCrowded = crew.length > shared - chartHeight;
  const showsCrowd = isCrowded && shared >= ROWS_FOR_CROWD;
  const room = Math.max(0, shared - chartHeight - Number(showsCrowd));
  const selected = cursor?.indexIn(keyed([main, ...crew]));
  const top = cursor ? cursor.topOf(keyed([main, ...crew]), room + 1, 1) : Math.max(0, crew.length - room);
  const lanes = crew.slice(top, top + room);
  const agent = crew[(selected ?? 0) - 1]?.branch?.agent;

  return box(
    {
      title: dotted(title, isCrowded && dim(`${top + 1}-${top + lanes.length} of ${crew.length}`), agent?.description),
      lines: [
        ...[main, ...lanes].map((lane) => art.lane(lane)),
        ...Array<Line>(room - lanes.length).fill([]),
        ...(showsCrowd ? [art.crowd(crew)] : []),
        ...art.cost(chartHeight),
        art.axis(),
      ],
      note: LEGEND,
      pointAt: selected && selected - top,
    },
    size,
  );
}

export class Timeline implements View {
  readonly name = 'timeline';
  readonly #cursor = new Cursor();
  #lanes: readonly Lane[] = [];

  get subject(): Subject {
    const agent = this.#lanes[this.#cursor.indexIn(keyed(this.#lanes))]?.branch?.agent;
    return agent ? { kind: 'agent', key: keyOfAgent(agent) } : { kind: 'main' };
  }

  move(by: number): void {
    this.#cursor.move(keyed(this.#lanes), by);
  }

  draw(shown: Shown | undefined, size: Size): Line[] | undefined {
    this.#lanes = shown ? lanesOf(shown.report) : [];
    return shown && drawTimeline(shown.report, size, this.#cursor);
  }
}
