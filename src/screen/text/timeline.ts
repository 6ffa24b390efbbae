// One lane for each agent over time, with the cost rising beneath.

import type { Lane, Moment } from '../../analysis/report/lanes.ts';
import type { Report } from '../../analysis/report/report.ts';
import { risingCost, sliceAt } from '../../analysis/report/timeline.ts';
import { clock, DAY, duration, MINUTE, markedDollars } from '../../basics/figures.ts';
import type { FoldedTime } from '../../basics/folded-time.ts';
import { clamp } from '../../basics/lists.ts';
import {
  bold,
  DIM,
  dim,
  firstToFit,
  fitted,
  joined,
  type Line,
  line,
  merged,
  type Style,
  spaces,
  span,
} from './line.ts';
import { agentName, DENIAL_MARK, modelLabel, styleOfModel } from './marks.ts';
import { chart } from './meters.ts';
import { dayOfMonth, hourAndMinute, isSameDay } from './times.ts';

const FOLD = '┊';
const MODEL_WIDTH = 12;
const WIDTH_FOR_TASK = 22;
const TICK_SPACING = 14;

const MOMENT_MARKS: Record<Moment['kind'], (model?: string) => Line> = {
  consultation: (model) => span('◆', { ...styleOfModel(model), dim: false }),
  denial: () => DENIAL_MARK,
  compaction: () => bold('▼'),
};

export const LEGEND = joined('  ', [
  line(span('◆'), dim(' advisor')),
  line(span('✗'), dim(' denied')),
  line(bold('▼'), dim(' compacted')),
  dim(`${FOLD} idle`),
]);

/** As fine as an axis of this length can tell apart. On one of many days, only a new day gets a label. */
function tickLabel(at: number, axisLength: number, isNewDay: boolean): string {
  if (axisLength > 7 * DAY) return isNewDay ? dayOfMonth(at) : '';
  if (isNewDay) return `${dayOfMonth(at)} ${hourAndMinute(at)}`;
  return axisLength < 15 * MINUTE ? clock(at) : hourAndMinute(at);
}

/** Draws the parts of a timeline at one width, so that they line up. */
export class TimelineRows {
  readonly #report: Report;
  readonly #time: FoldedTime;
  readonly #nameWidth: number;
  readonly #modelWidth: number;
  readonly #cells: number;
  /** The length of each idle gap, by its cell. */
  readonly #folds: ReadonlyMap<number, number>;

  constructor(report: Report, time: FoldedTime, width: number) {
    this.#report = report;
    this.#time = time;
    this.#nameWidth = clamp(Math.floor(width / 4), 11, 36);
    this.#modelWidth = width >= 70 ? MODEL_WIDTH : 0;
    this.#cells = Math.max(1, width - this.#nameWidth - this.#modelWidth);
    this.#folds = new Map(time.gaps.map(({ from, to }) => [this.#cellAt((from + to) / 2), to - from]));
  }

  lane({ branch, strokes, moments }: Lane): Line {
    const cells = Array<Line>(this.#cells).fill(spaces(1));
    for (const cell of this.#folds.keys()) cells[cell] = dim(FOLD);
    const paint = (from: number, to: number, mark: Line) => cells.fill(mark, this.#cellAt(from), this.#cellAt(to) + 1);
    const marks = new Map<string | undefined, Line>();
    for (const { from, to, model } of strokes) {
      if (!marks.has(model)) marks.set(model, span('━', styleOfModel(model)));
      paint(from, to, marks.get(model) ?? []);
    }
    for (const { kind, at, model } of moments) paint(at, at, MOMENT_MARKS[kind](model));
    const model = branch ? branch.agent.model : this.#report.main.model;
    const task = this.#nameWidth >= WIDTH_FOR_TASK && dim(` ${branch?.agent.description ?? ''}`);
    return this.#row(
      branch ? line(agentName(branch), task) : bold('main'),
      model ? modelLabel(model) : [],
      merged(cells.flat()),
    );
  }

  /** How many subagents worked in each moment: the whole crew in one row, however long the list. */
  crowd(lanes: readonly Lane[]): Line {
    const counts = Array<number>(this.#cells).fill(0);
    for (const { from, to } of lanes.flatMap(({ strokes }) => strokes)) {
      for (let cell = this.#cellAt(from); cell <= this.#cellAt(to); cell++) counts[cell] = (counts[cell] ?? 0) + 1;
    }
    return this.#row(dim(`all ${lanes.length}`), [], dim(chart(counts).join('')));
  }

  /** The bill so far, in layers: one for each family of models, the cheapest at the bottom. */
  cost(height: number): Line[] {
    const { runUsd, basis } = this.#report.cost;
    const layers = risingCost(this.#report, this.#time, this.#cells);
    const styleAt = (cell: number, usd: number): Style => {
      const tone = layers.find(({ tops }) => (tops[cell] ?? 0) >= usd)?.family;
      return tone ? { tone } : DIM;
    };
    const total = markedDollars(runUsd, basis);
    const label = firstToFit(this.#nameWidth - 1, [line(dim('cost '), total), span(total)]);
    const totals = layers.at(-1)?.tops ?? [];
    return chart(totals, height, runUsd).map((row, index) => {
      const [floor, ceiling] = [(runUsd * (height - index - 1)) / height, (runUsd * (height - index)) / height];
      const cells = [...row].flatMap((glyph, cell) =>
        glyph === ' ' ? spaces(1) : span(glyph, styleAt(cell, (floor + Math.min(ceiling, totals[cell] ?? 0)) / 2)),
      );
      return this.#row(index === 0 ? label : [], [], merged(cells));
    });
  }

  /** Times of day, with the date wherever it changes, and at each fold how long it lasted. */
  axis(isLive: boolean): Line {
    const time = this.#time;
    const pause = time.gaps.find(({ to }) => to === time.end);
    const ending = !isLive ? '' : pause ? ` quiet for ${duration(pause.to - pause.from)}, now╵` : 'now╵';
    const end = this.#cells - ending.length;
    const spansDays = !isSameDay(time.start, time.end);
    let text = '';
    let last = { at: 0, label: '' };
    while (text.length < end) {
      const cell = text.length;
      const room = Math.min(end + 1, ...[...this.#folds.keys()].filter((fold) => fold > cell)) - cell;
      const idle = this.#folds.get(cell);
      const at = time.timeAt((cell / this.#cells) * time.length);
      const label = tickLabel(at, time.length, spansDays && !isSameDay(at, last.at));
      if (idle !== undefined) text += [`${FOLD}${duration(idle)} `].find(({ length }) => length <= room) ?? FOLD;
      else if (label === '' || label === last.label || label.length + 2 > room) text += ' ';
      else {
        text += `╵${label} `.padEnd(Math.min(room, TICK_SPACING));
        last = { at, label };
      }
    }
    return this.#row([], [], dim((text.slice(0, Math.max(0, end)) + ending).slice(0, this.#cells)));
  }

  #cellAt(at: number): number {
    return sliceAt(this.#time, this.#cells, at);
  }

  #row(name: Line, model: Line, track: Line): Line {
    if (this.#modelWidth === 0) return line(fitted(name, this.#nameWidth - 1), ' ', track);
    return line(fitted(name, this.#nameWidth - 1), ' ', fitted(model, this.#modelWidth - 1), ' ', track);
  }
}
