// The screen's thread for history. It updates the store and answers queries, so that drawing waits for neither.
import type { MessagePort } from 'node:worker_threads';
import { SECOND } from '../../basics/figures.ts';
import { projectFolders } from '../sources/projects.ts';
import type { Progress } from './archive.ts';
import type { Figures } from './entry.ts';
import { type History, historyOf, type Query, type Spending } from './history.ts';
import { type ArchiveOptions, openArchive } from './open.ts';
import { withTitles } from './titles.ts';
import { type DaySnapshot, snapshotOf } from './today.ts';

export interface UpkeepOrder extends ArchiveOptions {
  readonly kind: 'upkeep';
}

/** A query is answered from the latest update, so an update must come first. */
export type Request =
  | { readonly type: 'update'; readonly watched: Figures | undefined }
  | { readonly type: 'query'; readonly id: number; readonly query: Query };

export interface Updated {
  readonly type: 'updated';
  readonly snapshot: DaySnapshot;
  /** Where most changes to today's spending would show: the project folders, and today's other transcripts. */
  readonly telltales: readonly string[];
  /** If not, a new thread would have to read the transcripts again. */
  readonly isAllStored: boolean;
}

export type Notice =
  | Updated
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'answer'; readonly id: number; readonly history: History };

const PROGRESS_EVERY = SECOND / 2;
const TITLED_SESSIONS = 200;

export function runUpkeep(order: UpkeepOrder, port: MessagePort): void {
  const archive = openArchive(order, process.env);
  const tell = (notice: Notice) => port.postMessage(notice);

  async function update(watched: Figures | undefined): Promise<Spending> {
    const began = Date.now();
    let toldAt = began;
    const onProgress = (progress: Progress) => {
      if (Date.now() - toldAt < PROGRESS_EVERY) return;
      toldAt = Date.now();
      tell({ type: 'progress', progress });
    };
    const spending = await archive.update({ mostThreads: 1, onProgress, watched });
    const snapshot = snapshotOf(spending, began);
    const others = new Set(snapshot.sessions.map(({ id }) => id).filter((id) => id !== watched?.id));
    const transcripts = spending.sessions.flatMap(({ id, path }) => (path && others.has(id) ? path : []));
    const telltales = [order.home.projects, ...projectFolders(order.home), ...transcripts];
    tell({ type: 'updated', snapshot, telltales, isAllStored: archive.isAllStored });
    return spending;
  }

  let latest = Promise.resolve<Spending>({ sessions: [], problems: [], hasCustomPrices: false });
  port.on('message', async (request: Request) => {
    if (request.type === 'update') {
      latest = latest.then(() => update(request.watched));
      return;
    }
    const history = historyOf(await latest, request.query);
    tell({ type: 'answer', id: request.id, history: withTitles(history, request.query.redact ? 0 : TITLED_SESSIONS) });
  });
}
