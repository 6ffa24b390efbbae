import { SessionList } from '../monitor/session-list.ts';
import { summariesJson, summariesText } from '../report/summary.ts';
import { monitorOptions } from './options.ts';
import { printJson, printLines } from './output.ts';
import { hasScreen, type ShowFlags } from './show.ts';

export async function sessions(flags: ShowFlags & { limit: number }): Promise<void> {
  const list = new SessionList(monitorOptions(flags));
  if (!flags.json && hasScreen()) return (await import('./screen.ts')).runScreen(undefined, flags);
  const summaries = list.readOnce(flags.limit);
  if (flags.json) printJson(summariesJson(summaries));
  else printLines(summaries.length > 0 ? summariesText(summaries, Date.now()) : [`No session yet in ${list.place}.`]);
}
