// Patterns in which `*` stands for anything. None becomes a regular expression, which many stars would make crawl.

export function wildcardMatches(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return pattern === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at === -1 ? -1 : text.indexOf(piece, at);
    at = found === -1 ? -1 : found + piece.length;
  }
  return at !== -1 && text.length - last.length >= at && text.endsWith(last);
}

export const singleSpaced = (text: string): string => text.replace(/[ \t]{2,}|\t/g, ' ');

/** A rule without a wildcard wants the same spaces too. `ls *` and `ls:*` also match a bare `ls`. */
export function commandMatches(content: string, command: string): boolean {
  if (!content.includes('*')) return content === command;
  const [pattern, text] = [singleSpaced(content.trim()), singleSpaced(command)];
  const start = pattern.slice(0, -2);
  const isPrefix = pattern.endsWith(':*') || (pattern.endsWith(' *') && !start.includes('*'));
  return isPrefix ? `${text} `.startsWith(`${start} `) : wildcardMatches(pattern, text);
}

const labelsOf = (host: string) => host.toLowerCase().replace(/\.$/, '').split('.');

/** A leading `*.` stands for one or more labels. Any other `*` stays within its label. */
export function hostMatches(pattern: string, host: string): boolean {
  if (!`${host}.`.includes(pattern.slice(pattern.lastIndexOf('*') + 1).toLowerCase())) return false;
  const [wanted, labels] = [labelsOf(pattern), labelsOf(host)];
  const skipped = labels.length - wanted.length;
  if (skipped < 0 || (skipped > 0 && wanted[0] !== '*')) return false;
  return wanted.every((label, at) => wildcardMatches(label, labels[at + skipped] ?? ''));
}
