// Which files two sessions both edited.
import { maxBy, unique } from '../../basics/lists.ts';

export interface FileEdit {
  /** Absolute, so that two checkouts never share one. */
  readonly path: string;
  readonly at: number;
}

/** A session's edits, and the time in which it ran. */
export interface EditingSession {
  readonly from: number;
  readonly until: number;
  readonly edits: readonly FileEdit[];
}

/** The files that another live session edited too. */
export interface SharedFiles {
  readonly sessionId: string;
  readonly name?: string;
  readonly project: string;
  readonly paths: readonly string[];
  /** Of the latest edit of one of them. */
  readonly at: number;
}

/** What both edited while both ran. An edit from before the other began was there for it to read. */
export function sharedBetween(
  one: EditingSession,
  other: EditingSession,
): Pick<SharedFiles, 'paths' | 'at'> | undefined {
  const [from, until] = [Math.max(one.from, other.from), Math.min(one.until, other.until)];
  const meanwhile = ({ edits }: EditingSession) => edits.filter(({ at }) => at >= from && at <= until);
  const pathsOf = (editor: EditingSession) => new Set(meanwhile(editor).map(({ path }) => path));
  const [ours, theirs] = [pathsOf(one), pathsOf(other)];
  const edits = [one, other].flatMap(meanwhile).filter(({ path }) => ours.has(path) && theirs.has(path));
  const latest = maxBy(edits, ({ at }) => at);
  return latest && { paths: unique(edits.map(({ path }) => path)), at: latest.at };
}
