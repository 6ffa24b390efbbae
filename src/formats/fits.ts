// Nearly every record fits its schema as it stands. Telling so is several times cheaper than zod's parse, which builds a
// copy and a list of issues for each field, so zod is left the records that need mending or refusing.
import * as z from 'zod/mini';

type Test = (value: unknown) => boolean;

const askZod =
  (schema: z.core.$ZodType): Test =>
  (value) => {
    const { success, data } = z.safeParse(schema, value);
    return success && data === value;
  };

function objectTest(shape: z.core.$ZodShape): Test {
  const tests = new Map(Object.entries(shape).map(([key, schema]) => [key, testOf(schema)]));
  const required = [...tests.keys()].filter((key) => shape[key]?._zod.optin !== 'optional');
  return (value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
    for (const key of required) if (!(key in value)) return false;
    for (const key in value) if (tests.get(key)?.(value[key as keyof object]) === false) return false;
    return true;
  };
}

/** Passes only values that the schema would give back unchanged, unknown keys aside. */
export function testOf(schema: z.core.$ZodType): Test {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.checks?.length) return askZod(schema);
  switch (def.type) {
    case 'unknown':
      return () => true;
    case 'string':
      return (value) => typeof value === 'string';
    case 'boolean':
      return (value) => typeof value === 'boolean';
    case 'number':
      return Number.isFinite;
    case 'custom':
      return (value) => def.fn(value) === true;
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
      return objectTest(def.shape);
    default:
      return askZod(schema);
  }
}
