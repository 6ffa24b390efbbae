// Shares an area between a list and the preview of its selection.
import { clamp } from '../basics/lists.ts';
import { inside, PANEL_EDGES, type Size } from './geometry.ts';

/** The sizes of the two panels. A small area has no preview. */
export interface PreviewLayout {
  readonly list: Size;
  readonly preview?: Size;
  readonly isBeside?: boolean;
}

export const LEAST_PREVIEW: Size = { width: 42, height: 6 };
const PREVIEW_SHARE = 0.42;
/** A list that does not fit keeps this many lines before a preview takes any. */
const LEAST_LINES = 4;
/** A list that leaves this many lines would stand mostly blank beside its preview. */
const ROOMY_PREVIEW = 16;
const USUAL_LIST_WIDTH = 56;

export const fitsSideBySide = (width: number, listWidth = USUAL_LIST_WIDTH): boolean =>
  width >= listWidth + LEAST_PREVIEW.width;

/**
 * The preview goes beside a long list that can spare the width, and otherwise beneath it, where it takes the height that the
 * list leaves. `lines` and `listWidth` are what the list needs.
 */
export function previewLayout(area: Size, lines: number, listWidth = USUAL_LIST_WIDTH): PreviewLayout {
  const { width, height } = area;
  if (lines === 0) return { list: area };
  const isShort = height - lines - PANEL_EDGES.height >= Math.max(ROOMY_PREVIEW, height / 2);
  if (fitsSideBySide(width, listWidth) && !isShort) {
    const previewWidth = clamp(Math.round(width * PREVIEW_SHARE), LEAST_PREVIEW.width, width - listWidth);
    return { list: { width: width - previewWidth, height }, preview: { width: previewWidth, height }, isBeside: true };
  }
  const least = Math.min(lines, LEAST_LINES) + PANEL_EDGES.height;
  if (height < least + LEAST_PREVIEW.height) return { list: area };
  const most = height - Math.max(LEAST_PREVIEW.height, Math.floor(height * PREVIEW_SHARE));
  const listHeight = clamp(lines + PANEL_EDGES.height, least, most);
  return { list: { width, height: listHeight }, preview: { width, height: height - listHeight } };
}

/** The same for a table of `count` rows under a line of headings. `rows` is how many it can show. */
export function tableLayout(area: Size, count: number, listWidth: number): PreviewLayout & { readonly rows: number } {
  const layout = previewLayout(area, count && count + 1, listWidth);
  return { ...layout, rows: inside(layout.list).height - 1 };
}
