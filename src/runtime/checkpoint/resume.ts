// `line` runs after every reply, so it goes on from its saved summaries, and reads only the last stretch of each file
// that has grown. Whenever that might not give what reading everything would, it reads everything.

import type { Report } from '../../analysis/report/report.ts';
import type { SessionFacts } from '../../analysis/session/session-facts.ts';
import { summariserOf } from '../../analysis/summaries/summariser.ts';
import type { Emit } from '../../client/records/events.ts';
import type { Attachment } from '../monitor/attachment.ts';
import { attachOnce, type OnceOptions } from '../monitor/once.ts';
import { changeSince } from '../sources/tail.ts';
import type { Target } from '../sources/target.ts';
import { type SavedFiles, TranscriptFiles } from '../sources/transcript-files.ts';
import { checkpointJson, restoreStretches, type SavedStretch, saveStretches } from './saved-session.ts';
import { loadSealed, saveSealed } from './sealed-files.ts';
import { withoutText } from './without-text.ts';

interface Checkpoint {
  readonly sessionId: string;
  /** The sessions that have a reply in its files. */
  readonly withReplies: readonly string[];
  readonly files: SavedFiles;
  readonly bytesRead: number;
  readonly stretches: readonly SavedStretch[];
}

export interface ResumeOptions extends OnceOptions {
  readonly folder: string;
  /** Fewer new bytes than this are quicker to read again than to save. */
  readonly saveAfterBytes?: number;
}

interface Resumed {
  readonly from: Checkpoint;
  readonly files: TranscriptFiles;
  /** A new record has told of something that was already summed up. */
  readonly isContradicted: () => boolean;
}

const nameOf = (path: string, { prices }: ResumeOptions) => JSON.stringify([path, prices]);

const textlessInto =
  (facts: SessionFacts): Emit =>
  (origin, sessionId, event) =>
    facts.add(origin, sessionId, withoutText(event));

function reopen(
  path: string,
  facts: SessionFacts,
  from: Checkpoint,
  { stretchRecords }: ResumeOptions,
): Resumed | undefined {
  const { tails } = from.files;
  const changes = tails.map(changeSince);
  const isReopened = (file: number) => file === 0 || changes[file] === 'grown';
  const isReread = ({ file, index }: SavedStretch) => isReopened(file) && index === tails[file]?.resumePoint.index;
  const isShared = ({ threads }: SavedStretch) => threads.some((thread) => thread.isShared);
  if (changes.includes('rewritten') || from.stretches.some((stretch) => isReread(stretch) && isShared(stretch)))
    return undefined;

  const paths = tails.map(({ role }) => role.path);
  const kept = from.stretches.filter((stretch) => !isReread(stretch));
  const isSummedUp = restoreStretches(facts.factsOf('transcript', from.sessionId), kept, paths);
  for (const id of from.withReplies) facts.withReplies.add(id);
  const add = textlessInto(facts);
  let isContradicted = false;
  const emit: Emit = (origin, sessionId, event) => {
    // A row's parent may lie in the part that was not read again.
    const seemsOrphaned = event.kind === 'mark' && event.type === 'missing-row';
    isContradicted ||= sessionId === from.sessionId && (isSummedUp(event) || seemsOrphaned);
    add(origin, sessionId, event);
  };
  const reopened = new Set(paths.filter((_, file) => isReopened(file)));
  return {
    from,
    files: new TranscriptFiles(path, emit, { from: { ...from.files, reopened }, stretchRecords }),
    isContradicted: () => isContradicted,
  };
}

function isStillTrue({ from, files, isContradicted }: Resumed, { reader }: Attachment): boolean {
  const { isOutdated } = summariserOf(reader.facts.factsOf('transcript', from.sessionId));
  return (
    files === reader.files &&
    reader.sessionId === from.sessionId &&
    !files.hasLostMeta &&
    !isContradicted() &&
    !isOutdated
  );
}

function save({ reader }: Attachment, options: ResumeOptions, from?: Checkpoint): void {
  const { files: disk, facts, origin, sessionId } = reader;
  const { saveAfterBytes = 128 * 1024 } = options;
  if (!disk || origin !== 'transcript' || disk.bytesRead - (from?.bytesRead ?? 0) < saveAfterBytes) return;
  const files = disk.save();
  if (!files) return;
  const stretches = saveStretches(
    facts.factsOf('transcript', sessionId),
    files.tails.map(({ role }) => role.path),
  );
  const checkpoint: Checkpoint = {
    sessionId,
    withReplies: [...facts.withReplies],
    files,
    bytesRead: disk.bytesRead,
    stretches,
  };
  saveSealed(options.folder, nameOf(disk.main.role.path, options), checkpointJson(checkpoint));
}

/** The whole report, but with a fingerprint for each text of the conversation, no list of replies or calls, and no parts of the context. */
export async function reportForLine(
  target: string | Target | undefined,
  options: ResumeOptions,
  now = Date.now(),
): Promise<{ report: Report; wasResumed: boolean }> {
  let resumed: Resumed | undefined;
  const openAfresh = (path: string, facts: SessionFacts) => new TranscriptFiles(path, textlessInto(facts), options);
  const open = (path: string, facts: SessionFacts) => {
    // The reader opens a transcript again when one of its files turns out to be rewritten.
    if (resumed) return openAfresh(path, facts);
    const from = loadSealed<Checkpoint>(options.folder, nameOf(path, options));
    resumed = from && reopen(path, facts, from, options);
    return resumed?.files ?? openAfresh(path, facts);
  };
  let attachment = await attachOnce(target, { ...options, open });
  let report = attachment.report(now);
  if (resumed && !isStillTrue(resumed, attachment)) {
    resumed = undefined;
    attachment = await attachOnce(attachment.reader.input, { ...options, open: openAfresh });
    report = attachment.report(now);
  }
  save(attachment, options, resumed?.from);
  return { report, wasResumed: resumed !== undefined };
}
