// Frames of a terminal as an asciicast, version 2: a header, and then one timed piece of output to a line.
import { SECOND } from '../basics/figures.ts';

const CSI = '\u001b[';
const START = `${CSI}?25l${CSI}2J`;
/** Players loop or close at the last event, so the last frame is held. */
const LAST_FRAME_MS = 3 * SECOND;

const eventLine = (at: number, output: string) => `${JSON.stringify([Math.round(at) / SECOND, 'o', output])}\n`;

export class Asciicast {
  /** The file's first line. */
  readonly header: string;
  #rows: readonly string[] | undefined;
  #at = 0;

  constructor({ width, height }: { width: number; height: number }) {
    this.header = `${JSON.stringify({ version: 2, width, height, env: { TERM: 'xterm-256color' } })}\n`;
  }

  /** The line that draws the rows that have changed, or nothing if none has. */
  frame(at: number, picture: string): string {
    const [before, rows] = [this.#rows, picture.split('\n')];
    [this.#rows, this.#at] = [rows, at];
    const changes = Array.from({ length: Math.max(rows.length, before?.length ?? 0) }, (_, index) =>
      rows[index] === before?.[index] ? '' : `${CSI}${index + 1};1H${CSI}2K${rows[index] ?? ''}`,
    ).join('');
    return changes && eventLine(at, before ? changes : START + changes);
  }

  /** The file's last line. */
  end(): string {
    return eventLine(this.#at + LAST_FRAME_MS, `${CSI}?25h`);
  }
}
