import { useSyncExternalStore } from 'react';
import { problemsOf } from '../../analysis/report/problems.ts';
import type { ChannelSnapshot } from '../channel-store.ts';
import type { Host } from '../host.ts';
import { keyOfDismissal, type Shown } from '../shown.ts';
import { hasTurnEnded, turnOfLastWords } from '../text/phrases.ts';
import { useScreen } from './use-screen.ts';

const NO_TOTAL: NonNullable<Host['today']> = { subscribe: () => () => {}, get: () => undefined };

/** Undefined while there is no run to show. */
export function useShown(snapshot: ChannelSnapshot | undefined, dismissed: readonly string[]): Shown | undefined {
  const { host } = useScreen();
  const { subscribe, get } = host.today ?? NO_TOTAL;
  const today = useSyncExternalStore(subscribe, get);
  if (snapshot?.scene.state !== 'ready') return undefined;
  const { report } = snapshot.scene;
  const all = problemsOf(report);
  const problems = all.filter((problem) => !dismissed.includes(keyOfDismissal(report, problem)));
  const excerpt = hasTurnEnded(report) ? turnOfLastWords(report)?.lastWords : undefined;
  const lastWords = excerpt ? host.readText(excerpt) : report.session.lastWords;
  return { report, now: snapshot.now, problems, dismissedCount: all.length - problems.length, lastWords, today };
}
