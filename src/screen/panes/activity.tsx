import { useState } from 'react';
import { type ActivityEntry, activityOf } from '../../analysis/report/activity.ts';
import { latestActivityOf } from '../../analysis/report/latest-activity.ts';
import type { Report } from '../../analysis/report/report.ts';
import { callsInWords } from '../../analysis/report/words.ts';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { DetailsPreview } from '../details/preview.tsx';
import { inside } from '../geometry.ts';
import { type Filter, useFilter } from '../hooks/use-filter.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import { markOfEntry, wordsOfEntry } from '../text/activity.ts';
import { logLine } from '../text/activity-log.ts';
import { bold, DIM, dim, dotted, line } from '../text/line.ts';
import { dayUnlessToday } from '../text/times.ts';
import type { Pane, PaneProps } from './pane.ts';

const WANTED_LINES = 6;

function entriesKept(report: Report, filter: Filter, onlyFailures: boolean): readonly ActivityEntry[] {
  const entries = onlyFailures ? activityOf(report).filter(({ isFailure }) => isFailure) : activityOf(report);
  if (!filter.text) return entries;
  const types = new Map(report.subagents.map(({ id, type }) => [id, type ?? 'subagent']));
  return entries.filter(({ agentId, kind, tool = '', text, state = '', error = '', feedback = '' }) =>
    filter.matches(`${agentId ? types.get(agentId) : 'main'} ${kind} ${tool} ${text} ${state} ${error} ${feedback}`),
  );
}

function ActivityPane({ shown, frame, layout }: PaneProps) {
  const { report, now } = shown;
  const { width, height } = inside(frame.size);
  const { openDetails } = useScreen();
  const filter = useFilter();
  const [onlyFailures, setOnlyFailures] = useState(false);
  const [isFollowing, setFollowing] = useState(true);
  // Only someone who can scroll or filter needs more than the end.
  const isEndEnough = isFollowing && !frame.isFocused && !onlyFailures && !filter.text;
  const entries = isEndEnough ? latestActivityOf(report) : entriesKept(report, filter, onlyFailures);
  const list = useSubjectList(entries, { subjectOf: ({ key }) => ({ kind: 'entry', key }), height, followsEnd: true });
  if (list.isFollowing !== isFollowing) setFollowing(list.isFollowing);
  useKeys({ failures: () => setOnlyFailures(!onlyFailures), tools: () => openDetails({ kind: 'tools' }) });
  const place = list.isFollowing
    ? list.above > 0 && !isEndEnough && dim(`${list.above} earlier`)
    : dotted(list.note, dim('G follows the end'));
  const { inSight } = list;
  const day = dim(dayUnlessToday(inSight[0]?.at ?? 0, now));
  const summary = dotted(filter.label, onlyFailures && bold('failures only'), dim(callsInWords(report.work)), day);
  return (
    <DetailsPreview shown={shown} layout={layout} subject={list.subject}>
      <Panel {...frame} summary={summary} note={place}>
        {entries.length === 0 && <Paragraph text={filter.noMatch ?? 'Nothing has failed.'} style={DIM} />}
        <List list={list}>
          {(entry) => <TextLine text={logLine(shown, entry, inSight[inSight.indexOf(entry) - 1], width)} />}
        </List>
      </Panel>
    </DetailsPreview>
  );
}

export const activityPane: Pane = {
  name: 'Activity',
  Component: ActivityPane,
  listWidth: 64,
  whyEmpty: ({ report }) =>
    latestActivityOf(report).length > 0 ? undefined : report.inputKind === 'result' ? 'not in a bare result' : 'none',
  brief({ report }) {
    const latest = latestActivityOf(report).at(-1);
    return line(latest && line(markOfEntry(report, latest), ' ', wordsOfEntry(report, latest)));
  },
  need({ report }) {
    const most = latestActivityOf(report).length;
    return { least: Math.min(most, 2), wanted: Math.min(most, WANTED_LINES), most };
  },
};
