// The screen's thread for history. It updates the store and answers queries, so that drawing waits for neither.
import type { MessagePort } from 'node:worker_threads';
import { SECOND } from '../../basics/figures.ts';
import { projectFolders } from '../sources/projects.ts';
import type { SessionFigures } from './entry.ts';
import { type History, type HistoryQuery, historyOf, type Spending } from './history.ts';
import type { ReadProgress } from './home-history.ts';
import { type HistoryOptions, openHistory } from './open.ts';
import { withTitles } from './titles.ts';
import { type DaySnapshot, snapshotOf } from './today.ts';

export interface BackgroundOrder extends HistoryOptions {
  readonly kind: 'background';
}

/** A query is answered from the latest update, so an update must come first. */
export type ThreadRequest =
  | { readonly type: 'update'; readonly watched: SessionFigures | undefined }
  | { readonly type: 'query'; readonly id: number; readonly query: HistoryQuery };

export interface Updated {
  readonly type: 'updated';
  readonly snapshot: DaySnapshot;
  /** Where most changes to today's spending would show: the project folders, and today's other transcripts. */
  readonly watchedPaths: readonly string[];
  /** If not, a new thread would have to read the transcripts again. */
  readonly isAllStored: boolean;
}

export type ThreadMessage =
  | Updated
  | { readonly type: 'progress'; readonly progress: ReadProgress }
  | { readonly type: 'answer'; readonly id: number; readonly history: History };

const PROGRESS_EVERY = SECOND / 2;
const TITLED_SESSIONS = 200;

export function serveScreen(order: BackgroundOrder, port: MessagePort): void {
  const homeHistory = openHistory(order, process.env);
  const tell = (notice: ThreadMessage) => port.postMessage(notice);

  async function update(watched: SessionFigures | undefined): Promise<Spending> {
    const began = Date.now();
    let toldAt = began;
    const onProgress = (progress: ReadProgress) => {
      if (Date.now() - toldAt < PROGRESS_EVERY) return;
      toldAt = Date.now();
      tell({ type: 'progress', progress });
    };
    const spending = await homeHistory.update({ mostThreads: 1, onProgress, watched });
    const snapshot = snapshotOf(spending, began);
    const others = new Set(snapshot.sessions.map(({ id }) => id).filter((id) => id !== watched?.id));
    const transcripts = spending.sessions.flatMap(({ id, path }) => (path && others.has(id) ? path : []));
    const watchedPaths = [order.home.projects, ...projectFolders(order.home), ...transcripts];
    tell({ type: 'updated', snapshot, watchedPaths, isAllStored: homeHistory.isAllStored });
    return spending;
  }

  let latest = Promise.resolve<Spending>({ sessions: [], problems: [], hasCustomPrices: false });
  port.on('message', async (request: ThreadRequest) => {
    if (request.type === 'update') {
      latest = latest.then(() => update(request.watched));
      return;
    }
    const history = historyOf(await latest, request.query);
    tell({ type: 'answer', id: request.id, history: withTitles(history, request.query.redact ? 0 : TITLED_SESSIONS) });
  });
}
