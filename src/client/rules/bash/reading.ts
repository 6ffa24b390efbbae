// Takes a Bash call apart as the client's permission check does.
import type { Folders } from '../../settings/workspace.ts';
import { isPipe, type ShellCommand, type SimpleCommand } from '../../shell/command.ts';
import { parseShell } from '../../shell/parse.ts';
import { absolutePath, type PermissionPolicy } from '../policy.ts';
import type { RuleQuery } from '../rule-index.ts';
import type { Rule } from '../rules.ts';
import { type PermissionRuling, wantsPerson } from '../ruling.ts';
import { pathUsesOf } from './command-paths.ts';
import { pathQueriesOf, type Whereabouts } from './decide-paths.ts';
import { isQuotedText, type Obstacle, obstacleIn } from './obstacles.ts';
import { runsWithoutRule } from './read-only.ts';
import { spellingsToAllow, spellingsToStop, withoutRedirections } from './spellings.ts';

export const LONGEST_JUDGED_COMMAND = 10_000;

const UNPARSED: Obstacle = { what: 'a syntax error', kind: 'syntax' };
export const IN_BACKGROUND = wantsPerson(
  'runs in the background with `&`',
  'Leave out the `&`, and have the client run it in the background.',
);
const IN_PARENTHESES = wantsPerson('has commands in parentheses', 'Leave out the parentheses.');
const PIPE_IN_GROUP = wantsPerson(
  'has a pipe inside a loop, an `if` or a nested command',
  'Put the command in a script, and allow that.',
);
const TWO_CDS = wantsPerson('changes folder more than once', 'Make one call for each folder.');
const GIT_AFTER_CD = wantsPerson('runs git in another folder', 'Run git without the `cd`.');

export interface BashPart {
  readonly command: SimpleCommand;
  readonly where: Whereabouts;
}

export interface BashReading {
  readonly text: string;
  /** The call began with `cdToStart` and `&&`, which the client cuts off before it looks. `text` is the rest. */
  readonly droppedCd: boolean;
  readonly parts: readonly BashPart[];
  readonly obstacle?: Obstacle;
  /** What makes it ask about the call as a whole, whatever its parts are. */
  readonly objection?: PermissionRuling;
  /** The whole call, for the rules that span several commands. */
  readonly wholes: readonly string[];
}

export const commandsAsQueries = (commands: readonly string[]): RuleQuery[] => commands.map((command) => ({ command }));

/** The client passes over a `cd` that is spelt just so. */
export const cdToStart = ({ folders }: PermissionPolicy): string => `cd ${folders.start}`;

const staysHere = ({ args }: SimpleCommand) => /^\.\/?$/.test(args.join(' '));

const onlyReads = (command: SimpleCommand) =>
  runsWithoutRule(command) && !pathUsesOf(command).some(({ isRedirection }) => isRedirection);

/** The client follows only a `cd` that comes first, to an absolute path or to `.`, in a chain of `&&`. */
function whereaboutsAfter(cd: SimpleCommand, commands: readonly SimpleCommand[], folders: Folders): Whereabouts {
  const [written = ''] = cd.args;
  const target = absolutePath(written, folders.start, folders);
  const isPlain = cd === commands[0] && (written.startsWith('/') || staysHere(cd));
  const isFollowed =
    isPlain &&
    commands.every(({ joint = '&&', parent }) => joint === '&&' && (!parent || parent.kind === 'substitution'));
  if (isFollowed) return { folder: target };
  return { folder: folders.start, target, isUncertain: !(isPlain && commands.every(onlyReads)) };
}

function objectionToWhole(
  { commands, groups }: ShellCommand,
  cds: readonly SimpleCommand[],
  leavesStart: boolean,
): PermissionRuling | undefined {
  if (groups.some(({ kind }) => kind === 'subshell')) return IN_PARENTHESES;
  if (commands.some(({ joint, parent }) => isPipe(joint) && parent)) return PIPE_IN_GROUP;
  if (cds.length > 1) return TWO_CDS;
  if (leavesStart && commands.some(({ program }) => program === 'git')) return GIT_AFTER_CD;
  return [...commands, ...groups].some(({ joint }) => joint === '&') ? IN_BACKGROUND : undefined;
}

export function readBashCall(subject: string, policy: PermissionPolicy): BashReading {
  const opening = `${cdToStart(policy)} && `;
  const droppedCd = subject.trim().startsWith(opening);
  const text = subject
    .trim()
    .slice(droppedCd ? opening.length : 0)
    .trim();
  const shell = parseShell(text);
  if (!shell) return { text, droppedCd, parts: [], obstacle: UNPARSED, wholes: [text] };
  const { folders } = policy;
  const plainText = new Set(
    shell.commands.flatMap(({ words }) =>
      words.flatMap(({ expansions }) => expansions.filter(isQuotedText).flatMap(({ commands }) => commands)),
    ),
  );
  const commands = shell.commands.filter((command) => !plainText.has(command));
  const goesToStart = ({ args: [target = ''], redirections }: SimpleCommand) =>
    target.startsWith('/') && redirections.length === 0 && absolutePath(target, '/', folders) === folders.start;
  const cds = commands.filter(({ program, text }) => /^(cd|pushd|popd)$/.test(program) && text !== cdToStart(policy));
  const move = cds.find((cd) => !goesToStart(cd));
  const atStart = { folder: folders.start };
  const where = move ? whereaboutsAfter(move, commands, folders) : atStart;
  const joined = commands.map(
    (command) => `${withoutRedirections(command)}${command.joint ? ` ${command.joint} ` : ''}`,
  );
  return {
    text,
    droppedCd,
    parts: commands.map((command) => ({ command, where: command === move ? atStart : where })),
    obstacle: obstacleIn(text, shell),
    objection: objectionToWhole(shell, cds, move !== undefined && !staysHere(move)),
    wholes: commands.length > 1 && shell.groups.length === 0 ? [text, joined.join('')] : [text],
  };
}

export const stopQueriesOf = ({ command }: BashPart) => commandsAsQueries(spellingsToStop(command));

/** What each list's rules are asked about, whatever the others answer. */
export function commandQueries(subject: string, policy: PermissionPolicy): Record<Rule['list'], RuleQuery[]> {
  const { parts, wholes } = readBashCall(subject.slice(0, LONGEST_JUDGED_COMMAND), policy);
  const ask = parts.flatMap(stopQueriesOf);
  const paths = parts.flatMap(({ command, where }) => pathQueriesOf(command, where, policy));
  const allow = commandsAsQueries(parts.flatMap(({ command }) => spellingsToAllow(command)));
  return {
    allow: [...allow, ...commandsAsQueries(wholes), ...paths],
    ask,
    deny: [...ask, ...commandsAsQueries(wholes), ...paths],
  };
}
