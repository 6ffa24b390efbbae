// Ink's cost for a frame grows with the size of the screen, however little has changed. So Ink is throttled hard, and
// between its frames the lines that changed in place are written alone. Anything else has Ink draw a frame at once.
import { type DOMElement, measureElement, renderToString } from 'ink';
import { memo } from '../../basics/memo.ts';
import { Spans } from '../components/spans.tsx';
import { blankAt, inOneStep, toColumn } from '../escapes.ts';
import type { MountedLine, Painter } from '../hooks/use-painter.ts';
import { changedPart, fitted, isBlank, type Line, measure, type Span, span } from '../text/line.ts';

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

const codesByStyle = new Map<string, string[]>();

/** The span between the codes that Ink writes for its style. Ink is asked once for each style. */
function styled({ text, style }: Span): string {
  const key = [style.tone, style.bold, style.dim, style.inverse].join();
  const codes = codesByStyle.get(key) ?? renderToString(<Spans spans={span('x', style)} />).split('x');
  codesByStyle.set(key, codes);
  return codes.join(text);
}

/** Blanks the line's cells, and writes each of its spans at its own column. */
function drawn({ row, column, width, spans }: PlacedLine): string {
  let [output, left] = [blankAt(row, column, width), column];
  for (const part of spans) {
    if (!isBlank(part)) output += toColumn(left) + styled(part);
    left += part.width;
  }
  return output;
}

interface Canvas {
  write(output: string): void;
  /** Has Ink draw the frame that its throttle holds back. */
  flush(): void;
}

export class LinePainter implements Painter {
  readonly #canvas: Canvas;
  readonly #lines = new Set<MountedLine>();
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
    if (patches.length > 0) this.#canvas.write(inOneStep(patches.map(drawn).join('')));
  }
}
