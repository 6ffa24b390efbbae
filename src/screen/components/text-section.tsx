import { useMemo } from 'react';
import type { Excerpt } from '../../client/records/events.ts';
import { useIsActive } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import { hugeTextLines } from '../text/huge-text.ts';
import { BOLD, DIM, dim, type Style } from '../text/line.ts';
import { markdownLines, verbatimLines } from '../text/markdown.ts';
import { LongText } from './long-text.tsx';
import { LONGEST_LINE } from './paragraph.tsx';
import { SECTION_INDENT } from './section.tsx';

/** Laying out megabytes would hold up each move of the selection. */
const LONGEST_PREVIEW = 5000;
const LONGEST_MEASURED = 200_000;
const READ_ON = dim('Enter shows the rest.');

const DIFF_STYLES: Readonly<Record<string, Style>> = { '+': BOLD, '-': DIM, '@': DIM };

const FORMATS = {
  verbatim: verbatimLines,
  diff: (text: string, width: number) => verbatimLines(text, width, (words) => DIFF_STYLES[words.charAt(0)]),
  markdown: (text: string, width: number) => markdownLines(text, Math.min(width, LONGEST_LINE)),
};

export interface TextSectionProps {
  readonly heading: string;
  readonly text: string;
  readonly format?: keyof typeof FORMATS;
  readonly isFirst?: boolean;
}

/** A text of any length under a heading, as a direct child of a `Page`. */
export function TextSection({ text, format = 'verbatim', ...section }: TextSectionProps) {
  const width = Math.max(1, useWidth() - SECTION_INDENT);
  const isCut = !useIsActive() && text.length > LONGEST_PREVIEW;
  const lines = useMemo(() => {
    if (isCut) return [...FORMATS[format](text.slice(0, LONGEST_PREVIEW), width), READ_ON];
    return text.length > LONGEST_MEASURED ? hugeTextLines(text, width) : FORMATS[format](text, width);
  }, [text, width, format, isCut]);
  return <LongText {...section} lines={() => lines} />;
}

/** The same for a text of which the report holds only an excerpt. Without one it is left out. */
export function WholeText({ excerpt, ...section }: Omit<TextSectionProps, 'text'> & { readonly excerpt?: Excerpt }) {
  const { host } = useScreen();
  return excerpt?.text ? <TextSection {...section} text={host.readText(excerpt)} /> : null;
}
