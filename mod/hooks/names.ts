// A plugin can import nothing outside its folder, so these repeat the rules of crewtop's own `plain` and `shortName`.

// biome-ignore lint/suspicious/noControlCharactersInRegex: it exists to remove them
const ESCAPE_SEQUENCE = /\u001b\[[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
/** Invisible characters, but for those that are part of an emoji. */
const INVISIBLE = /((?<=\p{Emoji})\ufe0f|(?<=[\p{ExtPict}\p{EMod}]\ufe0f?)\u200d(?=\p{ExtPict}))|\p{DI}/gu;
const DECORATIONS = /@.*$|-v\d+(:\d+)?$|-\d{8}|-latest$/g;
const CLAUDE_MODEL = /^(\d(-\d)?-)?(haiku|sonnet|opus|fable|mythos)($|-)/;

/** Text that cannot move the cursor, break the line or reorder it. */
export function printable(name: string): string {
  return name.replace(ESCAPE_SEQUENCE, '').replace(UNSAFE, ' ').replace(INVISIBLE, '$1');
}

/** `us.anthropic.claude-haiku-4-5-20251001-v1:0` becomes `haiku-4-5`. An id that names no Claude model stays whole. */
export function shortModel(id: string): string {
  const spelling = printable(id)
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, '');
  const name = spelling
    .replace(/^(.*[./])?claude-/, '')
    .replace(DECORATIONS, '')
    .replace(/(\d)\.(\d)/, '$1-$2')
    .replace(/(\d)-0$/, '$1');
  return CLAUDE_MODEL.test(name) ? name : spelling;
}
