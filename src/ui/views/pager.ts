import { clamp } from '../../basics/lists.ts';
import type { Page } from '../details/page.ts';
import { box, inside } from '../draw/box.ts';
import { dim, type Line, type Size } from '../draw/line.ts';
import type { Shown, Subject } from '../panes/pane.ts';
import type { View } from './view.ts';

type PageSource = (shown: Shown | undefined, width: number) => Page | undefined;

/** A page that scrolls. */
export class Pager implements View {
  readonly name: 'details' | 'help';
  readonly subject: Subject | undefined;
  readonly #source: PageSource;
  #top = 0;

  constructor(name: 'details' | 'help', source: PageSource, subject?: Subject) {
    this.name = name;
    this.#source = source;
    this.subject = subject;
  }

  move(by: number): void {
    this.#top += by;
  }

  draw(shown: Shown | undefined, size: Size): Line[] | undefined {
    const { width, height } = inside(size);
    const page = this.#source(shown, width);
    if (!page) return undefined;
    const { title, lines } = page;
    this.#top = clamp(this.#top, 0, lines.length - height);
    const end = this.#top + height;
    const note = lines.length > height ? dim(`lines ${this.#top + 1}-${end} of ${lines.length}`) : undefined;
    return box({ title, lines: lines.slice(this.#top, end), note }, size);
  }
}
