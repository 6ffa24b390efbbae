// Reads a project's settings, trust and agent definitions from where the client would.

import { dirname, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../../basics/errors.ts';
import { unique } from '../../basics/lists.ts';
import { firstNamesIn } from '../../client/rules/rules.ts';
import { wildcardMatches } from '../../client/rules/wildcards.ts';
import { readDefinition } from '../../client/settings/definition.ts';
import { usesOtherEndpoint } from '../../client/settings/effective.ts';
import { readSettings, readTrustedFolders, type Variables } from '../../client/settings/settings.ts';
import {
  type Folders,
  LOCAL_SETTINGS,
  type SettingsFile,
  type SettingsPlace,
  type SkippedFile,
  type Workspace,
} from '../../client/settings/workspace.ts';
import { CLIENT_WORKTREES } from '../../client/worktree-paths.ts';
import { type ClientHome, tilde } from '../sources/client-home.ts';
import { namesIn, realPath, stampOf, statOf, textOf } from '../sources/files.ts';
import { isSamePath, repositoryOf } from '../sources/repository.ts';

const DEEPEST_FOLDER = 5;

/** Parses a file again only when it has changed: the screen asks every few seconds, and `.claude.json` is large. */
function cached<T>(parse: (source: string) => T): (path: string) => T | undefined {
  const known = new Map<string, { stamp: string; value: T | undefined }>();
  return (path) => {
    const stats = statOf(path);
    if (!stats?.isFile()) return undefined;
    if (known.get(path)?.stamp !== stampOf(stats)) {
      const source = textOf(path);
      known.set(path, { stamp: stampOf(stats), value: source === undefined ? undefined : parse(source) });
    }
    return known.get(path)?.value;
  };
}

const settingsAt = cached(readSettings);
const managedSettingsAt = cached((source) => readSettings(source, { managed: true }));
const definitionAt = cached(readDefinition);
const trustedFoldersAt = cached((source) => readTrustedFolders(attempt(() => JSON.parse(source))));

const filesUnder = (folder: string, depth = 0): string[] =>
  namesIn(folder)
    .sort()
    .flatMap((name) =>
      name.endsWith('.md')
        ? join(folder, name)
        : depth < DEEPEST_FOLDER
          ? filesUnder(join(folder, name), depth + 1)
          : [],
    );

/** Only the first managed source that exists counts. The server's settings come only from Anthropic's own API. */
function managedPaths({ config, managed }: ClientHome, readsRemote: boolean): string[] {
  const remote = join(config, 'remote-settings.json');
  if (readsRemote && (statOf(remote)?.size ?? 0) > '{}\n'.length) return [remote];
  const dropIns = namesIn(join(managed, 'managed-settings.d')).filter((name) => /^[^.].*\.json$/.test(name));
  return [
    ...dropIns
      .sort()
      .reverse()
      .map((name) => join(managed, 'managed-settings.d', name)),
    join(managed, 'managed-settings.json'),
  ];
}

export const foldersUpTo = (folder: string, top: string): string[] =>
  folder === top || folder === dirname(folder) ? [folder] : [folder, ...foldersUpTo(dirname(folder), top)];

function readFiles(places: readonly SettingsPlace[], shown: (path: string) => string) {
  const files: SettingsFile[] = [];
  const droppedFiles: SkippedFile[] = [];
  for (const place of places) {
    const read = place.scope === 'managed' ? managedSettingsAt(place.path) : settingsAt(place.path);
    if (read && 'fault' in read) droppedFiles.push({ path: shown(place.path), ...read });
    else if (read) files.push({ ...place, path: shown(place.path), ...read });
  }
  return { files, droppedFiles };
}

/** The repository's root has one too, unless it is the home or belongs to someone else. */
function localPlaces({ start, home }: Folders, root: string): SettingsPlace[] {
  const readsRoot = root !== home && statOf(root)?.uid === process.getuid?.();
  return unique(readsRoot ? [root, start] : [start]).map((folder) => {
    const path = join(folder, LOCAL_SETTINGS);
    return { scope: 'local', path, folder, isLinked: realPath(path) !== path };
  });
}

function anchoredNames(files: readonly SettingsFile[], { start, home, config }: Folders): Workspace['anchoredNames'] {
  const named = unique(files.flatMap(({ settings }) => firstNamesIn(settings)));
  const foundIn = (folder: string) => {
    const present = named.length > 0 ? namesIn(folder) : [];
    return named.filter((pattern) => present.some((name) => wildcardMatches(pattern, name)));
  };
  return { start: foundIn(start), home: foundIn(home), config: foundIn(config) };
}

const dependsOnTrust = ({ scope, settings }: SettingsFile) =>
  scope !== 'user' && (settings.rules.allow.length > 0 || Boolean(settings.additionalDirectories?.length));

/** The client still prefers the file that its first versions wrote. */
function trustFileOf({ config, trustFile }: ClientHome): string {
  const old = join(config, '.config.json');
  return statOf(old) ? old : trustFile;
}

export const isTrusted = (root: string, home: ClientHome): boolean =>
  (trustedFoldersAt(trustFileOf(home)) ?? []).some((key) => isSamePath(key, root));

function readAfresh(start: string, home: ClientHome, inherited: Variables | undefined): Workspace {
  const { checkout, root = start } = repositoryOf(start) ?? {};
  const folders = { start, home: realPath(home.home), config: realPath(home.config) };
  const shown = (path: string) =>
    path.startsWith(`${start}/`) && start !== home.home ? relative(start, path) : tilde(path, home);

  const user = join(home.config, 'settings.json');
  const project = join(start, '.claude/settings.json');
  const ownPlaces: SettingsPlace[] = [
    ...localPlaces(folders, root),
    ...(realPath(project) === realPath(user) ? [] : [{ scope: 'project', path: project } as const]),
    { scope: 'user', path: user },
  ];
  const own = readFiles(ownPlaces, shown);
  const readsRemote = !usesOtherEndpoint({ files: own.files, inherited });
  const managed = readFiles(
    managedPaths(home, readsRemote).map((path) => ({ scope: 'managed', path })),
    shown,
  );
  const files = [...managed.files, ...own.files];
  const droppedFiles = [...managed.droppedFiles, ...own.droppedFiles];

  // Outside git the client looks in every parent folder below the home.
  const parents = checkout
    ? foldersUpTo(start, checkout)
    : foldersUpTo(start, home.home).filter((base) => base !== home.home);
  const agentFolders = [
    ...[home.managed, ...parents].map((base) => join(base, '.claude/agents')),
    join(home.config, 'agents'),
  ];
  const agents = unique(agentFolders)
    .flatMap((base) => filesUnder(base))
    .map((path) => ({ path: shown(path), read: definitionAt(path) }));

  return {
    folders,
    root,
    // Trust decides nothing else that crewtop knows of, so the file with the sign-in data is opened only for this.
    trusted: !files.some(dependsOnTrust) || isTrusted(root, home),
    trustFile: tilde(trustFileOf(home), home),
    files,
    droppedFiles,
    definitions: agents.flatMap(({ path, read }) => (read && 'definition' in read ? { ...read.definition, path } : [])),
    skippedDefinitions: agents.flatMap(({ path, read }) => (read && 'fault' in read ? { path, ...read } : [])),
    anchoredNames: anchoredNames(files, folders),
    inherited,
  };
}

const latest = new Map<string, Workspace>();

/**
 * `folder` is where the client starts, and `inherited` its environment, where that is known.
 * An unchanged set-up gives the same object again, so what was worked out from it can be kept.
 */
export function readSetup(folder: string, home: ClientHome, inherited?: Variables): Workspace {
  const start = realPath(folder);
  const [before, now] = [latest.get(start), readAfresh(start, home, inherited)];
  if (before && isDeepStrictEqual(before, now)) return before;
  latest.set(start, now);
  return now;
}

/** The paths in which a change to the set-up would show. */
export const setupPaths = (folder: string, { root }: Workspace, home: ClientHome): string[] =>
  unique([
    join(folder, '.claude'),
    join(folder, '.claude/agents'),
    join(root, CLIENT_WORKTREES),
    join(home.config, 'settings.json'),
  ]);
