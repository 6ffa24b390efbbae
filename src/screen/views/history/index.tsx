import { Box } from 'ink';
import { useEffect, useMemo, useState } from 'react';
import type { HistorySource } from '../../../runtime/history/background.ts';
import { GROUPINGS } from '../../../runtime/history/groupings.ts';
import type { HistoryQuery, HistoryRow } from '../../../runtime/history/history.ts';
import { parsePeriod, periodBefore } from '../../../runtime/history/period.ts';
import { KeyScope, useKeys } from '../../hooks/use-keys.tsx';
import { useScreen } from '../../hooks/use-screen.ts';
import type { ViewProps } from '../../view-props.ts';
import { Sheet } from './sheet.tsx';

const PERIODS = [
  { name: 'all time', since: undefined },
  { name: 'last 30 days', since: '30d' },
  { name: 'last 7 days', since: '7d' },
  { name: 'today', since: 'today' },
  { name: 'last 5 hours', since: '5h' },
] as const;

/** The item that is so many steps on from the first, going round. */
const cycled = <Items extends readonly [unknown, ...unknown[]]>(items: Items, steps: number): Items[number] =>
  items.at(steps % items.length) ?? items[0];

interface SheetsProps extends ViewProps {
  readonly source: HistorySource;
}

export function HistoryView({ size }: ViewProps) {
  const { history } = useScreen().host;
  return history && <Sheets source={history} size={size} />;
}

/** Two sheets: the rows of a grouping, and over it the sessions of the row that was opened. */
function Sheets({ source, size }: SheetsProps) {
  const { attach, say } = useScreen();
  const [groupingSteps, setGroupingSteps] = useState(0);
  const [periodSteps, setPeriodSteps] = useState(0);
  const [opened, setOpened] = useState<{ readonly name: string; readonly query: HistoryQuery }>();
  const by = cycled(GROUPINGS, groupingSteps);
  const { name, since } = cycled(PERIODS, periodSteps);
  const query = useMemo((): HistoryQuery => {
    const period = parsePeriod({ since }, Date.now());
    return { by, period, before: periodBefore(period, Date.now()) };
  }, [by, since]);
  useEffect(() => source.update(), [source]);
  useKeys({
    regroup: !opened && ((step) => setGroupingSteps((steps) => steps + step)),
    changePeriod: !opened && ((step) => setPeriodSteps((steps) => steps + step)),
    back: opened !== undefined && (() => setOpened(undefined)),
  });

  function open({ id, key, session }: HistoryRow, from: HistoryQuery): void {
    if (!session)
      setOpened({ name: key, query: { by: 'session', period: from.period, within: { by: from.by, key: id } } });
    else if (session.path) attach(source.channelFor(id, session.path));
    else say("This session's transcript has been deleted. Only its figures are kept.");
  }

  const shared = { source, size, periodName: name, onOpen: open };
  return (
    <>
      <Box display={opened ? 'none' : 'flex'}>
        <KeyScope isActive={!opened}>
          <Sheet {...shared} query={query} />
        </KeyScope>
      </Box>
      {opened && <Sheet {...shared} query={opened.query} rowName={opened.name} />}
    </>
  );
}
