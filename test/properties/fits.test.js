// The quick test of a record must never pass one that zod would mend or refuse.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bulkString } from '../../src/client/parsing/bulk.ts';
import { testOf } from '../../src/client/parsing/fits.ts';
import '../../src/client/records/reader.ts';
import { RECORD_SCHEMAS } from '../../src/client/parsing/schema.ts';
import { forAll } from '../support/property.js';

const anyValue = fc.constantFrom(null, true, 0, 1, -1, 0.5, 1e308, Infinity, '', 'x', [], [1], [{}], {}, { a: 1 });

/** Values of the schema's own shape, a part of which is now and then missing or of another type. */
function nearly(schema) {
  const { def } = schema._zod;
  const fields = () => Object.fromEntries(Object.entries(def.shape).map(([key, field]) => [key, nearly(field)]));
  const byType = {
    string: () => fc.constant('x'),
    boolean: () => fc.boolean(),
    number: () => fc.nat(9),
    custom: () => (schema === bulkString ? fc.constant('x') : fc.nat(9)),
    literal: () => fc.constantFrom(...def.values),
    enum: () => fc.constantFrom(...Object.values(def.entries)),
    array: () => fc.array(nearly(def.element), { maxLength: 2 }),
    union: () => fc.oneof(...def.options.map(nearly)),
    record: () => fc.dictionary(fc.constant('key'), nearly(def.valueType), { noNullPrototype: true }),
    object: () =>
      fc
        .tuple(fc.record(fields(), { noNullPrototype: true }), fc.noBias(fc.nat(3 * Object.keys(def.shape).length)))
        .map(([value, left]) => Object.fromEntries(Object.entries(value).filter((_, index) => index !== left))),
  };
  if (def.innerType) return nearly(def.innerType);
  const right = byType[def.type]?.() ?? anyValue;
  return fc.noBias(fc.oneof({ weight: 15, arbitrary: right }, { weight: 1, arbitrary: anyValue }));
}

/** Unknown keys aside, which zod leaves out. */
const sameAs = (value, parsed) =>
  typeof parsed === 'object' && parsed !== null && typeof value === 'object' && value !== null
    ? Object.keys(parsed).every((key) => sameAs(value[key], parsed[key]))
    : value === parsed;

test("what fits one of the readers' schemas is what zod gives back", () => {
  const seen = { true: 0, false: 0 };
  expect(RECORD_SCHEMAS.length).toBeGreaterThan(15);
  for (const schema of RECORD_SCHEMAS.map((build) => build())) {
    const fits = testOf(schema);
    forAll(300, nearly(schema), (value) => {
      seen[fits(value)]++;
      const { success, data } = schema.safeParse(value);
      return !fits(value) || (success && sameAs(value, data));
    });
  }
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(1000);
});
