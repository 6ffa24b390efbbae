import { Box } from 'ink';
import type { ReactNode } from 'react';
import { Spans } from '../components/spans.tsx';
import { inside, PANEL_EDGES, type Rectangle, type Size } from '../geometry.ts';
import { KeyScope, useKeys } from '../hooks/use-keys.tsx';
import { useMouse } from '../hooks/use-mouse.ts';
import { useScreen } from '../hooks/use-screen.ts';
import type { Claim, Label, Need } from '../layout/claim.ts';
import { layOut } from '../layout/index.ts';
import { PANES } from '../panes/index.ts';
import type { Pane } from '../panes/pane.ts';
import { fitsSideBySide, LEAST_PREVIEW, previewLayout } from '../preview-layout.ts';
import type { Shown } from '../shown.ts';
import { bold, clip, dim, fitted, type Line, line, measure, span } from '../text/line.ts';
import type { RunViewProps } from '../view-props.ts';

const TITLE_WIDTH = 12;
const WIDTH_FOR_ALIGNED_TITLES = 36;
/** What a preview asks for, as a share of the overview's height. */
const PREVIEW_SHARE = 0.35;

const titleOf = (index: number, isFocused: boolean): Line =>
  line(dim(`${index + 1} `), (isFocused ? bold : span)(PANES[index]?.name ?? ''));

const pointer = (isFocused: boolean) => (isFocused ? bold('▸') : span(' '));

/** The pane with the focus wants up to half the screen for its content, and room for a preview if it has one. */
function needWithFocus({ need, listWidth }: Pane, shown: Shown, width: number, screen: Size): Need {
  const isBeside = listWidth !== undefined && fitsSideBySide(width + PANEL_EDGES.width, listWidth);
  const { least, urgent, wanted, most } = need(shown, isBeside ? listWidth - PANEL_EDGES.width : width, true);
  const favoured = Math.max(wanted, Math.min(most, Math.floor(screen.height / 2)));
  if (listWidth === undefined) return { least, urgent, wanted: favoured, most };
  const preview = Math.max(LEAST_PREVIEW.height, Math.floor(screen.height * PREVIEW_SHARE));
  const withPreview = (lines: number) => (isBeside ? Math.max(lines, preview) : lines + preview);
  return { least, urgent: withPreview(Math.min(most, 4)), wanted: withPreview(favoured), most: withPreview(most) };
}

/** What each pane asks of the layout. */
const requestsOf = (shown: Shown, focus: number, screen: Size): (Claim | Label | undefined)[] =>
  PANES.map((pane, index) => {
    const isFocused = index === focus;
    if (!isFocused && pane.isHidden?.(shown)) return undefined;
    const why = pane.whyEmpty?.(shown, isFocused);
    const nameWidth = 1 + measure(titleOf(index, false));
    if (why !== undefined) return { nameWidth, fullWidth: nameWidth + 1 + measure(span(why)) };
    if (!isFocused) return { ...pane, isFocused, needAt: (width) => pane.need(shown, width, false) };
    const widthWithPreview = pane.listWidth && pane.listWidth + LEAST_PREVIEW.width;
    return { ...pane, isFocused, widthWithPreview, needAt: (width) => needWithFocus(pane, shown, width, screen) };
  });

interface PlaceProps {
  readonly at: Rectangle;
  /** For a click or the wheel. */
  readonly onTouch?: () => void;
  readonly children: ReactNode;
}

function Place({ at, onTouch, children }: PlaceProps) {
  const ref = useMouse({ onClick: onTouch, onWheel: onTouch });
  return (
    <Box ref={ref} position="absolute" {...at}>
      {children}
    </Box>
  );
}

interface PaneInPlaceProps {
  readonly pane: Pane;
  readonly title: Line;
  readonly shown: Shown;
  readonly at: Rectangle;
  readonly isFocused: boolean;
}

/** A pane in the form that its rectangle allows: a label, one line, or a box. */
function PaneInPlace({ pane, title, shown, at, isFocused }: PaneInPlaceProps) {
  const why = pane.whyEmpty?.(shown, isFocused);
  if (why !== undefined) {
    const name = line(pointer(isFocused), title);
    return <Spans spans={clip(line(name, at.width > measure(name) && dim(` ${why}`)), at.width)} />;
  }
  if (inside(at).height === 0) {
    const name = at.width < WIDTH_FOR_ALIGNED_TITLES ? line(title, '  ') : fitted(title, TITLE_WIDTH);
    return <Brief text={clip(line(pointer(isFocused), name, pane.brief(shown)), at.width - 1)} />;
  }
  const { need, listWidth } = pane;
  const layout =
    isFocused && listWidth ? previewLayout(at, need(shown, inside(at).width, true).most, listWidth) : { list: at };
  return <pane.Component shown={shown} frame={{ title, size: layout.list, isFocused }} layout={layout} />;
}

/** A pane that has no room for a box. Enter gives it the whole screen. */
function Brief({ text }: { readonly text: Line }) {
  const { dispatch } = useScreen();
  useKeys({ open: () => dispatch({ type: 'zoom' }) });
  return <Spans spans={text} />;
}

interface OverviewProps extends RunViewProps {
  readonly focus: number;
  readonly isZoomed: boolean;
}

/** The panes, each in the rectangle that the layout gives it. */
export function Overview({ shown, size, focus, isZoomed }: OverviewProps) {
  const { dispatch } = useScreen();
  const focusOn = (pane: number) => dispatch({ type: 'focus', pane });
  const shiftFocus = (by: number) => focusOn((focus + by + PANES.length) % PANES.length);
  // A pane with a list takes `move` for itself.
  useKeys({ shiftFocus, move: shiftFocus, zoom: () => dispatch({ type: 'zoom' }) });

  const requests = requestsOf(shown, focus, size);
  const present = requests.filter((request) => request !== undefined);
  const layout = isZoomed ? undefined : layOut(size, present);
  const placeOf = (index: number) => {
    const request = requests[index];
    return layout ? request && layout.get(request) : index === focus && { left: 0, top: 0, ...size };
  };
  return (
    <Box {...size}>
      {PANES.map((pane, index) => {
        const at = placeOf(index);
        const isFocused = index === focus;
        return (
          at && (
            <Place key={pane.name} at={at} onTouch={isFocused ? undefined : () => focusOn(index)}>
              <KeyScope isActive={isFocused}>
                <PaneInPlace
                  pane={pane}
                  title={titleOf(index, isFocused)}
                  shown={shown}
                  at={at}
                  isFocused={isFocused}
                />
              </KeyScope>
            </Place>
          )
        );
      })}
    </Box>
  );
}
