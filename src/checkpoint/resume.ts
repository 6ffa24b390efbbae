// `line` runs after every reply, so it goes on from where its last run stopped.
import { managedPrices } from '../config/effective.ts';
import type { Emit } from '../formats/events.ts';
import { PriceList } from '../models/prices.ts';
import type { Attachment } from '../monitor/attachment.ts';
import { attachOnce, type OnceOptions } from '../monitor/once.ts';
import type { Target } from '../sources/target.ts';
import { type SavedFiles, TranscriptFiles } from '../sources/transcript-files.ts';
import { load, store } from './store.ts';
import { disturbanceOf, type Summary, summarise } from './summary.ts';

interface Checkpoint {
  readonly files: SavedFiles;
  readonly bytesRead: number;
  readonly summary: Summary;
  /** The managed prices that its replies were merged under, as JSON. */
  readonly managed?: string;
}

export interface ResumeOptions extends OnceOptions {
  readonly folder: string;
  /** Fewer new bytes than this are quicker to read again than to save. */
  readonly saveAfterBytes?: number;
}

const nameOf = (path: string, { prices }: ResumeOptions) => JSON.stringify([path, prices]);
const managedOf = ({ workspace }: Attachment): string | undefined => JSON.stringify(managedPrices(workspace));

/** `from` is the checkpoint that the attachment rests on. It is `spoilt` if reading everything might tell otherwise. */
async function resume(target: string | Target | undefined, options: ResumeOptions) {
  let resumed: { from: Checkpoint; files: TranscriptFiles; isDisturbed: boolean } | undefined;
  const open = (path: string, emit: Emit) => {
    // The feed opens a transcript again when one of its files turns out to be rewritten.
    const from = resumed ? undefined : load<Checkpoint>(options.folder, nameOf(path, options));
    if (!from) return new TranscriptFiles(path, emit);
    for (const [sessionId, events] of from.summary.sessions) {
      for (const event of events) emit('transcript', sessionId, event);
    }
    const disturbs = disturbanceOf(from.summary);
    const watch: Emit = (origin, sessionId, event) => {
      if (resumed) resumed.isDisturbed ||= disturbs(event);
      emit(origin, sessionId, event);
    };
    resumed = { from, files: new TranscriptFiles(path, watch, from.files), isDisturbed: false };
    return resumed.files;
  };
  const attachment = await attachOnce(target, { ...options, open });
  if (!resumed || resumed.files !== attachment.feed.files) return { attachment };
  const { from, files, isDisturbed } = resumed;
  return { attachment, from, spoilt: isDisturbed || !files.isWhole || from.managed !== managedOf(attachment) };
}

function save(attachment: Attachment, options: ResumeOptions, from?: Checkpoint): void {
  const { files: disk, fold, origin } = attachment.feed;
  const { saveAfterBytes = 128 * 1024 } = options;
  if (!disk || origin !== 'transcript' || disk.bytesRead - (from?.bytesRead ?? 0) < saveAfterBytes) return;
  const managed = managedPrices(attachment.workspace);
  const priceLists = [new PriceList(options.prices, managed), new PriceList(managed)];
  const files = disk.save();
  const summary = files && summarise(fold.sessions('transcript'), priceLists, from?.summary);
  if (!files || !summary) return;
  const checkpoint: Checkpoint = { files, bytesRead: disk.bytesRead, summary, managed: managedOf(attachment) };
  store(options.folder, nameOf(disk.main.role.path, options), checkpoint);
}

/** Like `attachOnce`, but the report is good only for the line: it has no text, and few of the replies and calls. */
export async function attachForLine(target: string | Target | undefined, options: ResumeOptions): Promise<Attachment> {
  const { attachment, from, spoilt } = await resume(target, options);
  const sound = spoilt ? await attachOnce(attachment.feed.input, options) : attachment;
  save(sound, options, spoilt ? undefined : from);
  return sound;
}
