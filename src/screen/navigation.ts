// Where the person is on the screen: the stack of views, and the pane that has the focus.
import type { Action } from './keys.ts';
import type { Subject } from './shown.ts';

/** What fills the screen between its header and its footer. */
export type View =
  | { readonly name: 'overview' | 'turns' | 'timeline' | 'rules' | 'sessions' | 'history' }
  | { readonly name: 'details'; readonly subject: Subject }
  /** `actions` are those that applied in the view beneath. */
  | { readonly name: 'help'; readonly actions: readonly Action[] };

export interface Navigation {
  /** No name comes twice. The last is in sight. Those beneath it stay mounted, and so keep their place. */
  readonly views: readonly View[];
  /** An index into the table of panes. */
  readonly focus: number;
  /** Whether the focused pane fills the overview. */
  readonly isZoomed: boolean;
  readonly dismissed: readonly string[];
  /** Shown in place of the footer's keys, until the next key. */
  readonly message?: string;
}

export type NavigationEvent =
  | { readonly type: 'open' | 'toggle'; readonly view: View }
  | { readonly type: 'focus'; readonly pane: number }
  | { readonly type: 'dismiss'; readonly key: string }
  | { readonly type: 'say'; readonly message: string | undefined }
  | { readonly type: 'back' | 'zoom' | 'attached' | 'restore' };

const OVERVIEW: View = { name: 'overview' };

export const startingAt = (view: View): Navigation => ({ views: [view], focus: 0, isZoomed: false, dismissed: [] });

const isZoomInSight = ({ views, isZoomed }: Navigation) => isZoomed && views.at(-1)?.name === 'overview';

export const canGoBack = (state: Navigation): boolean => state.views.length > 1 || isZoomInSight(state);

/** Opens the view, goes back to it if it lies beneath, and closes it if it is in sight. */
function toggled(views: readonly View[], view: View): readonly View[] {
  const depth = views.findIndex(({ name }) => name === view.name);
  if (depth === -1) return [...views, view];
  return views.slice(0, depth > 0 && depth === views.length - 1 ? depth : depth + 1);
}

/** A screen that opened on the board keeps it beneath the overview, for Esc to go back to. */
const toOverview = ([first = OVERVIEW]: readonly View[]) => (first.name === 'overview' ? [first] : [first, OVERVIEW]);

export function navigate(state: Navigation, event: NavigationEvent): Navigation {
  const { views, dismissed } = state;
  switch (event.type) {
    case 'open':
      return { ...state, views: [...views.filter(({ name }) => name !== event.view.name), event.view] };
    case 'toggle':
      return { ...state, views: toggled(views, event.view) };
    case 'back':
      return isZoomInSight(state) ? { ...state, isZoomed: false } : { ...state, views: views.slice(0, -1) };
    case 'focus':
      return { ...state, views: toOverview(views), focus: event.pane };
    case 'zoom':
      return { ...state, isZoomed: !state.isZoomed };
    case 'attached':
      return { ...state, views: toOverview(views), isZoomed: false };
    case 'dismiss':
      return {
        ...state,
        views: views.filter(({ name }) => name !== 'details'),
        dismissed: [...dismissed, event.key],
        message: 'Dismissed. X brings it back.',
      };
    case 'restore':
      return { ...state, dismissed: [] };
    case 'say':
      return { ...state, message: event.message };
  }
}
