// The pieces of Markdown that every page is made of.
import { plain } from '../basics/plain.ts';

/**
 * Someone else's text as a code span. Escaping would stop markup, but GitHub would still link its addresses and notify
 * its @mentions.
 */
export function code(text: string | undefined): string {
  const content = plain(text ?? '').trim();
  if (!content) return '';
  const fence = '`'.repeat(Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${content} ${fence}` : fence + content + fence;
}

/** A table is cut into cells before its code spans are read, and there is no safe way to escape `\|`. */
const cell = (content: string) => content.replaceAll('|', '¦');

export const grid = (header: readonly string[], rows: readonly (readonly string[])[]): string[] =>
  rows.length > 0 ? [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`) : [];

export const underHeading = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];
