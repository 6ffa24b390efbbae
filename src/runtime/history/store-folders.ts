// Which folder of the store belongs to a client home.
import { basename, dirname, join, relative } from 'node:path';
import { fingerprint } from '../../basics/plain.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { namesIn, realPath, statOf, textOf } from '../sources/files.ts';
import { ownFolder } from '../sources/own-files.ts';
import { folderName } from '../sources/projects.ts';
import { decodeEntry } from './format.ts';

/** So many of a folder's entries are opened, to find a project that lay in the user's folder. */
const ENTRIES_SAMPLED = 50;

const nameFor = (path: string) => `${folderName(path).replace(/^-+/, '')}-${fingerprint(path).toString(16)}`;

/** The client home's own name is not resolved, so the path stays the same if it is deleted or becomes a link. */
const pathOf = ({ config }: ClientHome) => join(realPath(dirname(config)), basename(config));

/** Undefined for a client home outside the user's folder. */
function pathFromUserFolder(home: ClientHome): string | undefined {
  const path = relative(realPath(home.home), pathOf(home));
  return path.startsWith('../') ? undefined : path;
}

/** A client home inside the user's folder is named from there, so that the two can move together. */
export function storeFolder(home: ClientHome, env: NodeJS.ProcessEnv): string {
  const inside = pathFromUserFolder(home);
  return join(ownFolder('DATA', home.home, env), 'history', nameFor(inside ? `~/${inside}` : pathOf(home)));
}

const ancestorsOf = (path: string): string[] => (dirname(path) === path ? [] : [path, ...ancestorsOf(dirname(path))]);

/** Whether a folder is named after `inside` in a user's folder that is gone. Its projects' paths say where that was. */
function isOfMovedHome(folder: string, inside: string, home: ClientHome): boolean {
  if (!basename(folder).includes(`${folderName(`/${inside}`)}-`)) return false;
  return namesIn(folder)
    .slice(0, ENTRIES_SAMPLED)
    .some((name) => {
      const stored = decodeEntry(textOf(join(folder, name)) ?? '');
      const paths = stored.state === 'sound' ? ancestorsOf(stored.entry.project).map((user) => join(user, inside)) : [];
      const then = paths.find((path) => nameFor(path) === basename(folder));
      return then !== undefined && (!statOf(then) || realPath(then) === realPath(home.config));
    });
}

/** Format 1 named every folder by the client home's whole path: as it is now, or as it was before a move. */
export function earlierStoreFolders(home: ClientHome, env: NodeJS.ProcessEnv): string[] {
  const inside = pathFromUserFolder(home);
  if (!inside) return [];
  const root = dirname(storeFolder(home, env));
  const [here, folders] = [join(root, nameFor(pathOf(home))), namesIn(root).map((name) => join(root, name))];
  const moved = folders.filter((folder) => folder !== here && isOfMovedHome(folder, inside, home));
  return folders.includes(here) ? [here, ...moved] : moved;
}
