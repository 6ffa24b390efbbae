import type { Problem } from '../../report/problems.ts';
import type { Report } from '../../report/report.ts';
import type { Line } from '../draw/line.ts';

/** What every part of the picture is drawn from. */
export interface Shown {
  readonly report: Report;
  readonly now: number;
  /** Without those that were dismissed. */
  readonly problems: readonly Problem[];
  readonly dismissedCount: number;
}

/** What a row stands for, and its details are about. */
export type Subject =
  | { readonly kind: 'main' | 'cost' }
  | { readonly kind: 'agent'; readonly key: string }
  | { readonly kind: 'advice'; readonly agentId: string | null }
  | { readonly kind: 'worktree'; readonly key: string }
  | { readonly kind: 'problem'; readonly key: string };

export interface Row {
  readonly key: string;
  readonly subject?: Subject;
  /** Shown only where there is room to spare, and never counted as missing. */
  readonly isExtra?: boolean;
  /** The ways to draw it, from one line to all that it has to say. Asked only of rows in sight. */
  readonly forms: () => readonly (readonly Line[])[];
}

export interface Pane {
  /** Follows the name in the top edge. */
  readonly summary?: Line;
  /** All of it in one line. */
  readonly brief: Line;
  /** None where there is nothing to show. The brief then says why. */
  readonly rows: readonly Row[];
  /** For a pane that is about one thing, whose rows are not picked from. */
  readonly subject?: Subject;
}

export type PaneOf = (shown: Shown, width: number) => Pane;

export const fixedRow = (key: string, content: Line): Row => ({ key, forms: () => [[content]] });

export const extraRow = (key: string, lines: readonly Line[]): Row => ({
  key,
  isExtra: true,
  forms: () => [lines.slice(0, 1), lines],
});
