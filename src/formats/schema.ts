import * as z from 'zod/mini';
import { testOf } from './fits.ts';

/** A field that may be missing, null or of another type in some version, without costing the rest of its record. */
export const maybe = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.nullish(schema), undefined);

export const text = maybe(z.string());
export const amount = maybe(z.number());
export const flag = maybe(z.boolean());
export const anything = z.optional(z.unknown());

/** A function that gives the parsed value, or undefined. Each schema is built on first use, which keeps a start short. */
export function parser<Schema extends z.ZodMiniType>(build: () => Schema) {
  let schema: Schema | undefined;
  return (value: unknown): z.output<Schema> | undefined => {
    schema ??= build();
    return schema.safeParse(value).data;
  };
}

/** The same for what is read by the thousand and never kept. The result may be the value itself, unknown keys and all. */
export function recordParser<Schema extends z.ZodMiniType>(build: () => Schema) {
  let schema: Schema | undefined;
  let fits: ((value: unknown) => boolean) | undefined;
  return (value: unknown): z.output<Schema> | undefined => {
    schema ??= build();
    fits ??= testOf(schema);
    return fits(value) ? (value as z.output<Schema>) : schema.safeParse(value).data;
  };
}

export type Parsed<Parser extends (value: unknown) => unknown> = NonNullable<ReturnType<Parser>>;

/** Bytes to text, without a byte-order mark. */
export const decode = (bytes: Buffer): string => bytes.toString().replace(/^\ufeff/, '');
