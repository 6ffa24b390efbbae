/**
 * As `{ ...base, ...more }`, for objects that are made by the thousand. In Node 20, a spread that is followed by a new
 * key gives every object a hidden class of its own, which makes it six times slower to build, and slow to read.
 */
export const extend = <Base extends object, const More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More => Object.assign({}, base, more);
