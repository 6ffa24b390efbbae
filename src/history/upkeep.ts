// The screen's thread for history. It keeps the store up to date and answers queries, so that drawing waits for neither.
import type { MessagePort } from 'node:worker_threads';
import { MINUTE, SECOND } from '../basics/figures.ts';
import { clamp } from '../basics/lists.ts';
import type { Progress } from './archive.ts';
import { type History, historyOf, type Query, type Spending } from './history.ts';
import { type ArchiveOptions, openArchive } from './open.ts';
import { withTitles } from './titles.ts';
import { type DaySnapshot, snapshotOf } from './today.ts';

export interface UpkeepOrder extends ArchiveOptions {
  readonly kind: 'upkeep';
}

export type Request =
  { readonly type: 'update' } | { readonly type: 'query'; readonly id: number; readonly query: Query };

export type Notice =
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'updated'; readonly snapshot: DaySnapshot }
  | { readonly type: 'answer'; readonly id: number; readonly history: History };

/** Updates are spaced so that they take this share of a core, within these bounds. */
const CPU_SHARE = 0.001;
const PAUSE = { shortest: 30 * SECOND, longest: 10 * MINUTE };
const PROGRESS_EVERY = SECOND / 2;
const TITLED_SESSIONS = 200;

export function runUpkeep(order: UpkeepOrder, port: MessagePort): void {
  const archive = openArchive(order, process.env);
  const tell = (notice: Notice) => port.postMessage(notice);
  let timer: NodeJS.Timeout | undefined;

  async function update(isFirst: boolean): Promise<Spending> {
    const began = Date.now();
    let toldAt = began;
    const onProgress = (progress: Progress) => {
      if (Date.now() - toldAt < PROGRESS_EVERY) return;
      toldAt = Date.now();
      tell({ type: 'progress', progress });
    };
    const spending = await archive.update({ mostThreads: 1, onProgress });
    tell({ type: 'updated', snapshot: snapshotOf(spending, began) });
    // The first update reads what later ones need not, so it says nothing of their cost.
    const pause = isFirst ? 0 : (Date.now() - began) / CPU_SHARE;
    clearTimeout(timer);
    timer = setTimeout(updateNext, clamp(pause, PAUSE.shortest, PAUSE.longest));
    return spending;
  }

  let latest = update(true);
  function updateNext(): void {
    latest = latest.then(() => update(false));
  }

  port.on('message', async (request: Request) => {
    if (request.type === 'update') return updateNext();
    const history = historyOf(await latest, request.query);
    tell({ type: 'answer', id: request.id, history: withTitles(history, request.query.redact ? 0 : TITLED_SESSIONS) });
  });
}
