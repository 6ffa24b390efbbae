import { createContext, type ReactNode, use, useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import type { HandlerName, KeyHandlers } from './key-router.ts';
import { useLatest } from './use-latest.ts';
import { useScreen } from './use-screen.ts';

const ScopeContext = createContext({ isActive: true, depth: 0 });

interface KeyScopeProps {
  readonly isActive: boolean;
  readonly children: ReactNode;
}

/** Components in an inactive scope, such as a covered view or a pane without the focus, get no keys. */
export function KeyScope({ isActive, children }: KeyScopeProps) {
  const outer = use(ScopeContext);
  const scope = useMemo(() => ({ isActive: outer.isActive && isActive, depth: outer.depth + 1 }), [outer, isActive]);
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}

/** Whether keys reach this component. */
export const useIsActive = (): boolean => use(ScopeContext).isActive;

/** Handles actions of the key table while the component's scope is active. */
export function useKeys(handlers: KeyHandlers): void {
  const { router } = useScreen();
  const { isActive, depth } = use(ScopeContext);
  const latest = useLatest(handlers);
  const handled = Object.entries(handlers)
    .flatMap(([name, handler]) => (handler ? name : []))
    .join();
  useLayoutEffect(
    () => (isActive && handled ? router.add({ depth, handlers: latest }) : undefined),
    [router, isActive, handled, depth, latest],
  );
}

/** The actions that some component handles now. */
export function useHandled(): readonly HandlerName[] {
  const { router } = useScreen();
  return useSyncExternalStore(router.subscribe, router.getHandled);
}
