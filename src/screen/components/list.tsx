import { Box } from 'ink';
import type { ReactNode } from 'react';
import { useIsActive } from '../hooks/use-keys.tsx';
import type { ListState } from '../hooks/use-list.ts';
import { useMouse } from '../hooks/use-mouse.ts';
import { bold } from '../text/line.ts';
import { Spans } from './spans.tsx';

const POINTER = bold('▸');

interface ListProps<Item> {
  readonly list: ListState<Item>;
  /** Draws an item in so many lines. */
  readonly children: (item: Item, height: number) => ReactNode;
}

/** The items in sight of `useList`. While it has the keys, a pointer in the panel's padding marks the selected one. */
export function List<Item>({ list, children }: ListProps<Item>) {
  const isActive = useIsActive();
  const ref = useMouse({ onClick: list.click, onWheel: list.scroll });
  return (
    <Box ref={ref} flexDirection="column" flexGrow={1}>
      {list.rows.map(({ item, key, height, isSelected }) => (
        <Box key={key} flexDirection="column" height={height} flexShrink={0}>
          {children(item, height)}
          {isSelected && isActive && (
            <Box position="absolute" top={0} left={-1}>
              <Spans spans={POINTER} />
            </Box>
          )}
        </Box>
      ))}
    </Box>
  );
}
