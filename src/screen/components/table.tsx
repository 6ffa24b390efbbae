import type { ReactNode } from 'react';
import { useWidth } from '../hooks/use-width.ts';
import { alignedRows } from '../text/columns.ts';
import { dim, type Piece } from '../text/line.ts';
import { Lines } from './lines.tsx';
import { Section } from './section.tsx';
import { TextLine } from './text-line.tsx';

interface TableProps {
  readonly rows: readonly (readonly Piece[])[];
  /** The columns that hold figures, and so are aligned to the right. */
  readonly figures?: readonly number[];
  /** Rows beyond this are only counted. */
  readonly limit?: number;
}

const DEFAULT_LIMIT = 20;

export function Table({ rows, figures, limit = DEFAULT_LIMIT }: TableProps) {
  return (
    <>
      <Lines lines={alignedRows(rows.slice(0, limit), useWidth(), figures)} />
      {rows.length > limit && <TextLine text={dim(`and ${rows.length - limit} more`)} />}
    </>
  );
}

interface TableSectionProps extends TableProps {
  readonly heading: string;
  /** Stands beneath the table. */
  readonly children?: ReactNode;
}

/** A table under a heading. Without rows it is left out. */
export function TableSection({ heading, children, ...table }: TableSectionProps) {
  return (
    table.rows.length > 0 && (
      <Section heading={heading}>
        <Table {...table} />
        {children}
      </Section>
    )
  );
}
