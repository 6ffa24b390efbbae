import { useEffect, useState, useSyncExternalStore } from 'react';
import type { HistorySource } from '../../runtime/history/background.ts';
import type { History, HistoryQuery } from '../../runtime/history/history.ts';
import { useIsActive } from './use-keys.tsx';

export interface HistoryAnswer {
  readonly query: HistoryQuery;
  readonly history: History;
  /** The same spending by day. */
  readonly days: History;
}

/** The latest answer, which stays until the next has come. It is renewed only while its view is in sight. */
export function useHistory(source: HistorySource, query: HistoryQuery): HistoryAnswer | undefined {
  const isActive = useIsActive();
  const revision = useSyncExternalStore(source.subscribe, () => (isActive ? source.getState().revision : 0));
  const [answer, setAnswer] = useState<HistoryAnswer>();
  useEffect(() => {
    if (revision === 0) return;
    let isWanted = true;
    const asked = source.ask(query);
    void Promise.all([asked, query.by === 'day' ? asked : source.ask({ ...query, by: 'day' })]).then(
      ([history, days]) => isWanted && setAnswer({ query, history, days }),
    );
    return () => {
      isWanted = false;
    };
  }, [source, query, revision]);
  return answer;
}
