import type { Size } from './geometry.ts';
import type { Shown } from './shown.ts';

export interface ViewProps {
  /** All that lies between the header and the footer. */
  readonly size: Size;
}

/** For a view of the attached run. Until there is one, a notice stands in its place. */
export interface RunViewProps extends ViewProps {
  readonly shown: Shown;
}
