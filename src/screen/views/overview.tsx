import { Box } from 'ink';
import type { ReactNode } from 'react';
import { Spans } from '../components/spans.tsx';
import { inside, type Rectangle } from '../geometry.ts';
import { KeyScope, useKeys } from '../hooks/use-keys.tsx';
import { useMouse } from '../hooks/use-mouse.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { type Claim, type Label, layOut, type Need } from '../layout.ts';
import { PANES } from '../panes/index.ts';
import type { Pane } from '../panes/pane.ts';
import type { Shown } from '../shown.ts';
import { bold, clip, dim, fitted, type Line, line, measure, span } from '../text/line.ts';
import type { RunViewProps } from '../view-props.ts';
import { TimelineInset, timelineHeight } from './timeline.tsx';

const TITLE_WIDTH = 12;

const titleOf = (index: number, isFocused: boolean): Line =>
  line(dim(`${index + 1} `), (isFocused ? bold : span)(PANES[index]?.name ?? ''));

const pointer = (isFocused: boolean) => (isFocused ? bold('▸') : span(' '));

/** What each pane asks of the layout. */
function requestsOf(shown: Shown, focus: number, height: number): (Claim | Label)[] {
  // The pane with the focus is served as if up to half the screen of its content were urgent.
  const favoured = (need: Need) => ({
    ...need,
    wanted: Math.max(need.wanted, Math.min(need.most, Math.floor(height / 2))),
  });
  return PANES.map((pane, index) => {
    const isFocused = index === focus;
    const why = pane.whyEmpty?.(shown);
    const nameWidth = 1 + measure(titleOf(index, false));
    if (why !== undefined) return { nameWidth, fullWidth: nameWidth + 1 + measure(span(why)) };
    const needAt = (width: number) => pane.need(shown, width, isFocused);
    return { ...pane, isFocused, needAt: isFocused ? (width) => favoured(needAt(width)) : needAt };
  });
}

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
  const why = pane.whyEmpty?.(shown);
  if (why !== undefined) {
    const name = line(pointer(isFocused), title);
    return <Spans spans={clip(line(name, at.width > measure(name) && dim(` ${why}`)), at.width)} />;
  }
  if (inside(at).height > 0) return <pane.Component shown={shown} frame={{ title, size: at, isFocused }} />;
  return <Brief text={clip(line(pointer(isFocused), fitted(title, TITLE_WIDTH), pane.brief(shown)), at.width - 1)} />;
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

  const requests = requestsOf(shown, focus, size.height);
  const layout = isZoomed ? undefined : layOut(size, requests, timelineHeight(shown.report));
  const placeOf = (index: number) => {
    const request = requests[index];
    return layout ? request && layout.places.get(request) : index === focus && { left: 0, top: 0, ...size };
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
      {layout?.timeline && (
        <Place at={layout.timeline}>
          <KeyScope isActive={false}>
            <TimelineInset shown={shown} size={layout.timeline} />
          </KeyScope>
        </Place>
      )}
    </Box>
  );
}
