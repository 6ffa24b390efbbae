import { clamp } from '../basics/lists.ts';

interface Keyed {
  readonly key: string;
}

/** A place in a list that changes underneath it. Once moved, it stays with its row wherever that goes. */
export class Cursor {
  #key: string | undefined;
  #index = 0;
  #top = 0;

  indexIn(rows: readonly Keyed[]): number {
    const found = rows.findIndex(({ key }) => key === this.#key);
    this.#index = found === -1 ? clamp(this.#index, 0, rows.length - 1) : found;
    return this.#index;
  }

  move(rows: readonly Keyed[], by: number): void {
    this.#index = clamp(this.indexIn(rows) + by, 0, rows.length - 1);
    this.#key = rows[this.#index]?.key;
  }

  /** How many rows to scroll past: no more than keeps the cursor in sight. The first `pinned` rows never scroll. */
  topOf(rows: readonly Keyed[], room: number, pinned = 0): number {
    const index = this.indexIn(rows);
    this.#top = clamp(clamp(this.#top, index - room + 1, index - pinned), 0, rows.length - room);
    return this.#top;
  }
}
