import { percent } from '../../basics/figures.ts';
import type { Scene } from '../../monitor/channel.ts';
import { BOLD, block, DIM, type Line, line, measure, paragraph, type Size, spaces } from '../draw/line.ts';
import { ERROR } from '../draw/marks.ts';
import { gauge } from '../draw/meters.ts';

const WIDEST = 76;
const GAUGE_WIDTH = 30;

function linesOf(scene: Exclude<Scene, { state: 'ready' }>, width: number): Line[] {
  if (scene.state === 'waiting') {
    return [
      ...paragraph(scene.headline, width, BOLD),
      [],
      ...scene.notes.flatMap((note) => paragraph(note, width, DIM)),
    ];
  }
  if (scene.state === 'failed') {
    return [...paragraph(scene.message, width, ERROR), [], ...paragraph('crewtop keeps trying.', width, DIM)];
  }
  const progress = line(
    gauge(scene.progress, Math.min(GAUGE_WIDTH, width - 5)),
    percent(scene.progress, 1).padStart(5),
  );
  return [...paragraph(`Reading ${scene.name}`, width, BOLD), [], progress];
}

/** What stands in the middle of the screen while there is no run to show. */
export function drawNotice(scene: Scene, size: Size): Line[] {
  const lines = scene.state === 'ready' ? [] : linesOf(scene, Math.min(WIDEST, size.width - 2));
  const left = spaces(Math.floor((size.width - Math.max(0, ...lines.map(measure))) / 2));
  const above = Array<Line>(Math.max(0, Math.floor((size.height - lines.length) / 2))).fill([]);
  return block([...above, ...lines.map((content) => line(left, content))], size);
}
