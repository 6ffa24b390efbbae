import { countWhile } from '../basics/lists.ts';
import { MAIN, type Mark, type MarkDetail, type Place } from '../formats/events.ts';

export const ofType = <Type extends MarkDetail['type']>(marks: readonly Mark[], ...types: Type[]) =>
  marks.filter((mark): mark is Mark & Mark<Type> => (types as string[]).includes(mark.type));

export const onMain = <Item extends Place>(items: readonly Item[]): Item[] =>
  items.filter(({ thread }) => thread === MAIN);

/** Of one thread's items in order: how many lie before this line. */
export const countBefore = (items: readonly Place[], { seq }: Pick<Place, 'seq'>): number =>
  countWhile(items, (item) => item.seq < seq);

export const lastBefore = <Item extends Place>(items: readonly Item[], place: Place): Item | undefined =>
  items[countBefore(items, place) - 1];

/** Of one thread's items in order: those after one line and before another. */
export const between = <Item extends Place>(items: readonly Item[], from: Place, to: Place): Item[] =>
  items.slice(
    countWhile(items, ({ seq }) => seq <= from.seq),
    countBefore(items, to),
  );
