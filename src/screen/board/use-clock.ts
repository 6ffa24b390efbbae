import { useEffect, useReducer } from 'react';
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { useIsActive } from '../hooks/use-keys.tsx';

const STEP_IN_FIRST_MINUTE = 5 * SECOND;
const STEP_AFTER = 30 * SECOND;

/** The time now. It renders again often enough for a clock that started at `latestStart`, and for older ones. */
export function useClock(latestStart: number): number {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  const isActive = useIsActive();
  const now = Date.now();
  useEffect(() => {
    if (!isActive) return;
    const age = Math.max(0, now - latestStart);
    const step = age < MINUTE ? STEP_IN_FIRST_MINUTE : STEP_AFTER;
    const timer = setTimeout(tick, step - (age % step));
    return () => clearTimeout(timer);
  });
  return now;
}
