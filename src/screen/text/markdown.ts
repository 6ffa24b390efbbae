// A model's Markdown as styled lines. Colours stand for models and for trouble, so it is set in bold and dim alone.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { COLUMN_GAP } from '../../basics/columns.ts';
import { attempt } from '../../basics/errors.ts';
import { sum } from '../../basics/lists.ts';
import { plainLines } from '../../basics/plain.ts';
import { alignedRows } from './columns.ts';
import {
  BOLD,
  DIM,
  dim,
  joined,
  type Line,
  line,
  measure,
  PLAIN,
  paragraph,
  type Style,
  spaces,
  span,
} from './line.ts';

/** The parser is slow on some long inputs, so a longer text is shown as it was written. */
const LONGEST_PARSED = 20_000;

function inline(tokens: readonly Token[], style: Style): Line {
  return (tokens as MarkedToken[]).flatMap((token) => {
    switch (token.type) {
      case 'strong':
        // Models write bold with asterisks. Double underscores are part of a name, as in `__init__.py`.
        return token.raw.startsWith('_') ? span(token.raw, style) : inline(token.tokens, BOLD);
      case 'del':
        return line(dim('~'), inline(token.tokens, DIM), dim('~'));
      case 'link':
        return line(inline(token.tokens, style), token.text !== token.href && dim(` (${token.href})`));
      case 'br':
        return spaces(1);
      default:
        if ('tokens' in token && token.tokens) return inline(token.tokens, style);
        return span('text' in token ? token.text : token.raw, style);
    }
  });
}

function linesBetweenBreaks(tokens: readonly Token[], width: number): Line[] {
  const rows: Token[][] = [[]];
  for (const token of tokens) {
    if (token.type === 'br') rows.push([]);
    else rows.at(-1)?.push(token);
  }
  return rows.flatMap((row) => paragraph(inline(row, PLAIN), width));
}

function listLines({ items, ordered, start }: Tokens.List, width: number): Line[] {
  return items.flatMap(({ tokens, task, checked }, index) => {
    const lead = dim(task ? (checked ? '✓ ' : '○ ') : ordered ? `${Number(start) + index}. ` : '• ');
    const lines = tokens.flatMap((token) => blockLines(token as MarkedToken, width - measure(lead)));
    return lines.map((text, row) => line(row === 0 ? lead : spaces(measure(lead)), text));
  });
}

/** A table that is too wide becomes a paragraph for each row, so that no cell is cut. */
function tableLines({ header, rows }: Tokens.Table, width: number): Line[] {
  const cells = [header, ...rows].map((row) => row.map((cell) => inline(cell.tokens, cell.header ? BOLD : PLAIN)));
  const widths = header.map((_, column) => Math.max(...cells.map((row) => measure(row[column] ?? []))));
  const fits = sum(widths, (cell) => cell + COLUMN_GAP) <= width && 2 * (widths[0] ?? 0) <= width;
  return fits ? alignedRows(cells, width) : cells.flatMap((row) => paragraph(joined(dim(' │ '), row), width));
}

export const verbatimLines = (text: string, width: number, styleOf?: (text: string) => Style | undefined): Line[] =>
  plainLines(text.replaceAll('\t', '    ')).flatMap((words) => paragraph(words, width, styleOf?.(words)));

function blockLines(token: MarkedToken, width: number): Line[] {
  switch (token.type) {
    case 'space':
    case 'hr':
    case 'checkbox':
      return [];
    case 'heading':
      return paragraph(inline(token.tokens, BOLD), width);
    case 'code':
      return verbatimLines(token.text, width - 2).map((text) => line(spaces(2), text));
    case 'blockquote':
      return token.tokens.flatMap((inner) =>
        blockLines(inner as MarkedToken, width - 2).map((text) => line(dim('│ '), text)),
      );
    case 'list':
      return listLines(token, width);
    case 'table':
      return tableLines(token, width);
    case 'paragraph':
    case 'text':
      return linesBetweenBreaks(token.tokens ?? [token], width);
    default:
      return verbatimLines(token.raw.trimEnd(), width);
  }
}

function documentLines(text: string, width: number): Line[] {
  const blocks = Lexer.lex(text, { gfm: true, breaks: true }).map((token) => blockLines(token as MarkedToken, width));
  return blocks.filter(({ length }) => length > 0).flatMap((lines, index) => (index > 0 ? [[], ...lines] : lines));
}

/** An empty line stands between two blocks. What is nested too deep for the parser or the width is shown as written. */
export function markdownLines(text: string, width: number): Line[] {
  const lines = text.length <= LONGEST_PARSED ? attempt(() => documentLines(text, width)) : undefined;
  return lines?.every((spans) => measure(spans) <= width) ? lines : verbatimLines(text, width);
}

/** For a short excerpt, whose line breaks are gone. */
export const markdownInLine = (text: string): Line =>
  inline(Lexer.lexInline(text.replace(/(^| )(#{1,6}|```\w*)( |$)/g, '$1'), { gfm: true }), PLAIN);
