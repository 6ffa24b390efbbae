import type { ComponentType } from 'react';
import type { PanelFrame } from '../components/panel.tsx';
import type { Need } from '../layout/claim.ts';
import type { PreviewLayout } from '../preview-layout.ts';
import type { Shown } from '../shown.ts';
import type { Line } from '../text/line.ts';

export interface PaneProps {
  readonly shown: Shown;
  /** To be spread on the pane's `Panel`. */
  readonly frame: PanelFrame;
  /** Where the preview goes, while a pane with a `listWidth` has the focus. */
  readonly layout: PreviewLayout;
}

/** A pane's component, and what the overview must know before it can give that a rectangle. */
export interface Pane {
  readonly name: string;
  readonly Component: ComponentType<PaneProps>;
  /** Whether it stays off the overview for now, unless it has the focus. */
  readonly isHidden?: (shown: Shown) => boolean;
  /** Why it has nothing to show, if it has nothing. It then shares a line with the other empty panes. */
  readonly whyEmpty?: (shown: Shown, isFocused: boolean) => string | undefined;
  /** All of it in one line, for when there is no room for a box. */
  readonly brief: (shown: Shown) => Line;
  /** For a list that has a preview: the width that its rows need. */
  readonly listWidth?: number;
  /** `width` is that of its content. */
  readonly need: (shown: Shown, width: number, isFocused: boolean) => Need;
}
