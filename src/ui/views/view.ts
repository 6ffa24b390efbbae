import type { Line, Size } from '../draw/line.ts';
import type { Shown, Subject } from '../panes/pane.ts';

/** What fills the screen between its header and its footer. It keeps its own place, and keys act on what it last drew. */
export interface View {
  readonly name: 'overview' | 'details' | 'timeline' | 'sessions' | 'help';
  /** What Enter would open, or what it is about. */
  readonly subject?: Subject;
  /** Undefined from a view that needs a run, while there is none. */
  draw(shown: Shown | undefined, size: Size): readonly Line[] | undefined;
  move(by: number): void;
  close?(): void;
}
