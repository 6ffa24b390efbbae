// Which strings are the user's, as a type, and the one filter that replaces them.

declare const fromConversation: unique symbol;

/** A prompt, a reply, a command or what it printed. Only the functions of `excerpt.ts` make one, and they mask it. */
export type ConversationText = string & { readonly [fromConversation]: true };

/** Any string but a `ConversationText`. */
export type OtherText = string & { readonly [fromConversation]?: never };

/**
 * | Kind | Holds | `--redact` | Markdown, casts | Saved |
 * | --- | --- | --- | --- | --- |
 * | `public` | fixed words, names of tools and agents, crewtop's own sentences | shown | shown | kept |
 * | `name` | folders, branches, teammates, MCP servers | hidden | shown | kept |
 * | `detail` | paths of files, addresses, the client's own errors | hidden | shown | a fingerprint |
 * | `conversation` | prompts, replies, commands and what they print | hidden | hidden | a fingerprint |
 * | `source` | the place from which a text can be read again | dropped | dropped | dropped |
 */
export type TextKind = 'public' | 'name' | 'detail' | 'conversation' | 'source';

/** An id or a model is public, and needs no entry in a map. */
type PublicKey = 'id' | 'thread' | 'model' | 'models' | `${string}${'Id' | 'Ids' | 'Model' | 'Models'}`;

type KeysOf<T> = T extends unknown ? keyof T : never;
type FieldOf<T, Key> = T extends unknown ? (Key extends keyof T ? NonNullable<T[Key]> : never) : never;
type ItemOf<T> = T extends readonly (infer Item)[] ? ItemOf<NonNullable<Item>> : T;
type IsOpenText<T> = T extends ConversationText ? true : string extends T ? true : never;

type TextKeys<T> = {
  [Key in Exclude<KeysOf<T>, PublicKey>]: true extends HoldsText<ItemOf<FieldOf<T, Key>>> ? Key : never;
}[Exclude<KeysOf<T>, PublicKey>];

type HoldsText<T> = T extends string
  ? IsOpenText<T>
  : T extends (...args: never[]) => unknown
    ? never
    : T extends object
      ? [TextKeys<T>] extends [never]
        ? never
        : true
      : never;

/**
 * The kind of every string in a `T`, in the shape of a `T`. A list is described by its items. A string field that the
 * map lacks is a compile error, so nothing can be added to a report or an event without saying whose text it is.
 * A `ConversationText` can be of no other kind.
 */
export type TextMap<T> = [T] extends [string]
  ? [Extract<T, ConversationText>] extends [never]
    ? Exclude<TextKind, 'source'>
    : 'conversation'
  : [T] extends [{ readonly path: string; readonly offset: number }]
    ? 'source'
    : { readonly [Key in TextKeys<T>]: TextMap<ItemOf<FieldOf<T, Key>>> };

type AnyMap = TextKind | { readonly [key: string]: AnyMap };

/** What stands in the place of each kind of text. A kind that is left out stays as it is. */
export type Replacements = Partial<Record<Exclude<TextKind, 'source'>, (text: string) => string>>;

function replaced(value: unknown, map: AnyMap, replacements: Replacements): unknown {
  if (map === 'source') return undefined;
  if (!value) return value;
  if (Array.isArray(value)) return value.map((item) => replaced(item, map, replacements));
  if (typeof map === 'string') return replacements[map]?.(value as string) ?? value;
  const fields = value as Record<string, unknown>;
  let copy: typeof fields | undefined;
  for (const key in map) {
    const field = fields[key] && replaced(fields[key], map[key] as AnyMap, replacements);
    if (field === fields[key]) continue;
    copy ??= { ...fields };
    copy[key] = field;
  }
  return copy ?? value;
}

/** Copies only the objects in which something changes. */
export const replaceText = <T>(value: T, map: TextMap<NoInfer<T>>, replacements: Replacements): T =>
  replaced(value, map as AnyMap, replacements) as T;
