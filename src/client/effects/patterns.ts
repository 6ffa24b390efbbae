import { unique } from '../../basics/lists.ts';

/** Most text matches no row of a table, and one pattern tells so sooner than a hundred. They must have no flags. */
export const anyPatternOf = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(unique(patterns.map(({ source }) => source)).join('|'));
