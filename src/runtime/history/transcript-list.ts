// Lists the client's transcripts, with enough about their files to tell which have changed. It opens almost none.
import { readdirSync } from 'node:fs';
import { causeOf } from '../../basics/errors.ts';
import { groupBy, maxBy, sum } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { statOf } from '../sources/files.ts';
import { DEEPEST_FOLDER, isTranscriptName } from '../sources/projects.ts';
import { readTranscriptEnds } from '../sources/transcript-ends.ts';

export interface ListedFile {
  readonly path: string;
  readonly size: number;
}

export interface ListedTranscript {
  /** The file's name without `.jsonl`: the session's id, unless someone has copied the file. */
  readonly name: string;
  readonly path: string;
  /** Only its subagents' files are there: the client wrote no other, or has deleted it. */
  readonly lacksMain: boolean;
  /** The project folders that hold its subagents' files: more than one, after the session has moved. */
  readonly folders: readonly string[];
  /** Its subagents' files that lie beside it, as 2.0 clients put them. */
  readonly flatFiles: readonly string[];
  /** Those of its files that hold records. */
  readonly files: readonly ListedFile[];
  readonly bytes: number;
  /** Changes whenever one of its files changes, appears or goes. */
  readonly stamp: string;
  /** The same for its main file alone. */
  readonly mainStamp?: string;
}

export interface TranscriptList {
  readonly transcripts: readonly ListedTranscript[];
  /** Folders that may hold more. */
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
}

/** Whether to leave a session out, before its subagents' files are looked at, which is most of the work. */
export type Omission = (name: string, main: { readonly path: string; readonly stamp: string }) => boolean;

type List = (folder: string) => string[];

const SUFFIX = '.jsonl';
const AGENT_FILE = /\/agent-[^/]+\.jsonl$/;

/** Whose each flat agent file is. That never changes, and takes a read to find out. */
const owners = new Map<string, string>();

function ownerOf(path: string): string | undefined {
  const owner = owners.get(path) ?? readTranscriptEnds(path).sessionId;
  if (owner) owners.set(path, owner);
  return owner;
}

const filesUnder = (folder: string, list: List, depth = 0): string[] =>
  list(folder).flatMap((name) => {
    if (name.includes('.')) return `${folder}/${name}`;
    return depth < DEEPEST_FOLDER ? filesUnder(`${folder}/${name}`, list, depth + 1) : [];
  });

/** The stamp has `ctime`, so that it also changes when an unreadable file is made readable. */
function fileAt(path: string) {
  const stats = statOf(path);
  return stats?.isFile() ? { path, size: stats.size, stamp: `${stats.ino}:${stats.size}:${stats.ctimeMs}` } : [];
}

export function listTranscripts(projects: string, isLeftOut?: Omission): TranscriptList {
  const unreadable: TranscriptList['unreadable'][number][] = [];
  const list: List = (path) => {
    try {
      // `line --all` learns through `statOf` which folders its figure rests on.
      statOf(path);
      return readdirSync(path);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ENOENT' && code !== 'ENOTDIR') unreadable.push({ path, cause: causeOf(error) });
      return [];
    }
  };

  const items = list(projects).flatMap((project) => {
    const folder = `${projects}/${project}`;
    return list(folder).map((name) => ({ folder, name, path: `${folder}/${name}` }));
  });
  const kinds = groupBy(items, ({ name }) =>
    isTranscriptName(name) ? 'transcript' : name.startsWith('agent-') && name.endsWith(SUFFIX) ? 'flat file' : 'folder',
  );
  const sessionFolders = groupBy(kinds.get('folder') ?? [], ({ name }) => name);
  const flatFiles = groupBy(kinds.get('flat file') ?? [], ({ path }) => ownerOf(path));
  const copies = groupBy(kinds.get('transcript') ?? [], ({ name }) => name.slice(0, -SUFFIX.length));

  const transcripts: ListedTranscript[] = [];
  for (const name of new Set([...copies.keys(), ...sessionFolders.keys()])) {
    // A transcript that has moved may have left a shorter copy behind.
    const main = maxBy(copies.get(name)?.flatMap(({ path }) => fileAt(path)) ?? [], ({ size }) => size);
    if (main && isLeftOut?.(name, main)) continue;
    const folders = sessionFolders.get(name) ?? [];
    const flat = flatFiles.get(name)?.filter(({ folder }) => main?.path.startsWith(`${folder}/`)) ?? [];
    const agentFiles = [
      ...folders.flatMap(({ path }) => filesUnder(`${path}/subagents`, list)),
      ...flat.map(({ path }) => path),
    ].flatMap(fileAt);
    if (!main && !agentFiles.some(({ path }) => AGENT_FILE.test(path))) continue;
    const files = main ? [main, ...agentFiles] : agentFiles;
    const bytes = sum(files, ({ size }) => size);
    transcripts.push({
      name,
      path: main?.path ?? `${folders[0]?.path}${SUFFIX}`,
      lacksMain: !main,
      folders: folders.map(({ folder }) => folder),
      flatFiles: flat.map((file) => file.name),
      files: files.filter(({ path }) => path.endsWith(SUFFIX)),
      bytes,
      stamp: `${bytes}:${sum(files, ({ stamp }) => fingerprint(stamp))}`,
      mainStamp: main?.stamp,
    });
  }
  return { transcripts, unreadable };
}
