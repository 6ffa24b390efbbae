// How the client decides on a Bash call, once no deny rule for the whole tool has stopped it.
import { isPipe, type ShellCommand, type SimpleCommand } from '../shell/command.ts';
import { parseShell } from '../shell/parse.ts';
import {
  AFTER_CD,
  leavesWorkingFolders,
  objectionsToPaths,
  pathQueriesOf,
  removesTooMuch,
  type Whereabouts,
  whereaboutsOf,
} from './decide-paths.ts';
import { isQuotedText, type Obstacle, obstacleIn } from './obstacles.ts';
import { absolutePath, firstRule, type Policy } from './policy.ts';
import { runsWithoutRule, sedSubstitutes } from './read-only.ts';
import type { RuleQuery } from './rule-index.ts';
import type { Rule } from './rules.ts';
import {
  ACCEPTED_EDIT,
  allowed,
  BYPASSED,
  byRule,
  type PartRuling,
  PROTECTED,
  type Ruling,
  strictest,
  undecided,
  wantsPerson,
  wantsRules,
} from './ruling.ts';
import { isHarmlessAssignment, spellingsToAllow, spellingsToStop, withoutRedirections } from './spellings.ts';

export const LONGEST_COMMAND = 10_000;

const UNPARSED: Obstacle = { what: 'a syntax error', kind: 'syntax' };
const IN_BACKGROUND = wantsPerson(
  'runs in the background with `&`',
  'Leave out the `&`, and have the client run it in the background.',
);
const IN_PARENTHESES = wantsPerson('has commands in parentheses', 'Leave out the parentheses.');
const PIPE_IN_GROUP = wantsPerson(
  'has a pipe inside a loop or an `if`',
  'Put the command in a script, and allow that.',
);
const TWO_CDS = wantsPerson('changes folder more than once', 'Make one call for each folder.');
const GIT_AFTER_CD = wantsPerson('runs git in another folder', 'Run git without the `cd`.');
const REMOVES_TOO_MUCH = wantsPerson(
  'would remove a whole working or system folder',
  'No rule or mode lifts that. Approve it by hand.',
);

interface Part {
  readonly command: SimpleCommand;
  readonly where: Whereabouts;
}

/** A Bash call, taken apart as the client does it. */
interface Reading {
  readonly text: string;
  readonly parts: readonly Part[];
  readonly obstacle?: Obstacle;
  /** What makes it ask about the call as a whole, whatever its parts are. */
  readonly objection?: Ruling;
  /** The whole call, for the rules that span several commands. */
  readonly wholes: readonly string[];
}

const asQueries = (commands: readonly string[]): RuleQuery[] => commands.map((command) => ({ command }));

function objectionToWhole(
  { commands, groups }: ShellCommand,
  cds: readonly SimpleCommand[],
  moves: boolean,
): Ruling | undefined {
  if (groups.some(({ kind }) => kind === 'subshell')) return IN_PARENTHESES;
  if (commands.some(({ joint, parent }) => isPipe(joint) && parent && parent.kind !== 'substitution'))
    return PIPE_IN_GROUP;
  if (cds.length > 1) return TWO_CDS;
  if (moves && commands.some(({ program }) => program === 'git')) return GIT_AFTER_CD;
  return [...commands, ...groups].some(({ joint }) => joint === '&') ? IN_BACKGROUND : undefined;
}

function readCommand(subject: string, policy: Policy): Reading {
  const text = subject.trim();
  const shell = parseShell(text);
  if (!shell) return { text, parts: [], obstacle: UNPARSED, wholes: [text] };
  const { folders } = policy;
  const plainText = new Set(
    shell.commands.flatMap(({ words }) =>
      words.flatMap(({ expansions }) => expansions.filter(isQuotedText).flatMap(({ commands }) => commands)),
    ),
  );
  const commands = shell.commands.filter((command) => !plainText.has(command));
  const goesToStart = ({ args: [target = ''] }: SimpleCommand, at: number) =>
    at === 0 && target.startsWith('/') && absolutePath(target, '/', folders) === folders.start;
  const cds = commands.filter((command, at) => command.program === 'cd' && !goesToStart(command, at));
  const cd = cds.find(({ args }) => !/^\.\/?$/.test(args.join(' ')));
  const joined = commands.map(
    (command) => `${withoutRedirections(command)}${command.joint ? ` ${command.joint} ` : ''}`,
  );
  return {
    text,
    parts: commands.map((command) => ({ command, where: whereaboutsOf(command, cd, policy) })),
    obstacle: obstacleIn(text, shell),
    objection: objectionToWhole(shell, cds, cd !== undefined),
    wholes: commands.length > 1 && shell.groups.length === 0 ? [text, joined.join('')] : [text],
  };
}

const stopQueriesOf = ({ command }: Part) => asQueries(spellingsToStop(command));

const seesPaths = ({ obstacle }: Reading) => obstacle?.kind !== 'syntax';

/** A wildcard in a rule for the whole never allows across commands. */
const exactRuleFor = ({ wholes }: Reading, policy: Policy): Rule | undefined =>
  asQueries(wholes)
    .flatMap(policy.find)
    .find(({ list, content }) => list === 'allow' && !content?.includes('*'));

function isAcceptedEdit({ program, args, words, assignments }: SimpleCommand): boolean {
  if (assignments.length > 0 || words[0]?.value !== program) return false;
  return program === 'sed' ? sedSubstitutes(args, /^-[iEr]$/) : /^(mkdir|touch|rm|rmdir|cp)$/.test(program);
}

function decideProgram(command: SimpleCommand, { text }: Reading, policy: Policy): Ruling {
  const onlyAssigns = command.words.length === 0 && command.redirections.length === 0;
  const isPiped = isPipe(command.joint) || isPipe(command.previous?.joint);
  if (onlyAssigns) return isPiped ? undecided('sets a variable in a pipe') : allowed('only sets a variable');
  const spellings = spellingsToAllow(command);
  const rule = firstRule(policy, 'allow', asQueries(spellings));
  if (rule) return byRule(rule);
  if (policy.mode === 'acceptEdits' && isAcceptedEdit(command)) return ACCEPTED_EDIT;
  // The parser takes the keyword `time` away, which for the client ends being read-only.
  const isPlain = command.assignments.every(isHarmlessAssignment) && !text.includes(`time ${command.text}`);
  const isReadOnly = isPlain && runsWithoutRule(command);
  const need = { tool: 'Bash', subject: spellings.at(-1) ?? '' };
  if (isReadOnly === undefined) return undecided('has no rule, and may not be read-only in this form', need);
  return isReadOnly ? allowed('is read-only') : wantsRules('has no rule', need);
}

function decidePart(part: Part, reading: Reading, policy: Policy): Ruling {
  const { command, where } = part;
  const stops = stopQueriesOf(part);
  const paths = seesPaths(reading) ? pathQueriesOf(command, where, policy) : [];
  const stopping = firstRule(policy, 'deny', [...stops, ...paths]) ?? firstRule(policy, 'ask', stops);
  if (stopping) return byRule(stopping);
  if (removesTooMuch(command, where, policy)) return REMOVES_TOO_MUCH;
  if (policy.mode === 'bypassPermissions') return BYPASSED;
  const objections = seesPaths(reading) ? objectionsToPaths(command, where, policy) : [];
  const looksAtProtection = !reading.objection || reading.objection === IN_BACKGROUND;
  if (objections.includes(PROTECTED) && looksAtProtection) return PROTECTED;
  const forTool = firstRule(policy, 'allow', [{ tool: 'Bash' }]);
  if (forTool) return byRule(forTool);
  const own = decideProgram(command, reading, policy);
  const all = [...objections, own];
  const worst = strictest(all);
  return worst?.needs ? { ...worst, needs: all.flatMap(({ needs = [] }) => needs) } : (worst ?? own);
}

/** The client lets a rule for the whole text stand in for rules for its parts, unless a pipe joins them. */
function isLiftedByExactRule({ parts, obstacle, objection }: Reading, rulings: readonly Ruling[]): boolean {
  if (objection === IN_BACKGROUND || rulings.includes(REMOVES_TOO_MUCH)) return false;
  if (obstacle) return obstacle.kind !== 'untried';
  const isList = parts.length > 1 && !parts.some(({ command }) => isPipe(command.joint));
  return isList && !objection && !rulings.includes(AFTER_CD);
}

/** With these switches the client asks about more, in ways that were not all tried. */
const mayLeaveBlockedFolders = ({ parts, obstacle }: Reading, policy: Policy) =>
  (policy.switches.has('blockReadsOutsideWorkingDirectories') ||
    policy.switches.has('blockWritesOutsideWorkingDirectories')) &&
  (obstacle !== undefined ||
    parts.some(({ command, where }) => where.isUncertain || leavesWorkingFolders(command, where, policy)));

function decideWhole(reading: Reading, rulings: readonly Ruling[], policy: Policy): Ruling {
  const { text, obstacle, objection, wholes } = reading;
  const worst = strictest(rulings);
  if (worst?.decision === 'deny') return worst;
  const denying = firstRule(policy, 'deny', asQueries(obstacle ? wholes : wholes.slice(1)));
  if (denying) return byRule(denying);
  const asking = firstRule(policy, 'ask', [{ tool: 'Bash' }, ...asQueries(obstacle ? [text] : [])]);
  if (asking) return byRule(asking);
  if (mayLeaveBlockedFolders(reading, policy))
    return undecided('may reach outside the working folders, which the settings block');

  const exact = exactRuleFor(reading, policy);
  if (exact && isLiftedByExactRule(reading, rulings)) return byRule(exact);
  const unliftable = rulings.find(
    (ruling) => ruling.rule?.list === 'ask' || ruling === REMOVES_TOO_MUCH || ruling === PROTECTED,
  );
  if (unliftable) return unliftable;
  if (policy.mode === 'bypassPermissions') return BYPASSED;
  const forTool = firstRule(policy, 'allow', [{ tool: 'Bash' }]);
  if (forTool) return byRule(forTool);

  const whole = { tool: 'Bash', subject: text };
  if (obstacle && obstacle.kind !== 'untried' && objection !== IN_BACKGROUND)
    return wantsRules(`holds ${obstacle.what}, so only a rule for its exact text counts`, whole);
  if (objection) return objection;
  if (obstacle && (exact || worst?.decision !== 'ask'))
    return undecided(`holds ${obstacle.what}, which the client may not be able to check`);
  if (worst) return { ...worst, needs: worst.needs && rulings.flatMap(({ needs = [] }) => needs) };
  return rulings.find(({ rule }) => rule) ?? rulings[0] ?? allowed('runs nothing');
}

export function decideCommand(subject: string, policy: Policy): Ruling {
  if (subject.length > LONGEST_COMMAND) return undecided(`is longer than ${LONGEST_COMMAND} characters`);
  const reading = readCommand(subject, policy);
  const rulings = reading.parts.map((part) => decidePart(part, reading, policy));
  const parts = rulings.map((ruling, at): PartRuling => ({ ...ruling, input: reading.parts[at]?.command.text ?? '' }));
  return { ...decideWhole(reading, rulings, policy), parts };
}

/** What each list's rules are asked about, whatever the others answer. */
export function commandQueries(subject: string, policy: Policy): Record<Rule['list'], RuleQuery[]> {
  const { parts, wholes } = readCommand(subject.slice(0, LONGEST_COMMAND), policy);
  const ask = parts.flatMap(stopQueriesOf);
  const paths = parts.flatMap(({ command, where }) => pathQueriesOf(command, where, policy));
  const allow = asQueries(parts.flatMap(({ command }) => spellingsToAllow(command)));
  return { allow: [...allow, ...asQueries(wholes), ...paths], ask, deny: [...ask, ...asQueries(wholes), ...paths] };
}
