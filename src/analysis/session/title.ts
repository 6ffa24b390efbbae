import { maxBy } from '../../basics/lists.ts';
import type { Mark } from '../../client/records/events.ts';

/** A name that the person gave beats one that the client made. Among equals, the one written last stands. */
export const titleOf = (titles: readonly Mark<'title'>[]): string | undefined =>
  maxBy(titles.toReversed(), ({ rank }) => rank)?.text;
