import { type AppProps, useApp, useInput } from 'ink';
import { type Ref, useImperativeHandle } from 'react';
import { keyNames } from './key-names.ts';

interface KeyboardProps {
  /** Absent where there is no keyboard. */
  readonly onKey?: (name: string) => void;
  readonly ref?: Ref<AppProps>;
}

export function Keyboard({ onKey, ref }: KeyboardProps) {
  const app = useApp();
  useImperativeHandle(ref, () => app, [app]);
  useInput(
    (input, key) => {
      for (const name of keyNames(input, key)) onKey?.(name);
    },
    { isActive: onKey !== undefined },
  );
  return null;
}
