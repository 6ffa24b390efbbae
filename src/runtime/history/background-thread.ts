// The screen's thread for history. It updates the store and answers queries, so that drawing waits for neither.
import type { MessagePort } from 'node:worker_threads';
import { SECOND } from '../../basics/figures.ts';
import { everyHome } from '../sources/client-home.ts';
import { stampAt } from '../sources/files.ts';
import { projectFolders } from '../sources/projects.ts';
import { type History, type HistoryQuery, historyOf, type Spending } from './history.ts';
import type { ReadProgress } from './home-history.ts';
import { type HistoryOptions, openHistory } from './open.ts';
import type { LastUpdate } from './schedule.ts';
import { withTitles } from './titles.ts';
import { type DaySnapshot, snapshotOf } from './today.ts';

export interface BackgroundOrder extends HistoryOptions {
  readonly kind: 'background';
}

/** A query is answered from the latest update, so an update must come first. */
export type ThreadRequest =
  | { readonly type: 'update'; readonly shownId: string | undefined }
  | { readonly type: 'query'; readonly id: number; readonly query: HistoryQuery };

export interface Updated {
  readonly type: 'updated';
  readonly snapshot: DaySnapshot;
  /** The stamps of the project folders, and of today's transcripts but for the one on the screen. */
  readonly watched: LastUpdate['watched'];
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
  const opened = openHistory(order, process.env);
  const tell = (notice: ThreadMessage) => port.postMessage(notice);

  const stampsOf = (paths: readonly string[]) => paths.map((path) => [path, stampAt(path)] as const);

  async function update(shownId: string | undefined): Promise<Spending> {
    const folders = stampsOf(everyHome(order).flatMap((home) => [home.projects, ...projectFolders(home)]));
    let toldAt = performance.now();
    const onProgress = (progress: ReadProgress) => {
      if (performance.now() - toldAt < PROGRESS_EVERY) return;
      toldAt = performance.now();
      tell({ type: 'progress', progress });
    };
    const spending = await opened.update({ mostThreads: 1, onProgress });
    const snapshot = snapshotOf(spending, Date.now());
    const others = new Set(snapshot.sessions.map(({ id }) => id).filter((id) => id !== shownId));
    const transcripts = stampsOf(spending.sessions.flatMap(({ id, path }) => (path && others.has(id) ? path : [])));
    tell({
      type: 'updated',
      snapshot,
      watched: new Map([...folders, ...transcripts]),
      isAllStored: opened.isAllStored(),
    });
    return spending;
  }

  let latest = Promise.resolve<Spending>({ sessions: [], problems: [], hasCustomPrices: false });
  port.on('message', async (request: ThreadRequest) => {
    if (request.type === 'update') {
      latest = latest.then(() => update(request.shownId));
      return;
    }
    const history = historyOf(await latest, request.query);
    tell({ type: 'answer', id: request.id, history: withTitles(history, request.query.redact ? 0 : TITLED_SESSIONS) });
  });
}
