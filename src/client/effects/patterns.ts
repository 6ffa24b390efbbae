/** Most text matches no row of a table, and one pattern tells so sooner than a hundred. They must have no flags. */
export const anyPatternOf = (patterns: readonly (RegExp | undefined)[]): RegExp =>
  new RegExp(patterns.flatMap((pattern) => pattern?.source ?? []).join('|'));
