import { useLayoutEffect, useRef } from 'react';

/** A ref to the value of the latest render, for listeners that outlive a render. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const ref = useRef(value);
  useLayoutEffect(() => {
    ref.current = value;
  });
  return ref;
}
