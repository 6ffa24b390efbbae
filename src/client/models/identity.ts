/** From the cheapest family to the most expensive. */
export const FAMILIES = ['haiku', 'sonnet', 'opus', 'fable'] as const;
export type Family = (typeof FAMILIES)[number];

export interface ModelIdentity {
  /** What every spelling of the model comes to, such as `opus-4-6`. */
  readonly name: string;
  readonly family: Family | undefined;
  /** 4.6 for `opus-4-6`; undefined for an alias such as `opus`. */
  readonly generation: number | undefined;
}

const DECORATIONS = /\[1m\]$|@.*$|-v\d+(:\d+)?(?=@|$)|-\d{8}|-latest$/g;
/** Anthropic put the version first up to 3.7, and some gateways still do. */
const VERSION_FIRST = /^([4-9](?:-\d)?)-(haiku|sonnet|opus|fable|mythos)/;
/** Gateways also turn the older names round. */
const OLD_VERSION_LAST = /^(haiku|sonnet|opus)-(3(?:-\d)?)$/;
const SHAPE = /^(?:(\d)(?:-(\d))?-)?(haiku|sonnet|opus|fable|mythos)(?:-(\d+)(?:-(\d+))?)?(?:$|-)/;
const known = new Map<string, ModelIdentity>();

function parse(id: string): ModelIdentity {
  const spelling = id
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, '');
  const name = spelling
    .replace(/[ _]/g, '-')
    .replace(/^(.*[./:-])?claude-/, '')
    .replace(DECORATIONS, '')
    .replace(/(\d)\.(\d)/, '$1-$2')
    .replace(VERSION_FIRST, '$2-$1')
    .replace(/(\d)-0$/, '$1')
    .replace(OLD_VERSION_LAST, '$2-$1');
  const [, leadMajor, leadMinor, line, major = leadMajor, minor = leadMinor] = SHAPE.exec(name) ?? [];
  if (!line) return { name: spelling, family: undefined, generation: undefined };
  const family = line === 'mythos' ? 'fable' : (line as Family);
  return { name, family, generation: major ? Number(`${major}.${minor ?? 0}`) : undefined };
}

export function identify(id: string): ModelIdentity {
  let identity = known.get(id);
  if (!identity) {
    identity = parse(id);
    known.set(id, identity);
  }
  return identity;
}

export const shortName = (id: string): string => identify(id).name;
export const familyOf = (id: string | undefined): Family | undefined => (id ? identify(id).family : undefined);
export const sameModel = (a: string, b: string): boolean => a === b || shortName(a) === shortName(b);
export const isAlias = (id: string): boolean => FAMILIES.some((family) => family === shortName(id));

/** Whether `model` is what `wanted` names: a whole family, or one model in any spelling. */
export const isNamedBy = (wanted: string, model: string): boolean =>
  isAlias(wanted) ? familyOf(wanted) === familyOf(model) : sameModel(wanted, model);

export function isLowerFamily(model: string, than: string): boolean {
  const [low, high] = [familyOf(model), familyOf(than)];
  return low !== undefined && high !== undefined && FAMILIES.indexOf(low) < FAMILIES.indexOf(high);
}
