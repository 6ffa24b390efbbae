// Ink's cost for a frame grows with the size of the screen, however little has changed. So Ink is throttled hard, and
// between its frames the lines that changed in place are rendered alone. Anything else has Ink draw a frame at once.
import { Box, type DOMElement, measureElement, renderToString } from 'ink';
import { memo } from '../../basics/memo.ts';
import { Spans } from '../components/spans.tsx';
import { blankAt, inOneStep, toColumn } from '../escapes.ts';
import type { MountedLine, Painter } from '../hooks/use-painter.ts';
import { changedPart, fitted, isBlank, type Line, measure, type Span } from '../text/line.ts';

const MOST_SPANS_KEPT = 2000;

interface PlacedLine {
  readonly row: number;
  readonly column: number;
  readonly width: number;
  readonly spans: Line;
}

/** The lines in sight, each under a key that stands for its place. */
function placesOf(lines: Iterable<MountedLine>): Map<string, PlacedLine> {
  const topOf = memo((box: DOMElement) => measureElement(box).y);
  const places = new Map<string, PlacedLine>();
  for (const { box, spans, viewport } of lines) {
    if (!box.current) continue;
    const { x: column, y, width } = measureElement(box.current);
    const row = y - (viewport?.top ?? 0);
    const depth = viewport?.box.current ? row - topOf(viewport.box.current) : 0;
    const isInSight = width > 0 && depth >= 0 && depth < (viewport?.height ?? 1);
    if (isInSight) places.set(`${row},${column},${width}`, { row, column, width, spans });
  }
  return places;
}

function patchOf(before: Line, { row, column, width, spans }: PlacedLine): PlacedLine | [] {
  const part = before === spans ? undefined : changedPart(fitted(before, width), fitted(spans, width));
  return part ? { row, column: column + part.offset, width: measure(part.spans), spans: part.spans } : [];
}

const keyOfSpan = ({ text, style: { tone, bold, dim, inverse } }: Span) => [tone, bold, dim, inverse, text].join();

/** Spans as Ink renders them. They are kept, since a list that scrolls shows the same ones in new places. */
class RenderedSpans {
  readonly #rendered = new Map<string, string>();

  /** Renders those that are new, all in one pass. */
  learn(spans: readonly Span[]): void {
    if (this.#rendered.size > MOST_SPANS_KEPT) this.#rendered.clear();
    const fresh = [...new Map(spans.map((part) => [keyOfSpan(part), part]))].filter(
      ([key]) => !this.#rendered.has(key),
    );
    if (fresh.length === 0) return;
    const column = (
      <Box flexDirection="column">
        {fresh.map(([key, part]) => (
          <Spans key={key} spans={[part]} />
        ))}
      </Box>
    );
    const rows = renderToString(column, { columns: Math.max(...fresh.map(([, { width }]) => width)) }).split('\n');
    for (const [index, [key]] of fresh.entries()) this.#rendered.set(key, rows[index] ?? '');
  }

  /** Blanks the line's cells, and writes each of its spans at its own column. */
  draw({ row, column, width, spans }: PlacedLine): string {
    let [output, left] = [blankAt(row, column, width), column];
    for (const part of spans) {
      if (!isBlank(part)) output += toColumn(left) + this.#rendered.get(keyOfSpan(part));
      left += part.width;
    }
    return output;
  }
}

interface Canvas {
  write(output: string): void;
  /** Has Ink draw the frame that its throttle holds back. */
  flush(): void;
}

export class LinePainter implements Painter {
  readonly #canvas: Canvas;
  readonly #lines = new Set<MountedLine>();
  readonly #spans = new RenderedSpans();
  /** Undefined when the next picture must be drawn whole. */
  #onScreen: ReadonlyMap<string, PlacedLine> | undefined;
  #isScheduled = false;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  add(line: MountedLine): () => void {
    this.#lines.add(line);
    this.#schedule();
    return () => {
      this.#lines.delete(line);
      this.#schedule();
    };
  }

  drawWhole(): void {
    this.#onScreen = undefined;
    this.#schedule();
  }

  /** Waits for React to finish its commit. */
  #schedule(): void {
    if (!this.#isScheduled) queueMicrotask(() => this.#paint());
    this.#isScheduled = true;
  }

  #paint(): void {
    this.#isScheduled = false;
    const [before, places] = [this.#onScreen, placesOf(this.#lines)];
    this.#onScreen = places;
    if (before?.size !== places.size || [...places.keys()].some((key) => !before.has(key))) {
      this.#canvas.flush();
      return;
    }
    const patches = [...places].flatMap(([key, line]) => patchOf(before.get(key)?.spans ?? [], line));
    if (patches.length === 0) return;
    this.#spans.learn(patches.flatMap(({ spans }) => spans.filter((part) => !isBlank(part))));
    this.#canvas.write(inOneStep(patches.map((patch) => this.#spans.draw(patch)).join('')));
  }
}
