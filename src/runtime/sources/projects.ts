// The client's `projects/` folder: one subfolder for each working directory, and in it one transcript for each session.
import { basename, dirname, join } from 'node:path';
import { maxBy, unique } from '../../basics/lists.ts';
import { type ClientHome, everyHome, type Homes } from './client-home.ts';
import { namesIn, realPath, statOf } from './files.ts';
import { isSamePath, projectOf, worktreesOf } from './repository.ts';
import { cachedEndsOf, readTranscriptEnds, type TranscriptEnds } from './transcript-ends.ts';

export interface TranscriptFile {
  readonly id: string;
  readonly path: string;
  readonly size: number;
  readonly writtenAt: number;
}

const LONGEST_NAME = 200;
/** Below a session's `subagents` folder. */
export const DEEPEST_FOLDER = 4;
const NEWEST_CONSIDERED = 8;

/** How the client names a folder's subfolder. It cannot be undone, and different folders can share a name. */
export const folderName = (folder: string): string =>
  folder
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, LONGEST_NAME);

export const projectFolders = ({ projects }: ClientHome): string[] =>
  namesIn(projects).map((name) => join(projects, name));

const everyProjectFolder = (homes: Homes) => everyHome(homes).flatMap(projectFolders);

/** Whether a file of a project's folder is a session's transcript: not a subagent's, and not one that was set aside. */
export const isTranscriptName = (name: string): boolean =>
  name.endsWith('.jsonl') && !name.startsWith('agent-') && !name.includes('.orphaned-');

export function fileAt(path: string, id: string): TranscriptFile | undefined {
  const stats = statOf(path);
  return stats?.isFile() ? { id, path, size: stats.size, writtenAt: stats.mtimeMs } : undefined;
}

const transcriptAt = (folder: string, id: string) => fileAt(join(folder, `${id}.jsonl`), id) ?? [];

export const transcriptsIn = (folder: string, prefix = ''): TranscriptFile[] =>
  namesIn(folder)
    .filter((name) => name.startsWith(prefix) && isTranscriptName(name))
    .flatMap((name) => transcriptAt(folder, name.slice(0, -'.jsonl'.length)));

/** Those whose ids start with `prefix`. A session may have several. */
export const everyTranscript = (homes: Homes, prefix = ''): TranscriptFile[] =>
  everyProjectFolder(homes).flatMap((folder) => transcriptsIn(folder, prefix));

/** An id may come from a log, and must not lead out of a folder. */
export const isSafeInPath = (id: string): boolean => /^[\w-]+$/.test(id);

/** A transcript moves between subfolders, and may leave a shorter copy behind, so it is looked for in all of them. */
export function fullestTranscriptOf(homes: Homes, id: string): TranscriptFile | undefined {
  const copies = isSafeInPath(id) ? everyProjectFolder(homes).flatMap((folder) => transcriptAt(folder, id)) : [];
  return maxBy(copies, ({ size }) => size);
}

export const transcriptOf = (home: ClientHome, id: string): TranscriptFile | undefined =>
  fullestTranscriptOf({ home }, id);

/** In a folder of subagents' files, and in those of its workflows. */
const agentFilesIn = (folder: string, depth = 0): TranscriptFile[] =>
  namesIn(folder).flatMap((name) => {
    if (name.startsWith('agent-') && name.endsWith('.jsonl')) return transcriptAt(folder, basename(name, '.jsonl'));
    return name.includes('.') || depth === DEEPEST_FOLDER ? [] : agentFilesIn(join(folder, name), depth + 1);
  });

/** The files of a session's subagents, in the folder beside its transcript. */
export const subagentFilesOf = ({ id, path }: TranscriptFile): TranscriptFile[] =>
  agentFilesIn(join(dirname(path), id, 'subagents'));

/** Whether any thread of the session has a record that is later than `time`. */
export function hasRecordAfter(home: ClientHome, id: string, time: number): boolean {
  const main = transcriptOf(home, id);
  return main !== undefined && [main, ...subagentFilesOf(main)].some((file) => cachedEndsOf(file).updatedAt > time);
}

const newestFirst = (files: TranscriptFile[]) => files.sort((a, b) => b.writtenAt - a.writtenAt);

interface Scope {
  /** Passes over transcripts last written before this. */
  readonly since?: number;
  /** Also tries subfolders named otherwise, as a symbolic link or a custom name makes them. */
  readonly thorough?: boolean;
  readonly most?: number;
}

/** The latest transcripts recorded in a folder's repository, newest first. */
export function transcriptsOfProject(
  homes: Homes,
  folder: string,
  { since = 0, thorough, most = NEWEST_CONSIDERED }: Scope,
): (TranscriptFile & TranscriptEnds)[] {
  const project = projectOf(folder);
  const names = unique([project, realPath(folder), folder, ...worktreesOf(folder)].map(folderName));
  const confirmed = (files: TranscriptFile[]) => {
    const found: (TranscriptFile & TranscriptEnds)[] = [];
    for (const file of files) {
      if (found.length === most || file.writtenAt < since) break;
      const seen = readTranscriptEnds(file.path, file.size);
      if (seen.cwd && isSamePath(projectOf(seen.cwd), project))
        found.push({ ...file, ...seen, updatedAt: seen.updatedAt || file.writtenAt });
    }
    return found.sort((a, b) => b.updatedAt - a.updatedAt);
  };
  const folders = everyProjectFolder(homes);
  const likely = folders.filter((path) => names.some((name) => basename(path).startsWith(name)));
  const found = confirmed(newestFirst(likely.flatMap((path) => transcriptsIn(path))));
  if (found.length > 0 || !thorough) return found;
  return confirmed(newestFirst(folders.flatMap((path) => newestFirst(transcriptsIn(path)).slice(0, 1))));
}
