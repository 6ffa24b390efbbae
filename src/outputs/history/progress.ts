// The bar that a terminal shows while transcripts are read.
import { percent } from '../../basics/figures.ts';
import { cut } from '../../basics/width.ts';
import type { ReadProgress } from '../../runtime/history/home-history.ts';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[K';
const CELLS = 20;

export const progressInWords = ({ sessions, sessionsDone }: ReadProgress): string =>
  `reading ${sessionsDone} of ${sessions} sessions`;

/** Draws nothing where the stream is no terminal, or the work is over in a moment. */
export function progressBar(stream: NodeJS.WriteStream): { show: (progress: ReadProgress) => void; clear: () => void } {
  let lastAt = performance.now();
  let isDrawn = false;
  return {
    show(progress) {
      if (!stream.isTTY || performance.now() - lastAt < REDRAW_MS) return;
      lastAt = performance.now();
      isDrawn = true;
      const bar = '█'.repeat(Math.round(progress.share * CELLS)).padEnd(CELLS, '░');
      const text = `${bar} ${percent(progress.share, 1)}  ${progressInWords(progress)}`;
      stream.write(CLEAR_LINE + cut(text, (stream.columns || 80) - 1));
    },
    clear() {
      if (isDrawn) stream.write(CLEAR_LINE);
    },
  };
}
