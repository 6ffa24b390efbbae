// How the client decides on a Bash call, once no deny rule for the whole tool has stopped it.
import { isPipe, type SimpleCommand } from '../../shell/command.ts';
import { firstRule, type PermissionPolicy } from '../policy.ts';
import type { Rule } from '../rules.ts';
import {
  ACCEPTED_EDIT,
  allowed,
  BYPASSED,
  byRule,
  type PartRuling,
  type PermissionRuling,
  PROTECTED,
  strictest,
  undecided,
  wantsPerson,
  wantsRules,
} from '../ruling.ts';
import { hidesPathsInXargs } from './command-paths.ts';
import { AFTER_CD, leavesWorkingFolders, objectionsToPaths, pathQueriesOf, removesTooMuch } from './decide-paths.ts';
import { runsWithoutRule } from './read-only.ts';
import {
  type BashPart,
  type BashReading,
  cdToStart,
  commandsAsQueries,
  IN_BACKGROUND,
  LONGEST_JUDGED_COMMAND,
  readBashCall,
  stopQueriesOf,
} from './reading.ts';
import { sedSubstitutes } from './sed.ts';
import { isHarmlessAssignment, spellingsToAllow } from './spellings.ts';

const REMOVES_TOO_MUCH = wantsPerson(
  'would remove a whole working or system folder',
  'No rule or mode lifts that. Approve it by hand.',
);

const STAYS = allowed('stays in the folder where the session began');

const seesPaths = ({ obstacle }: BashReading) => obstacle?.kind !== 'syntax';

/** A wildcard in a rule for the whole never allows across commands. */
const exactRuleFor = ({ wholes }: BashReading, policy: PermissionPolicy): Rule | undefined =>
  commandsAsQueries(wholes)
    .flatMap(policy.find)
    .find(({ list, content }) => list === 'allow' && !content?.includes('*'));

function isAcceptedEdit({ program, args, words, assignments }: SimpleCommand): boolean {
  if (assignments.length > 0 || words[0]?.value !== program) return false;
  if (program === 'touch') return !args.some((arg) => arg.startsWith('-'));
  return program === 'sed' ? sedSubstitutes(args) : /^(mkdir|rm|rmdir|cp)$/.test(program);
}

function decideProgram(command: SimpleCommand, { text }: BashReading, policy: PermissionPolicy): PermissionRuling {
  const onlyAssigns = command.words.length === 0 && command.redirections.length === 0;
  const isPiped = isPipe(command.joint) || isPipe(command.previous?.joint);
  if (onlyAssigns) return isPiped ? undecided('sets a variable in a pipe') : allowed('only sets a variable');
  const hidesPaths = hidesPathsInXargs(command, policy.hasReadRuleIn('deny') || policy.hasReadRuleIn('ask'));
  const spellings = spellingsToAllow(command, !hidesPaths);
  const rule = firstRule(policy, 'allow', commandsAsQueries(spellings));
  if (rule) return byRule(rule);
  if (policy.mode === 'acceptEdits' && isAcceptedEdit(command)) return ACCEPTED_EDIT;
  // The parser takes the keyword `time` away, which for the client ends being read-only.
  const isPlain = command.assignments.every(isHarmlessAssignment) && !text.includes(`time ${command.text}`);
  const isReadOnly = isPlain && !hidesPaths && runsWithoutRule(command);
  const need = { tool: 'Bash', subject: spellings.at(-1) ?? '' };
  if (isReadOnly === undefined) return undecided('has no rule, and may not be read-only in this form', need);
  if (isReadOnly) return allowed('is read-only');
  return wantsRules(hidesPaths ? 'gets its paths from xargs, and so needs a rule of its own' : 'has no rule', need);
}

function decidePart(part: BashPart, reading: BashReading, policy: PermissionPolicy): PermissionRuling {
  const { command, where } = part;
  if (command.text === cdToStart(policy) && seesPaths(reading)) return STAYS;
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

const hasPipe = ({ parts }: BashReading) => parts.some(({ command }) => isPipe(command.joint));

/** The client lets a rule for the whole text stand in for rules for its parts, unless it sees a pipe between them. */
function isLiftedByExactRule(reading: BashReading, rulings: readonly PermissionRuling[]): boolean {
  const { parts, obstacle, objection } = reading;
  if (objection === IN_BACKGROUND || rulings.includes(REMOVES_TOO_MUCH)) return false;
  if (obstacle?.kind === 'meaning') return !hasPipe(reading) || !strictest(rulings);
  if (obstacle) return obstacle.kind === 'syntax';
  return parts.length > 1 && !hasPipe(reading) && !objection && !rulings.includes(AFTER_CD);
}

/** With these switches the client asks about more, in ways that were not all tried. */
const mayLeaveBlockedFolders = ({ parts, obstacle }: BashReading, policy: PermissionPolicy) =>
  (policy.switches.has('blockReadsOutsideWorkingDirectories') ||
    policy.switches.has('blockWritesOutsideWorkingDirectories')) &&
  (obstacle !== undefined ||
    parts.some(({ command, where }) => where.isUncertain || leavesWorkingFolders(command, where, policy)));

function decideWhole(
  reading: BashReading,
  rulings: readonly PermissionRuling[],
  policy: PermissionPolicy,
): PermissionRuling {
  const { text, obstacle, objection, wholes } = reading;
  const worst = strictest(rulings);
  if (worst?.decision === 'deny') return worst;
  const denying = firstRule(policy, 'deny', commandsAsQueries(obstacle ? wholes : wholes.slice(1)));
  if (denying) return byRule(denying);
  const asking = firstRule(policy, 'ask', [{ tool: 'Bash' }, ...commandsAsQueries(obstacle ? [text] : [])]);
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

  const needs = rulings.flatMap((ruling) => ruling.needs ?? []);
  if (obstacle && obstacle.kind !== 'untried' && !exact && objection !== IN_BACKGROUND) {
    const forParts = obstacle.kind === 'meaning' && hasPipe(reading) ? needs : [];
    const reason = `holds ${obstacle.what}, so it needs a rule for its exact text`;
    return wantsRules(reason, { tool: 'Bash', subject: text }, ...forParts);
  }
  if (objection) return objection;
  if (obstacle?.kind === 'untried' && (exact || worst?.decision !== 'ask'))
    return undecided(`holds ${obstacle.what}, which the client may not be able to check`);
  if (worst) return { ...worst, needs: worst.needs && needs };
  return rulings.find(({ rule }) => rule) ?? rulings[0] ?? allowed('runs nothing');
}

export function decideCommand(subject: string, policy: PermissionPolicy): PermissionRuling {
  if (subject.length > LONGEST_JUDGED_COMMAND) return undecided(`is longer than ${LONGEST_JUDGED_COMMAND} characters`);
  const reading = readBashCall(subject, policy);
  const rulings = reading.parts.map((part) => decidePart(part, reading, policy));
  const parts = rulings.map((ruling, at): PartRuling => ({ ...ruling, input: reading.parts[at]?.command.text ?? '' }));
  if (reading.droppedCd) parts.unshift({ ...STAYS, input: cdToStart(policy) });
  return { ...decideWhole(reading, rulings, policy), parts };
}
