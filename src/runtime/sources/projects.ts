// The client's `projects/` folder: one subfolder for each working directory, and in it one transcript for each session.
import { join } from 'node:path';
import { maxBy, unique } from '../../basics/lists.ts';
import type { ClientHome } from './client-home.ts';
import { namesIn, realPath, statOf } from './files.ts';
import { projectOf } from './repository.ts';
import { readTranscriptEnds, type TranscriptEnds } from './transcript-ends.ts';

export interface TranscriptFile {
  readonly id: string;
  readonly path: string;
  readonly size: number;
  readonly writtenAt: number;
}

const LONGEST_NAME = 200;
const NEWEST_CONSIDERED = 8;

/** How the client names a folder's subfolder. It cannot be undone, and different folders can share a name. */
export const folderName = (folder: string): string => folder.replace(/[^a-zA-Z0-9]/g, '-').slice(0, LONGEST_NAME);

export const projectFolders = ({ projects }: ClientHome): string[] =>
  namesIn(projects).map((name) => join(projects, name));

function transcriptAt(folder: string, id: string): TranscriptFile | [] {
  const path = join(folder, `${id}.jsonl`);
  const stats = statOf(path);
  return stats?.isFile() ? { id, path, size: stats.size, writtenAt: stats.mtimeMs } : [];
}

export const transcriptsIn = (folder: string, prefix = ''): TranscriptFile[] =>
  namesIn(folder)
    .filter((name) => name.endsWith('.jsonl') && name.startsWith(prefix) && !name.startsWith('agent-'))
    .flatMap((name) => transcriptAt(folder, name.slice(0, -'.jsonl'.length)));

/** A session's transcript moves between subfolders, so it is looked for in all of them. */
export function transcriptOf(home: ClientHome, id: string): TranscriptFile | undefined {
  // The id may come from a log, and must not lead out of the folder.
  if (!/^[\w-]+$/.test(id)) return undefined;
  return maxBy(
    projectFolders(home).flatMap((folder) => transcriptAt(folder, id)),
    ({ size }) => size,
  );
}

const newestFirst = (files: TranscriptFile[]) => files.sort((a, b) => b.writtenAt - a.writtenAt);

interface Search {
  /** Passes over transcripts last written before this. */
  readonly since?: number;
  /** Also tries subfolders named otherwise, as a symbolic link or a custom name makes them. */
  readonly thorough?: boolean;
}

/** The latest transcripts recorded in a folder's repository, newest first. */
export function transcriptsOfProject(
  home: ClientHome,
  folder: string,
  { since = 0, thorough }: Search,
): (TranscriptFile & TranscriptEnds)[] {
  const project = projectOf(folder);
  const names = unique([project, realPath(folder), folder]).map((path) => join(home.projects, folderName(path)));
  const confirmed = (files: TranscriptFile[]) => {
    const found: (TranscriptFile & TranscriptEnds)[] = [];
    for (const file of files) {
      if (found.length === NEWEST_CONSIDERED || file.writtenAt < since) break;
      const seen = readTranscriptEnds(file.path, file.size);
      if (seen.cwd && projectOf(seen.cwd) === project)
        found.push({ ...file, ...seen, updatedAt: seen.updatedAt || file.writtenAt });
    }
    return found.sort((a, b) => b.updatedAt - a.updatedAt);
  };
  const folders = projectFolders(home);
  const likely = folders.filter((path) => names.some((name) => path.startsWith(name)));
  const found = confirmed(newestFirst(likely.flatMap((path) => transcriptsIn(path))));
  if (found.length > 0 || !thorough) return found;
  return confirmed(newestFirst(folders.flatMap((path) => newestFirst(transcriptsIn(path)).slice(0, 1))));
}
