import { countWhile, groupBy } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { MAIN, type Mark, type MarkDetail, type Place } from '../../client/records/events.ts';

/** A list of marks is asked for dozens of types, and so is indexed once. It must not change afterwards. */
const byType = memo((marks: readonly Mark[]) => groupBy(marks, ({ type }) => type));

export function ofType<Type extends MarkDetail['type']>(
  marks: readonly Mark[],
  ...types: Type[]
): readonly (Mark & Mark<Type>)[] {
  const index = byType(marks);
  const [first, ...others] = types.filter((type) => index.has(type));
  const found =
    others.length > 0 ? marks.filter(({ type }) => types.includes(type as Type)) : first && index.get(first);
  return (found ?? []) as (Mark & Mark<Type>)[];
}

/** A log's `init` opens a turn, and any other request for a model does not. */
export const opensTurn = (mark: Mark): boolean => mark.type !== 'request' || mark.opensTurn;

export const initsIn = (marks: readonly Mark[]): Mark<'request'>[] => ofType(marks, 'request').filter(opensTurn);

export const onMain = <Item extends Place>(items: readonly Item[]): Item[] =>
  items.filter(({ thread }) => thread === MAIN);

/** Of one thread's items in order: how many lie before this line. */
export const countBefore = (items: readonly Place[], { seq }: Pick<Place, 'seq'>): number =>
  countWhile(items, (item) => item.seq < seq);

export const liesBetween = (items: readonly Place[], from: Pick<Place, 'seq'>, to: Pick<Place, 'seq'>): boolean =>
  countBefore(items, from) < countBefore(items, to);

export const lastBefore = <Item extends Place>(items: readonly Item[], place: Place): Item | undefined =>
  items[countBefore(items, place) - 1];

/** Of one thread's items in order: those after one line and before another. */
export const between = <Item extends Place>(items: readonly Item[], from: Place, to: Place): Item[] =>
  items.slice(
    countWhile(items, ({ seq }) => seq <= from.seq),
    countBefore(items, to),
  );
