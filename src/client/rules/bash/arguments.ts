// A command's arguments, as the client's permission check tells options from operands.
import { memo } from '../../../basics/memo.ts';

/** Lists of options. In each, `-abc` stands for three short ones. */
export interface OptionTable {
  readonly safe?: string;
  /** Safe too, and followed by a value. */
  readonly valued?: string;
  /** Seen to make the client ask. Of an option in no list, nothing is known. */
  readonly refused?: string;
}

export type OptionKind = keyof OptionTable;

export interface Arguments {
  /** As written, with the value that follows as a word of its own. */
  readonly options: readonly { readonly text: string; readonly value?: string }[];
  readonly operands: readonly string[];
}

export const shortOptionsIn = (bundle: string): string[] => [...bundle.slice(1)].map((letter) => `-${letter}`);

export const kindsOf = memo((table: OptionTable): ReadonlyMap<string, OptionKind> => {
  const named = (kind: OptionKind) =>
    (table[kind]?.split(/\s+/) ?? [])
      .flatMap((word) => (word.startsWith('--') ? word : shortOptionsIn(word)))
      .map((name) => [name, kind] as const);
  return new Map([...named('safe'), ...named('valued'), ...named('refused')]);
});

export function splitArguments(args: readonly string[], table: OptionTable = {}): Arguments {
  const options: Arguments['options'][number][] = [];
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const text = args[at] ?? '';
    if (text === '--') return { options, operands: operands.concat(args.slice(at + 1)) };
    if (!/^-./.test(text)) operands.push(text);
    else options.push({ text, value: kindsOf(table).get(text) === 'valued' ? args[++at] : undefined });
  }
  return { options, operands };
}
