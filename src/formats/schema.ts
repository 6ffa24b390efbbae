import * as z from 'zod/mini';

/** A field that may be missing, null or of another type in some version, without costing the rest of its record. */
export const maybe = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.nullish(schema), undefined);

export const text = maybe(z.string());
export const amount = maybe(z.number());
export const flag = maybe(z.boolean());

const USES_BEFORE_COMPILING = 300;

/**
 * A function that gives the parsed value, or undefined. Building and compiling schemas takes longer than a short
 * command's real work, so each is built on first use and compiled only once it proves busy.
 */
export function parser<Schema extends z.ZodMiniType>(build: () => Schema) {
  let schema: Schema | undefined;
  let uses = 0;
  return (value: unknown): z.output<Schema> | undefined => {
    schema ??= build();
    if (++uses === USES_BEFORE_COMPILING) schema = z.compile(schema);
    return schema.safeParse(value).data;
  };
}

export type Parsed<Parser extends (value: unknown) => unknown> = NonNullable<ReturnType<Parser>>;

/** Bytes to text, without a byte-order mark. */
export const decode = (bytes: Buffer): string => bytes.toString().replace(/^\ufeff/, '');
