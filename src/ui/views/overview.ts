import { sum } from '../../basics/lists.ts';
import { Cursor } from '../cursor.ts';
import { inside } from '../draw/box.ts';
import { type Line, type Size, sideBySide } from '../draw/line.ts';
import { arrange, type Stack, share } from '../layout.ts';
import { choicesIn, drawPane, needOf } from '../panes/frame.ts';
import { PANE_NAMES, PANES, type PaneName } from '../panes/index.ts';
import type { Pane, Row, Shown, Subject } from '../panes/pane.ts';
import { drawTimeline } from './timeline.ts';
import type { View } from './view.ts';

/** The six panes. */
export class Overview implements View {
  readonly name = 'overview';
  focus: PaneName = 'Main';
  readonly #cursors = new Map(PANE_NAMES.map((name) => [name, new Cursor()]));
  #focused: Pane | undefined;

  get subject(): Subject | undefined {
    const choices = this.#choices;
    return this.#focused?.subject ?? choices[this.#cursor?.indexIn(choices) ?? 0]?.subject;
  }

  get #cursor(): Cursor | undefined {
    return this.#cursors.get(this.focus);
  }

  get #choices(): Row[] {
    return this.#focused ? choicesIn(this.#focused) : [];
  }

  /** Within a list, and from a pane with nothing to pick on to the next. */
  move(by: number): void {
    if (this.#choices.length > 0) this.#cursor?.move(this.#choices, by);
    else if (Math.abs(by) === 1) this.shiftFocus(by);
  }

  shiftFocus(by: number): void {
    this.focus = PANE_NAMES.at((PANE_NAMES.indexOf(this.focus) + by) % PANE_NAMES.length) ?? this.focus;
  }

  draw(shown: Shown | undefined, size: Size): Line[] | undefined {
    this.#focused = undefined;
    return shown && sideBySide(arrange(size).map((stack) => this.#drawStack(stack, shown, size.height)));
  }

  #drawStack(stack: Stack, shown: Shown, height: number): Line[] {
    const bands = stack.map((band) =>
      band.map(({ name, width }) => ({ name, width, pane: PANES[name](shown, inside({ width, height }).width) })),
    );
    const needs = bands.map((band) => band.map(({ name, pane }) => ({ name, ...needOf(pane, height) })));
    const { heights, spare } = share(needs, height, this.focus);
    const panes = bands.flatMap((band, index) =>
      sideBySide(
        band.map(({ name, width, pane }) => {
          if (name === this.focus) this.#focused = pane;
          const cursor = name === this.focus ? this.#cursor : undefined;
          return drawPane(name, pane, { width, height: heights[index] ?? 0 }, cursor);
        }),
      ),
    );
    const width = sum(stack[0] ?? [], (slot) => slot.width);
    return spare > 0 ? [...panes, ...drawTimeline(shown.report, { width, height: spare })] : panes;
  }
}
