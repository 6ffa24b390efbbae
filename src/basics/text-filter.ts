/** Given a string and the name of the field that holds it, what is to stand in its place. */
type Replace = (text: string, field: string) => string;

/**
 * Copies plain data with every string replaced, except those in the fields that `passing` names. So a new field is
 * filtered until someone lists it. Each object is copied once, and instances of a class other than `Map` are left whole.
 */
export function filterText(passing: ReadonlySet<string>, replace: Replace): <Value>(value: Value) => Value {
  const copies = new WeakMap<object, unknown>();
  const copy = (value: unknown, field: string): unknown => {
    if (typeof value === 'string') return value === '' || passing.has(field) ? value : replace(value, field);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, field));
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [copy(key, field), copy(item, field)]));
    if (Object.getPrototypeOf(value) !== Object.prototype) return value;
    let known = copies.get(value);
    if (!known) {
      const fields: Record<string, unknown> = {};
      for (const key in value) fields[key] = copy(value[key as keyof object], key);
      known = fields;
      copies.set(value, known);
    }
    return known;
  };
  return <Value>(value: Value) => copy(value, '') as Value;
}
