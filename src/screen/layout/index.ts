// Who gets which part of the overview. It knows how many lines each pane needs, and nothing of what they say.
import { clamp } from '../../basics/lists.ts';
import type { Rectangle, Size } from '../geometry.ts';
import type { Claim, Label, Layout } from './claim.ts';
import { bandsOf, stackPanes } from './stack.ts';
import { stripOfPanes } from './strip.ts';

const STRIP = { lowerThan: 16, from: 110 };
const LABEL_GAP = 1;
/** One more line of labels is allowed for each so many lines of the screen. */
const LINES_PER_LABEL_LINE = 16;

/** Labels from left to right, on as many lines as they take. `top` counts from the first of those lines. */
function flow(labels: readonly Label[], key: keyof Label, screenWidth: number): [Label, Rectangle][] {
  let [left, top] = [0, 0];
  return labels.map((label) => {
    const width = Math.min(label[key], screenWidth);
    if (left + width > screenWidth) [left, top] = [0, top + 1];
    const place = { left, top, width, height: 1 };
    left += width + LABEL_GAP;
    return [label, place];
  });
}

const linesOf = (flowed: readonly [Label, Rectangle][]) => (flowed.at(-1)?.[1].top ?? -1) + 1;

export function layOut(size: Size, panes: readonly (Claim | Label)[]): Layout {
  const claims = panes.filter((pane) => 'needAt' in pane);
  const labels = panes.filter((pane) => 'nameWidth' in pane);
  const full = flow(labels, 'fullWidth', size.width);
  const fits = linesOf(full) <= 1 + size.height / LINES_PER_LABEL_LINE;
  const flowed = fits ? full : flow(labels, 'nameWidth', size.width);
  const isStrip = size.height < STRIP.lowerThan && size.width >= STRIP.from;
  // A pane that has something to say keeps its line before any label does.
  const leastHeight = isStrip ? 1 : bandsOf(claims, size.width).length;
  const height = clamp(size.height - linesOf(flowed), Math.min(leastHeight, size.height), size.height);
  const area = { left: 0, top: 0, width: size.width, height };
  const places = isStrip ? stripOfPanes(claims, area) : stackPanes(claims, area);
  const beneath = flowed
    .map(([label, place]) => [label, { ...place, top: area.height + place.top }] as const)
    .filter(([, { top }]) => top < size.height);
  return new Map([...places, ...beneath]);
}
