// Ink's cost grows with the cells that it is given, changed or not, so it is given only those that changed.
import { renderToString } from 'ink';
import { type Line, measure } from '../draw/line.ts';
import { patchesBetween } from '../draw/patches.ts';
import { atOnce, blankAt } from '../escapes.ts';
import { Picture } from './picture.tsx';

/** What turns one picture into the other on a terminal. Nothing, if they look the same. */
export function repaint(before: readonly Line[], after: readonly Line[], inColour: boolean): string {
  const patches = patchesBetween(before, after);
  if (patches.length === 0) return '';
  const rows = patches.map(({ spans }) => spans);
  const columns = Math.max(...rows.map(measure));
  const drawn = renderToString(<Picture rows={rows} inColour={inColour} />, { columns }).split('\n');
  return atOnce(
    patches.map(({ row, column, spans }, index) => blankAt(row, column, measure(spans)) + drawn[index]).join(''),
  );
}
