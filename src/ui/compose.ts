// The whole picture: always exactly the size of the terminal.
import type { Scene } from '../monitor/channel.ts';
import { lineParts, SEPARATOR } from '../output/line.ts';
import { block, dim, joined, type Line, line, measure, merged, type Size, span } from './draw/line.ts';
import { statusLabel } from './draw/marks.ts';
import { drawFooter, type Footer } from './footer.ts';
import { drawHeader } from './header.ts';
import { PANE_NAMES } from './panes/index.ts';
import type { Shown } from './panes/pane.ts';
import { drawNotice } from './views/notice.ts';
import type { View } from './views/view.ts';

interface Parts {
  readonly view: View;
  readonly shown: Shown | undefined;
  readonly scene: Scene | undefined;
  /** Asked again once the view is drawn, because the keys depend on what it shows. */
  readonly footer: () => Footer;
}

/** A line for each pane, the header and the footer. */
const SMALLEST = { width: 30, height: PANE_NAMES.length + 2 };

function oneLine({ report }: Shown, width: number): Line {
  const waits = report.session.status === 'waiting' ? line(statusLabel(report.session), ' ') : [];
  const parts = lineParts(report, width - measure(waits)).map(({ text, severity }) => span(text, { tone: severity }));
  return line(waits, joined(dim(SEPARATOR), parts));
}

function rowsOf({ view, shown, scene, footer }: Parts, size: Size): readonly Line[] {
  const notice = (room: Size) => (scene ? drawNotice(scene, room) : []);
  if (size.width < SMALLEST.width || size.height < SMALLEST.height) {
    return view.name === 'overview' && shown ? [oneLine(shown, size.width)] : (view.draw(shown, size) ?? notice(size));
  }
  const footerHeight = Math.min(drawFooter(footer(), size).length, size.height - SMALLEST.height + 1);
  const room = { width: size.width, height: size.height - 1 - footerHeight };
  const body = block(view.draw(shown, room) ?? notice(room), room);
  return [
    drawHeader(shown, footer().playback, size.width),
    ...body,
    ...drawFooter(footer(), size).slice(-footerHeight),
  ];
}

export const compose = (parts: Parts, size: Size): Line[] => block(rowsOf(parts, size), size).map(merged);
