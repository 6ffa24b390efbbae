import { keyOfSubject, type Subject } from '../shown.ts';
import { type ListOptions, type ListState, useList } from './use-list.ts';
import { useScreen } from './use-screen.ts';

interface SubjectListOptions<Item> extends Omit<ListOptions<Item>, 'keyOf' | 'onOpen'> {
  readonly subjectOf: (item: Item) => Subject;
  /** Needed only where several items share a subject. */
  readonly keyOf?: (item: Item) => string;
}

/** A list in which Enter opens an item's details. `subject` is that of the selected item. */
export function useSubjectList<Item>(
  items: readonly Item[],
  { subjectOf, ...options }: SubjectListOptions<Item>,
): ListState<Item> & { readonly subject: Subject | undefined } {
  const { openDetails } = useScreen();
  const list = useList(items, {
    keyOf: (item) => keyOfSubject(subjectOf(item)),
    onOpen: (item) => openDetails(subjectOf(item)),
    ...options,
  });
  return { ...list, subject: list.selected === undefined ? undefined : subjectOf(list.selected) };
}
