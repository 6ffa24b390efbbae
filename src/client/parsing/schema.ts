import * as z from 'zod/mini';
import { bulkString, nestedValue, withStringsRestored } from './bulk.ts';
import { restorerOf, testOf } from './fits.ts';

/** A field that may be missing, null or of another type in some version, without costing the rest of its record. */
export const maybe = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.nullish(schema), undefined);

export const text = maybe(z.string());
export const amount = maybe(z.number());
export const flag = maybe(z.boolean());
/** Any value, with every string in it whole. */
export const anything = z.optional(z.unknown());
/** Any value that is only handed on to another parser, which declares what is read of it. */
export const nested = z.optional(nestedValue);
/** Text that may be long, and is not decoded unless a function of `bulk.ts` is asked for it. */
export const bulk = maybe(bulkString);
/** Bulk or something else, as a tool's result is text or a list of blocks. */
export const bulkOr = <Schema extends z.ZodMiniType>(other: Schema) => maybe(z.union([bulkString, other]));

/** A function that gives the parsed value, or undefined. Each schema is built on first use, which keeps a start short. */
export function parser<Schema extends z.ZodMiniType>(build: () => Schema) {
  let schema: Schema | undefined;
  return (value: unknown): z.output<Schema> | undefined => {
    schema ??= build();
    return schema.safeParse(withStringsRestored(value)).data;
  };
}

/** The schemas of the record parsers, for the test that holds `fits.ts` to zod. */
export const RECORD_SCHEMAS: (() => z.ZodMiniType)[] = [];

/**
 * The same for what is read by the thousand and never kept. The result may be the value itself, unknown keys and all.
 * The schema declares what is read: every string that it names is restored, unless it is declared as `bulk` or `nested`.
 */
export function recordParser<Schema extends z.ZodMiniType>(build: () => Schema) {
  RECORD_SCHEMAS.push(build);
  let schema: Schema | undefined;
  let fits: ReturnType<typeof testOf> | undefined;
  let restore: ReturnType<typeof restorerOf> | undefined;
  return (value: unknown): z.output<Schema> | undefined => {
    schema ??= build();
    fits ??= testOf(schema);
    if (fits(value)) return value as z.output<Schema>;
    restore ??= restorerOf(schema);
    const restored = restore(value);
    return fits(restored) ? (restored as z.output<Schema>) : schema.safeParse(restored).data;
  };
}

export type Parsed<Parser extends (value: unknown) => unknown> = NonNullable<ReturnType<Parser>>;

/** Bytes to text, without a byte-order mark. */
export const decode = (bytes: Buffer): string => bytes.toString().replace(/^\ufeff/, '');
