// What a pane asks of the layout, and what it gets.
import type { Rectangle } from '../geometry.ts';

/** Lines of content, without the border. */
export interface Need {
  /** A smaller box would say less than the pane's one-line form. */
  readonly least: number;
  /** It takes these, where they fit, before a pane of a later rank gets a box. */
  readonly urgent?: number;
  /** Enough for what is happening now. */
  readonly wanted: number;
  /** Enough for all that it has to say. */
  readonly most: number;
}

/** Where a pane belongs. */
export interface Placement {
  /** Bands run from top to bottom. */
  readonly band: number;
  /** The band that it moves to where a pane would otherwise get no box. */
  readonly crowdedBand?: number;
  /** On a screen that is low and wide, the most of a column that it is expected to take. */
  readonly usualHeight: number;
  /** Its share of the width, beside its neighbours. */
  readonly weight: number;
  /** The lowest is served first. */
  readonly rank: number;
  /** It gets a box only once the other panes have what they want. */
  readonly yields?: boolean;
  /** Beyond what it wants, it grows only in turn with the panes that yield. */
  readonly growsLate?: boolean;
  /** It takes the lines that no pane has a use for. */
  readonly fills?: boolean;
}

export interface Claim extends Placement {
  readonly isFocused: boolean;
  /** For a list with a preview: the width in which the two stand side by side. It shares no band or column. */
  readonly widthWithPreview?: number;
  readonly needAt: (width: number) => Need;
}

/** A pane with nothing to show. It has a label on a shared line: its name, and the reason if there is room. */
export interface Label {
  readonly nameWidth: number;
  readonly fullWidth: number;
}

/** A rectangle one line high is for the pane's one-line form. A pane is missing where even that does not fit. */
export type Layout = ReadonlyMap<Claim | Label, Rectangle>;
