// Today's total for `line --all`, which tmux asks for every few seconds. History is brought up to date once a day. After
// that, only the sessions that have grown are read, each from its checkpoint.

import { InputError } from '../../basics/errors.ts';
import { type ResumeOptions, reportForLine } from '../checkpoint/resume.ts';
import { loadSealed, saveSealed } from '../checkpoint/sealed-files.ts';
import { everyHome } from '../sources/client-home.ts';
import { midnightOf } from './calendar.ts';
import { managedPricesOf, openHistory } from './open.ts';
import { type DaySnapshot, snapshotOf, type Today, todayOf, withReport, withSession } from './today.ts';
import { type ListedTranscript, listTranscripts } from './transcript-list.ts';

interface SavedDay {
  readonly snapshot: DaySnapshot;
  /** The transcripts that it is true of. */
  readonly transcripts: readonly (readonly [path: string, stamp: string, bytes: number])[];
}

/** With more sessions to read than this, history's threads are quicker. */
const MOST_READ_APART = 50;

/** Undefined where only history can tell, as when a transcript has shrunk or cannot be read. */
async function caughtUp(
  saved: SavedDay,
  transcripts: readonly ListedTranscript[],
  options: ResumeOptions,
): Promise<DaySnapshot | undefined> {
  const known = new Map(saved.transcripts.map((transcript) => [transcript[0], transcript]));
  const changed = transcripts.filter(({ path, stamp }) => known.get(path)?.[1] !== stamp);
  const hasShrunk = ({ path, bytes }: ListedTranscript) => bytes < (known.get(path)?.[2] ?? 0);
  if (changed.length > MOST_READ_APART || changed.some(hasShrunk)) return undefined;
  let { snapshot } = saved;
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

export async function spentToday(options: ResumeOptions, now: number): Promise<Today> {
  const homes = everyHome(options);
  const name = JSON.stringify([
    'today',
    homes.map(({ projects }) => projects),
    options.prices,
    managedPricesOf(options),
  ]);
  const transcripts = homes.flatMap(({ projects }) => listTranscripts(projects).transcripts);
  const loaded = loadSealed<SavedDay>(options.folder, name);
  const saved = loaded?.snapshot.day === midnightOf(now) ? loaded : undefined;
  const snapshot = (saved && (await caughtUp(saved, transcripts, options))) ?? (await fromHistory(saved, options, now));
  if (snapshot !== saved?.snapshot) {
    const day: SavedDay = { snapshot, transcripts: transcripts.map(({ path, stamp, bytes }) => [path, stamp, bytes]) };
    saveSealed(options.folder, name, JSON.stringify(day));
  }
  return todayOf(snapshot);
}
