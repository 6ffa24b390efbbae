// Reads the `Settings` type out of the Agent SDK's declarations, and makes settings files that try every place in it.

/** `{ fields, values }` for an object, `{ item }` for a list, `{ options }` for a union, or `{ sample }`. */
export function settingsType(declarations) {
  const source = declarations
    .slice(declarations.indexOf('interface Settings {'))
    .replace(/^\s*\/\*\*.*?\*\/\s*$/gms, '');
  const tokens = source.match(/'[^']*'|\[k: string\]|\[\]|\.\.\.|[\w$]+|\S/g);
  let at = tokens.indexOf('{');
  const takes = (token) => tokens[at] === token && ++at;

  function object() {
    const type = { fields: [] };
    while (!takes('}')) {
      const name = tokens[at++];
      const required = !takes('?');
      takes(':');
      if (name === '[k: string]') type.values = union();
      else type.fields.push({ name, required, type: union() });
      takes(';');
    }
    return type;
  }

  function single() {
    const token = tokens[at++];
    if (token === '{') return object();
    if (token === '(' || token === '[') {
      const inner = union();
      while (!takes(token === '(' ? ')' : ']')) at++;
      return token === '(' ? inner : { item: inner };
    }
    const samples = { string: 'x', number: 1, boolean: false, unknown: {} };
    return token.startsWith("'") ? { sample: token.slice(1, -1) } : { sample: samples[token] ?? 0 };
  }

  function union() {
    const options = [];
    do {
      let type = single();
      while (takes('[]')) type = { item: type };
      options.push(type);
    } while (takes('|'));
    return options.length > 1 ? { options } : options[0];
  }
  return union();
}

const URL_SAMPLE = 'https://example.com/x';

/** The least that the type accepts. */
function sampleOf({ fields, item, options, sample }) {
  if (options) return sampleOf(options[0]);
  if (item) return [sampleOf(item)];
  if (!fields) return sample;
  const needed = fields.filter(({ required }) => required);
  return Object.fromEntries(needed.map(({ name, type }) => [name, name === 'url' ? URL_SAMPLE : sampleOf(type)]));
}

/** Each is wrong for most keys. `undefined` leaves the key out. */
const ODD_VALUES = [undefined, null, true, 'odd', '', 0, -1, 0.5, 7, 200_000, 1e10, [], {}];

/** `[place, value]`: a value of the whole type, which differs from a right one at that place alone. */
export function* variantsOf(type, place = '', isOption = false) {
  if (!isOption) for (const value of ODD_VALUES) yield [place, value];
  if (!type.options) yield [place, sampleOf(type)];
  for (const option of type.options ?? []) yield* variantsOf(option, place, true);
  if (type.item) for (const [inner, value] of variantsOf(type.item, `${place}[]`)) yield [inner, [value]];
  const rest = type.values ? [{ name: 'name', type: type.values }] : [];
  for (const { name, type: field } of [...(type.fields ?? []), ...rest]) {
    for (const [inner, value] of variantsOf(field, `${place}.${name}`))
      yield [inner, { ...sampleOf(type), [name]: value }];
  }
}
