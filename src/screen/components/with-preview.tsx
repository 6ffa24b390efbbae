import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Size } from '../geometry.ts';
import { KeyScope } from '../hooks/use-keys.tsx';
import type { PreviewLayout } from '../preview-layout.ts';

interface WithPreviewProps {
  readonly layout: PreviewLayout;
  /** A panel or a page of this size, about the selected item. It takes the wheel, but no keys. */
  readonly preview: (size: Size) => ReactNode;
  /** The list's panel, of the size `layout.list`. */
  readonly children: ReactNode;
}

/** A list, with a preview beside or beneath it. */
export function WithPreview({ layout, preview, children }: WithPreviewProps) {
  return (
    <Box flexDirection={layout.isBeside ? 'row' : 'column'}>
      {children}
      {layout.preview && <KeyScope isActive={false}>{preview(layout.preview)}</KeyScope>}
    </Box>
  );
}
