// The quick test of a record must never pass one that zod would mend or refuse.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { testOf } from '../../src/formats/fits.ts';
import { amount, flag, maybe, text } from '../../src/formats/schema.ts';
import { forAll } from '../support/property.js';

const SCHEMA = z.object({
  a: z.union([z.array(z.object({ a: text, b: flag })), z.string()]),
  b: amount,
  c: maybe(z.object({ a: z.number().check(z.gte(0)), b: z.custom((value) => value === 1), c: z.unknown() })),
});

const leaf = fc.constantFrom(null, true, 1, 1, -1, Infinity, 'x', 'x');
const objectOf = (value) => fc.record({ a: value, b: value, c: value }, { requiredKeys: [], noNullPrototype: true });
const anyRecord = objectOf(fc.oneof(leaf, leaf, objectOf(leaf), fc.array(objectOf(leaf), { maxLength: 2 })));

test('what fits is what zod gives back whole', () => {
  const fits = testOf(SCHEMA);
  let passed = 0;
  forAll(3000, anyRecord, (record) => {
    if (!fits(record)) return;
    passed++;
    expect(record).toMatchObject(SCHEMA.parse(record));
  });
  expect(passed).toBeGreaterThan(30);
});
