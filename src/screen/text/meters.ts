import { clamp } from '../../basics/lists.ts';
import { dim, fitted, type Line, line, PLAIN, type Style, span } from './line.ts';

const UPWARD = ' ▁▂▃▄▅▆▇█';

/** Anything above nothing shows. */
const steps = (share: number, most: number) => (share > 0 ? clamp(Math.round(share * most), 1, most) : 0);

/** Short of full height, so that bars in neighbouring rows stay apart. */
export function bar(share: number, width: number, style: Style = PLAIN): Line {
  const cells = clamp(Math.round(share * width), 0, width);
  return fitted(span('▇'.repeat(cells) || (share > 0 ? '▏' : ''), style), width);
}

/** A bar on a track, for a share of a known whole. */
export function gauge(share: number, width: number, style: Style = PLAIN): Line {
  const filled = width > 0 ? steps(share, width) : 0;
  return line(span('█'.repeat(filled), style), dim('░'.repeat(Math.max(0, width - filled))));
}

/** One column for each value, from the top row down. */
export function chart(values: readonly number[], height = 1, top = Math.max(0, ...values)): string[] {
  const levels = values.map((value) => steps(value / top, height * 8));
  return Array.from({ length: height }, (_, row) =>
    levels.map((level) => UPWARD.charAt(clamp(level - (height - 1 - row) * 8, 0, 8))).join(''),
  );
}
