// The selection and the scrolling of a list that changes underneath them.
import { useState } from 'react';
import { clamp, sum } from '../../basics/lists.ts';
import { dotted, type Line } from '../text/line.ts';
import { useIsActive, useKeys } from './use-keys.tsx';

export interface ListOptions<Item> {
  /** Once moved, the selection stays with this key wherever its item goes. */
  readonly keyOf: (item: Item) => string;
  /** In lines. */
  readonly height: number;
  /** The heights at which an item can be drawn, from one line up. Items in sight grow while room remains. */
  readonly heightsOf?: (item: Item) => readonly number[];
  /** The lines that the selected item gets even if others must go out of sight. */
  readonly selectedHeight?: (item: Item) => number;
  /** Keeps the last item selected until the person moves away from it. */
  readonly followsEnd?: boolean;
  /** For a click on the selected item, and for Enter. */
  readonly onOpen?: (item: Item) => void;
  /** The action of the key table that Enter stands for here. */
  readonly openAction?: 'open' | 'attach' | 'openSessions';
}

interface ListRow<Item> {
  readonly item: Item;
  readonly key: string;
  readonly height: number;
  readonly isSelected: boolean;
}

export interface ListState<Item> {
  readonly inSight: readonly Item[];
  /** The same items, with what `List` needs to draw them. */
  readonly rows: readonly ListRow<Item>[];
  readonly selected: Item | undefined;
  /** How many items are out of sight. */
  readonly above: number;
  readonly below: number;
  /** The same in words, for the panel's lower edge. */
  readonly note: Line;
  readonly isFollowing: boolean;
  /** `line` counts from the list's first line. */
  click(line: number): void;
  scroll(by: number): void;
}

interface Selection {
  readonly key: string;
  readonly index: number;
  /** Its place among the items in sight. */
  readonly row: number;
}

/** Lets each item take its next height in turn, the selected one first, while lines remain. */
function grow(choices: readonly (readonly number[])[], least: readonly number[], selected: number, lines: number) {
  const heights = [...least];
  let spare = lines - sum(heights, (height) => height);
  const take = (index: number, height = 0) => {
    const extra = height - (heights[index] ?? 0);
    if (extra <= 0 || extra > spare) return;
    heights[index] = height;
    spare -= extra;
  };
  for (const height of choices[selected] ?? []) take(selected, height);
  for (let step = 1; choices.some(({ length }) => length > step); step++) {
    for (const [index, options] of choices.entries()) take(index, options[step]);
  }
  return heights;
}

export function useList<Item>(items: readonly Item[], options: ListOptions<Item>): ListState<Item> {
  const { keyOf, height, heightsOf, selectedHeight, followsEnd = false, onOpen, openAction = 'open' } = options;
  const [selection, setSelection] = useState<Selection>();
  const isActive = useIsActive();
  const last = items.length - 1;

  const locate = ({ key, index }: Selection) => {
    const there = items[index];
    const found = there !== undefined && keyOf(there) === key ? index : items.findIndex((item) => keyOf(item) === key);
    return found === -1 ? Math.min(index, last) : found;
  };
  const index = Math.max(0, selection ? locate(selection) : followsEnd ? last : 0);
  const selected = items[index];
  const reserved = clamp(selected === undefined ? 1 : (selectedHeight?.(selected) ?? 1), 1, height);
  const room = Math.max(0, height - reserved + 1);
  const above = clamp(index - clamp(selection?.row ?? room, 0, room - 1), 0, items.length - room);
  const row = index - above;
  const inSight = items.slice(above, above + room);
  const heights = grow(
    inSight.map((item) => heightsOf?.(item) ?? [1]),
    inSight.map((_, place) => (place === row ? reserved : 1)),
    row,
    height,
  );

  const select = (target: number, rowFor: (moved: number) => number) => {
    const next = clamp(target, 0, last);
    const item = items[next];
    const isAtDefault = item === undefined || (followsEnd && next === last);
    setSelection(isAtDefault ? undefined : { key: keyOf(item), index: next, row: rowFor(next - index) });
  };
  const move = (by: number) => select(index + by, (moved) => row + moved);
  const scroll = (by: number) => select(index + by, () => row);
  const open = selected !== undefined && onOpen && (() => onOpen(selected));
  useKeys({
    move: last >= 0 && move,
    movePages: last >= 0 && ((pages) => scroll(Math.round(pages * room) || Math.sign(pages))),
    moveToEnd: last >= 0 && ((direction) => move(direction * items.length)),
    [openAction]: open,
  });

  const below = items.length - above - inSight.length;
  return {
    inSight,
    rows: inSight.map((item, place) => ({
      item,
      key: keyOf(item),
      height: heights[place] ?? 1,
      isSelected: place === row,
    })),
    selected,
    above,
    below,
    note: dotted(above > 0 && `${above} above`, below > 0 && `+${below} more`),
    isFollowing: followsEnd && !selection,
    scroll,
    click(line) {
      const place = heights.findIndex((_, count) => sum(heights.slice(0, count + 1), (lines) => lines) > line);
      if (place === row && isActive && open) open();
      else if (place !== -1) move(place - row);
    },
  };
}
