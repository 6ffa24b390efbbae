// How the client judges the paths in one simple command.
import { dirname } from 'node:path';
import type { SimpleCommand } from '../../shell/command.ts';
import { ruleAllowingPaths } from '../decide-file.ts';
import { namesBelow } from '../path-patterns.ts';
import { absolutePath, isInside, type PermissionPolicy, pathQuery, withTarget } from '../policy.ts';
import { isAmbiguous, isProtected } from '../protected-paths.ts';
import type { RuleQuery } from '../rule-index.ts';
import { type PermissionRuling, PROTECTED, undecided, wantsPerson, wantsRules } from '../ruling.ts';
import { type PathUse, pathUsesOf, runsPlainly } from './command-paths.ts';

/** Where the client takes a command to run. */
export interface Whereabouts {
  readonly folder: string;
  /** Where a `cd` leads that the client does not follow. Deny rules are tried from there too. */
  readonly target?: string;
  /** Because of that `cd`, it asks about paths that depend on the folder. */
  readonly isUncertain?: boolean;
}

const GLOB = /[*?[]/;

export const AFTER_CD = wantsPerson(
  'uses a path after a `cd` that the client does not follow',
  'Leave out the `cd`, or put it first with an absolute path, and join the commands only with `&&`.',
);
const WILDCARD = wantsPerson('changes a path with a wildcard', 'Name the files one by one.');
const WITH_OPTIONS = wantsPerson('copies or moves with options, which hide its paths', 'Leave out the options.');
const TO_DEVICE = wantsPerson('writes to a device', 'Leave that out, or redirect with `>&2`.');
const UNCHECKABLE = wantsPerson('has a path that the client cannot check', 'Write the path out plainly.');

const expandsHome = (path: string) => path.replace(/^\$HOME(?=\/|$)/, '~');

/** For a glob, the client looks at the folder that holds it. */
function resolved({ path }: PathUse, folder: string, policy: PermissionPolicy): string[] {
  const glob = path.search(GLOB);
  const fixed = glob === -1 ? path : dirname(`${path.slice(0, glob)}_`);
  return withTarget(absolutePath(expandsHome(fixed), folder, policy.folders), policy);
}

/** What deny rules are asked about. A write to a wildcard is refused before they are. */
export const pathQueriesOf = (command: SimpleCommand, where: Whereabouts, policy: PermissionPolicy): RuleQuery[] =>
  pathUsesOf(command)
    .filter(({ path, access }) => access === 'Read' || !GLOB.test(path))
    .flatMap((use) =>
      [where.folder, where.target ?? where.folder]
        .flatMap((folder) => resolved(use, folder, policy))
        .flatMap((path) => use.stoppedBy.map((access) => pathQuery(access, path, policy))),
    );

/** It would remove a working folder, the home or a folder of the system, or all that is in one. */
export function removesTooMuch(command: SimpleCommand, where: Whereabouts, policy: PermissionPolicy): boolean {
  if (!/^rm(dir)?$/.test(command.program)) return false;
  const isVital = (path: string) =>
    dirname(path) === '/' || [policy.folders.home, ...policy.workingFolders].some((folder) => namesBelow(path, folder));
  return pathUsesOf(command).some(({ path, isRedirection }) => {
    const folder = expandsHome(path).replace(/(^|\/)\*$/, '$1.');
    if (folder.includes('$')) return /^\$\{?\w+\}?\/\.?$/.test(folder);
    return !isRedirection && isVital(absolutePath(folder, where.folder, policy.folders));
  });
}

function objectionTo(
  use: PathUse,
  command: SimpleCommand,
  where: Whereabouts,
  policy: PermissionPolicy,
): PermissionRuling | undefined {
  const { access, isRedirection } = use;
  const path = expandsHome(use.path);
  const writes = access === 'Edit';
  const mindsFolder = writes || (!path.startsWith('/') && (isRedirection || policy.hasReadRuleIn('deny')));
  if (mindsFolder && where.isUncertain) return AFTER_CD;
  if (/[$`]/.test(path)) {
    const isComputed = command.words.some(({ value, expansions }) => value === use.path && expansions.length > 0);
    return isComputed ? undecided('has a path that is known only as it runs') : UNCHECKABLE;
  }
  if (writes && GLOB.test(path)) return WILDCARD;
  if (writes && /^\/dev\/(std|tty)/.test(path)) return TO_DEVICE;
  const paths = resolved(use, where.folder, policy);
  if (writes && paths.some((one) => isProtected(one) || isAmbiguous(one))) return PROTECTED;
  if (/^~[^/]|[^./]\/\.\.(\/|$)/.test(path) || (isRedirection && writes && path.startsWith('~'))) return UNCHECKABLE;

  const inside = paths.every((one) => isInside(one, policy));
  if (inside && !(writes && isRedirection && policy.mode !== 'acceptEdits')) return undefined;
  if (ruleAllowingPaths(access, paths, policy)) return undefined;
  const reason = inside
    ? 'writes to a file that no Edit rule allows'
    : `${writes ? 'writes' : 'reads'} outside the working folders`;
  return wantsRules(reason, ...paths.map((subject) => ({ tool: access, subject })));
}

/** What makes the client ask, whatever Bash rule the command has. */
export function objectionsToPaths(
  command: SimpleCommand,
  where: Whereabouts,
  policy: PermissionPolicy,
): PermissionRuling[] {
  const { program, args } = command;
  if (/^(cp|mv)$/.test(program) && runsPlainly(command) && args.some((arg) => arg.startsWith('-')))
    return [WITH_OPTIONS];
  return pathUsesOf(command).flatMap((use) => objectionTo(use, command, where, policy) ?? []);
}

export const leavesWorkingFolders = (command: SimpleCommand, where: Whereabouts, policy: PermissionPolicy): boolean =>
  pathUsesOf(command).some((use) => resolved(use, where.folder, policy).some((path) => !isInside(path, policy)));
