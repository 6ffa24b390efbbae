// Reads what the matcher goes by in a folder: its set-up, what git tracks, and its links and skills.
import { readlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { listRules, type RuleListing } from '../../analysis/permissions/listing.ts';
import { type Privacy, textFilter } from '../../analysis/report/redact.ts';
import { attempt } from '../../basics/errors.ts';
import {
  type Disk,
  type PermissionMode,
  type PermissionPolicy,
  permissionPolicyOf,
} from '../../client/rules/policy.ts';
import { skillSetsToolsOrHooks } from '../../client/settings/definition.ts';
import type { Variables } from '../../client/settings/settings.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { type ClientHome, everyHome, type Homes } from '../sources/client-home.ts';
import { realPath, statOf, textOf } from '../sources/files.ts';
import { transcriptOf } from '../sources/projects.ts';
import { cachedEndsOf } from '../sources/transcript-ends.ts';
import { foldersTrackingLocalSettings } from './git.ts';
import { readPastCalls } from './past-calls.ts';
import { foldersUpTo, isTrusted, readSetup } from './setup.ts';

/** The system's own limit, which ends a circle of links. */
const MOST_LINKS = 40;

const linkAt = (path: string) => attempt(() => readlinkSync(path));

/** A file that is yet to be written lies wherever its nearest folder, or a link to it, leads. */
function targetOf(path: string, links = 0): string {
  const missing: string[] = [];
  let existing = path;
  for (; !statOf(existing) && existing !== '/'; existing = dirname(existing)) {
    const link = links < MOST_LINKS && linkAt(existing);
    if (link) return targetOf(resolve(realPath(dirname(existing)), link, ...missing), links + 1);
    missing.unshift(basename(existing));
  }
  return join(realPath(existing), ...missing);
}

function diskOf(start: string, root: string, { config }: ClientHome): Disk {
  const bases = [config, ...foldersUpTo(start, root).map((folder) => join(folder, '.claude'))];
  const filesOf = (name: string) =>
    bases.flatMap((base) => [join(base, 'skills', name, 'SKILL.md'), join(base, 'commands', `${name}.md`)]);
  return {
    realPath: (path) => targetOf(path),
    isLink: (path) => linkAt(path) !== undefined,
    skillAsks(name) {
      const source = /^[\w-][\w.-]*$/.test(name) ? filesOf(name).map(textOf).find(Boolean) : undefined;
      return source === undefined ? undefined : skillSetsToolsOrHooks(source);
    },
  };
}

export async function readPolicy(
  folder: string,
  home: ClientHome,
  { mode, inherited }: { mode?: PermissionMode; inherited?: Variables } = {},
): Promise<{ workspace: Workspace; policy: PermissionPolicy }> {
  const setup = readSetup(folder, home, inherited);
  // A fix may give the local file its first allow rule, so its trust counts even while it has none.
  const mayAwaitTrust = setup.files.some(({ scope }) => scope === 'local') && !isTrusted(setup.root, home);
  const workspace = mayAwaitTrust
    ? { ...setup, trusted: false, trackingFolders: await foldersTrackingLocalSettings(folder) }
    : setup;
  return {
    workspace,
    policy: permissionPolicyOf(workspace, { mode, disk: diskOf(realPath(folder), setup.root, home) }),
  };
}

/** The rules of the folder where a session began. Undefined if its transcript or that folder is not on this machine. */
export async function readRulesOfSession(id: string, options: Homes & Privacy): Promise<RuleListing | undefined> {
  for (const home of everyHome(options)) {
    const transcript = transcriptOf(home, id);
    const folder = transcript && cachedEndsOf(transcript).cwd;
    if (!folder || !statOf(folder)) continue;
    const { workspace, policy } = await readPolicy(folder, home);
    return listRules(workspace, policy, await readPastCalls({ home }, folder), textFilter(options.redact));
  }
  return undefined;
}
