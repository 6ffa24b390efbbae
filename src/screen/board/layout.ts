import { clamp } from '../../basics/lists.ts';
import { PANEL_EDGES, type Size } from '../geometry.ts';

const PREVIEW = { leastHeight: 7, share: 0.35, besideWidth: 56 };
const LEAST_LIST = { height: 7, width: 84 };

/** The preview goes under the list and takes what the rows leave. On a low screen it goes beside it, or is left out. */
export function boardLayout({ width, height }: Size, rows: number): { list: Size; preview?: Size } {
  if (rows > 0 && height >= PREVIEW.leastHeight + LEAST_LIST.height) {
    const most = height - Math.max(PREVIEW.leastHeight, Math.floor(height * PREVIEW.share));
    const listHeight = clamp(rows + PANEL_EDGES.height, 0, most);
    return { list: { width, height: listHeight }, preview: { width, height: height - listHeight } };
  }
  if (rows === 0 || width < LEAST_LIST.width + PREVIEW.besideWidth) return { list: { width, height } };
  return { list: { width: width - PREVIEW.besideWidth, height }, preview: { width: PREVIEW.besideWidth, height } };
}
