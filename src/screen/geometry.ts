/** In terminal cells. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rectangle extends Size {
  readonly left: number;
  readonly top: number;
}

/** What a panel's border and padding take. */
export const PANEL_EDGES: Size = { width: 4, height: 2 };

/** The room for content in a panel of this size. */
export const inside = ({ width, height }: Size): Size => ({
  width: Math.max(0, width - PANEL_EDGES.width),
  height: Math.max(0, height - PANEL_EDGES.height),
});
