// Nearly every record fits its schema as it stands. Telling so is several times cheaper than zod's parse, which builds a
// copy and a list of issues for each field, so zod is left the records that need mending or refusing. Both walks here read zod's
// definitions of schemas (`_zod.def`), so its version is pinned.
import * as z from 'zod/mini';
import { bulkString, holdsStandIn, isStandIn, nestedValue, withStringsRestored } from './bulk.ts';

type Test = (value: unknown) => boolean;

const askZod =
  (schema: z.core.$ZodType): Test =>
  (value) => {
    if (holdsStandIn(value)) return false;
    const { success, data } = z.safeParse(schema, value);
    return success && data === value;
  };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isStandIn(value);

function objectTest(shape: z.core.$ZodShape): Test {
  const tests = new Map(Object.entries(shape).map(([key, schema]) => [key, testOf(schema)]));
  const required = [...tests.keys()].filter((key) => shape[key]?._zod.optin !== 'optional');
  return (value) => {
    if (!isObject(value)) return false;
    for (const key of required) if (!(key in value)) return false;
    for (const key in value) if (tests.get(key)?.(value[key]) === false) return false;
    return true;
  };
}

/** Passes only values that the schema would give back unchanged, unknown keys aside, and no stand-in that it must not see. */
export function testOf(schema: z.core.$ZodType): Test {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (schema === bulkString) return (value) => typeof value === 'string' || isStandIn(value);
  if (schema === nestedValue) return (value) => !isStandIn(value);
  if (def.checks?.length) return askZod(schema);
  switch (def.type) {
    case 'unknown':
      return (value) => !holdsStandIn(value);
    case 'string':
      return (value) => typeof value === 'string';
    case 'boolean':
      return (value) => typeof value === 'boolean';
    case 'number':
      return Number.isFinite;
    case 'custom':
      return (value) => !holdsStandIn(value) && def.fn(value) === true;
    case 'catch':
    case 'optional':
      return testOf(def.innerType);
    case 'nullable': {
      const inner = testOf(def.innerType);
      return (value) => value === null || inner(value);
    }
    case 'array': {
      const element = testOf(def.element);
      return (value) => Array.isArray(value) && value.every(element);
    }
    case 'union': {
      const options = def.options.map(testOf);
      return (value) => options.some((option) => option(value));
    }
    case 'object':
      return def.catchall ? askZod(schema) : objectTest(def.shape);
    default:
      return askZod(schema);
  }
}

type Restorer = (value: unknown) => unknown;

/** Puts the string back, in place, for each stand-in that the schema reads and does not declare as bulk. */
export function restorerOf(schema: z.core.$ZodType): Restorer {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const itself: Restorer = (value) => (isStandIn(value) ? withStringsRestored(value) : value);
  if (schema === bulkString) return (value) => value;
  if (schema === nestedValue) return itself;
  if (def.checks?.length) return withStringsRestored;
  switch (def.type) {
    case 'string':
    case 'boolean':
    case 'number':
      return itself;
    case 'catch':
    case 'optional':
    case 'nullable':
      return restorerOf(def.innerType);
    case 'array': {
      const element = restorerOf(def.element);
      return (value) => (Array.isArray(value) ? Object.assign(value, value.map(element)) : itself(value));
    }
    case 'union': {
      const options = def.options.map(restorerOf);
      return (value) => options.reduce((restored, option) => option(restored), value);
    }
    case 'object': {
      if (def.catchall) return withStringsRestored;
      const fields = Object.entries(def.shape).map(([key, field]) => [key, restorerOf(field)] as const);
      return (value) => {
        if (!isObject(value)) return itself(value);
        for (const [key, field] of fields) if (typeof value[key] === 'object') value[key] = field(value[key]);
        return value;
      };
    }
    default:
      return withStringsRestored;
  }
}
