const PLAIN_WORD = /^[\w./-]+$/;

/** A terminal obeys a control character even between quotes, so `printf` makes it from its bytes. */
const spelt = (controls: string) =>
  `"$(printf '${[...Buffer.from(controls)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')}')"`;

/** One word that is safe to paste into sh, bash, zsh or fish. A backslash leaves the quotes, since fish reads it there. */
export function shellQuoted(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const escaped = word.replace(/['\\]/g, "'\\$&'").replace(/[^\P{Cc}\n]+/gu, (controls) => `'${spelt(controls)}'`);
  return `'${escaped}'`;
}
