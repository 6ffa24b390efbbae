// Today's total for `line --all`, which tmux asks for every few seconds. History is brought up to date once a day. After
// that, only the sessions that have grown are read, each from its checkpoint.

import { InputError } from '../../basics/errors.ts';
import { type ResumeOptions, reportForLine } from '../checkpoint/resume.ts';
import { loadSealed, saveSealed } from '../checkpoint/sealed-files.ts';
import { everyHome } from '../sources/client-home.ts';
import { midnightOf } from './calendar.ts';
import { managedPricesOf, openHistory } from './open.ts';
import { type DaySnapshot, snapshotOf, type Today, todayOf, withReport, withSession } from './today.ts';
import { type ListedTranscript, listTranscripts, type Omission } from './transcript-list.ts';

interface SavedTranscript extends Pick<ListedTranscript, 'path' | 'stamp' | 'bytes'> {
  /** It has shrunk today, so from now on only history holds all that it spent. */
  readonly hasLostPart: boolean;
  /** Its main file's stamp, if it was at rest: neither live nor with a reply today. */
  readonly restingStamp?: string;
}

interface SavedDay {
  readonly snapshot: DaySnapshot;
  /** The transcripts that it is true of. */
  readonly transcripts: readonly SavedTranscript[];
}

function hasShrunk({ path, bytes }: ListedTranscript, known: ReadonlyMap<string, SavedTranscript>): boolean {
  const saved = known.get(path);
  return saved !== undefined && (saved.hasLostPart || bytes < saved.bytes);
}

/** With more sessions to read than this, history's threads are quicker. */
const MOST_READ_APART = 50;

/** Undefined where only history can tell, as when a transcript has shrunk or cannot be read. */
async function caughtUp(
  from: DaySnapshot,
  known: ReadonlyMap<string, SavedTranscript>,
  transcripts: readonly ListedTranscript[],
  options: ResumeOptions,
): Promise<DaySnapshot | undefined> {
  const changed = transcripts.filter(({ path, stamp }) => known.get(path)?.stamp !== stamp);
  if (changed.length > MOST_READ_APART || changed.some((one) => hasShrunk(one, known))) return undefined;
  let snapshot = from;
  try {
    for (const { path } of changed) {
      const { report } = await reportForLine({ kind: 'file', path }, { ...options, mayBeEmpty: true });
      snapshot = withReport(snapshot, report);
    }
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  return changed.length > 0 ? { ...snapshot } : snapshot;
}

/** What was read from a checkpoint is not in the store, and its transcript may have lost it since. */
async function fromHistory(saved: SavedDay | undefined, options: ResumeOptions, now: number): Promise<DaySnapshot> {
  const stored = snapshotOf(await openHistory(options, process.env).update(), now);
  return stored.sessions.reduce(withSession, { ...stored, sessions: saved?.snapshot.sessions ?? [] });
}

export async function spentToday(options: ResumeOptions, liveIds: readonly string[], now: number): Promise<Today> {
  const homes = everyHome(options);
  const name = JSON.stringify([
    'today',
    homes.map(({ projects }) => projects),
    options.prices,
    managedPricesOf(options),
  ]);
  const loaded = loadSealed<SavedDay>(options.folder, name);
  const saved = loaded?.snapshot.day === midnightOf(now) ? loaded : undefined;
  const known = new Map(saved?.transcripts.map((transcript) => [transcript.path, transcript]));
  // A session at rest goes on only with a row in its main file, so its subagents' files need no look.
  const stillRests: Omission = (id, main) => known.get(main.path)?.restingStamp === main.stamp && !liveIds.includes(id);
  const transcripts = homes.flatMap(({ projects }) => listTranscripts(projects, stillRests).transcripts);
  const current = saved && (await caughtUp(saved.snapshot, known, transcripts, options));
  const snapshot = current ?? (await fromHistory(saved, options, now));
  if (snapshot !== saved?.snapshot) {
    const active = new Set([...liveIds, ...snapshot.sessions.map(({ id }) => id)]);
    for (const one of transcripts) {
      const { path, stamp, bytes } = one;
      const restingStamp = active.has(one.name) ? undefined : one.mainStamp;
      known.set(path, { path, stamp, bytes, hasLostPart: hasShrunk(one, known), restingStamp });
    }
    saveSealed(options.folder, name, JSON.stringify({ snapshot, transcripts: [...known.values()] } satisfies SavedDay));
  }
  return todayOf(snapshot);
}
