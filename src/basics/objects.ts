/**
 * As `{ ...base, ...more }`, for objects that are made by the thousand. Where a literal opens with a spread and goes on
 * with new keys, Node 20 gives each object a hidden class of its own, which makes it about ten times slower to build and
 * to read. Naming the prototype first avoids that.
 */
export const extended = <Base extends object, const More extends object>(base: Base, more: More) =>
  ({ __proto__: Object.prototype, ...base, ...more }) as Omit<Base, keyof More> & More;
