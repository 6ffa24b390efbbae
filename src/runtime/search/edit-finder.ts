// Finds the sessions that edited a file, in any thread.

import { basename, dirname, normalize, relative } from 'node:path';
import { label } from '../../basics/excerpt.ts';
import { worktreeAround } from '../../client/worktree-paths.ts';
import { EditReader } from '../sources/edit-reader.ts';
import { realPath, statOf } from '../sources/files.ts';
import { subagentFilesOf, type TranscriptFile } from '../sources/projects.ts';
import { isSamePath, repositoryOf } from '../sources/repository.ts';
import { readTranscriptEnds } from '../sources/transcript-ends.ts';
import { hasFlatLayout } from '../sources/transcript-files.ts';
import { LineScan } from './line-scan.ts';
import { bytePatternOf, textPatternOf } from './patterns.ts';
import { type Finder, readInSteps } from './search.ts';

/** From the root of the session's checkout or worktree, which may be gone. Outside git, from where the session began. */
function inRepository(path: string, startCwd: string): string {
  const repository = statOf(startCwd) && repositoryOf(startCwd);
  const holder = repositoryOf(dirname(path));
  const checkout = repository && holder?.root === repository.root ? holder.checkout : startCwd;
  const inner = relative(checkout, path);
  return inner.slice(worktreeAround(`/${inner}`)?.length);
}

/** Rules out most sessions by their bytes. Subagents' files in the flat layout cannot be told by name. */
function* mayName(file: TranscriptFile, name: RegExp): Generator<void, boolean> {
  for (const { path } of [file, ...subagentFilesOf(file)]) {
    const scan = new LineScan(path, name, () => true);
    yield* readInSteps(scan);
    if (scan.found) return true;
  }
  return hasFlatLayout(readTranscriptEnds(file.path).version);
}

function editFinder(name: string, isWanted: (absolute: string, inner: string) => boolean): Finder {
  const [inBytes, inPath] = [bytePatternOf(name), textPatternOf(name)];
  return function* (file) {
    if (!(yield* mayName(file, inBytes))) return undefined;
    const reader = new EditReader(file.path);
    yield* readInSteps(reader);
    for (const path of new Set(reader.edits.map((edit) => edit.path.normalize('NFC')))) {
      const inner = inPath.test(path) && inRepository(path, reader.startCwd ?? '/');
      if (inner && isWanted(path, inner))
        return { kind: 'file', excerpt: label(inner.startsWith('../') ? path : inner) };
    }
    return undefined;
  };
}

/** `path` is absolute, or relative to a session's repository. One that opens with `./` or `../` may also start here. */
export function fileFinder(path: string): Finder {
  const absolute = /^\.{0,2}\//.test(path) ? realPath(path) : undefined;
  return editFinder(
    basename(path),
    (edited, inner) =>
      isSamePath(inner, normalize(path)) || (absolute !== undefined && isSamePath(absolute, realPath(edited))),
  );
}

/** For what is still being typed: any part of a path. */
export function pathPartFinder(part: string): Finder {
  const pattern = textPatternOf(part);
  return editFinder(basename(part), (edited, inner) => pattern.test(part.startsWith('/') ? edited : inner));
}
