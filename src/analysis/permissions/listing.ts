// Every rule of a set-up, with its state and how often a project's sessions used it.
import { groupBy } from '../../basics/lists.ts';
import { commandQueries } from '../../client/rules/bash/reading.ts';
import { deadRules } from '../../client/rules/dead-rules.ts';
import {
  absolutePath,
  byRulesAlone,
  finderOf,
  isUntrusted,
  type PermissionPolicy,
  pathQuery,
  withTarget,
} from '../../client/rules/policy.ts';
import type { RuleFinder, RuleQuery } from '../../client/rules/rule-index.ts';
import { PATH_RULE_TOOLS, type Rule, rulesOf, type ToolRequest } from '../../client/rules/rules.ts';
import { shadowedRules } from '../../client/rules/shadowed-rules.ts';
import { letsAnyCodeRun } from '../../client/rules/wide-rules.ts';
import { asJsonItems, ruleInWords } from '../../client/rules/wording.ts';
import { RULE_LISTS, type RuleList } from '../../client/settings/permission-settings.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import type { Show } from '../findings/finding.ts';
import { type PastCall, proposalsFor, type RuleProposal } from './proposals.ts';

export type RuleState = 'active' | 'untrusted' | 'dead' | 'shadowed';

export interface ListedRule {
  readonly rule: string;
  readonly behaviour: RuleList;
  readonly file: string;
  readonly state: RuleState;
  /** Why it is not active, or what else is amiss with it. */
  readonly note?: string;
  readonly uses: number;
  readonly lastUsedAt?: number;
}

/** Its texts have been through `Show`. */
export interface RuleListing {
  readonly mode: PermissionPolicy['mode'];
  /** By file, the strongest first, and in each deny before ask before allow. */
  readonly rules: readonly ListedRule[];
  readonly proposals: readonly RuleProposal[];
  readonly fileForProposals: string;
}

function queriesFor(request: ToolRequest, policy: PermissionPolicy): Record<RuleList, RuleQuery[]> {
  const { tool, subject } = request;
  if (tool === 'Bash') return commandQueries(subject, policy);
  const access = PATH_RULE_TOOLS.get(tool);
  if (!access) return { allow: [{ request }], ask: [{ request }], deny: [{ request }] };
  const paths = withTarget(absolutePath(subject, policy.folders.start, policy.folders), policy);
  const about = (kind: 'Read' | 'Edit') => paths.map((path) => pathQuery(kind, path, policy));
  return { allow: about(access), ask: about(access), deny: [...about(access), ...about('Read')] };
}

function rulesMatching(request: ToolRequest, find: RuleFinder, policy: PermissionPolicy): Set<Rule> {
  const queries = queriesFor(request, policy);
  const byInput = RULE_LISTS.flatMap((list) => queries[list].flatMap(find).filter((rule) => rule.list === list));
  return new Set([...find({ tool: request.tool }), ...byInput]);
}

function usesOfRules(calls: readonly (readonly PastCall[])[], workspace: Workspace, policy: PermissionPolicy) {
  const uses = new Map<Rule, { uses: number; lastUsedAt: number }>();
  for (const same of rulesOf(workspace).length > 0 ? calls : []) {
    const latest = same.reduce((a, b) => (b.at > a.at ? b : a));
    for (const rule of rulesMatching(latest, finderOf(workspace), policy)) {
      const before = uses.get(rule) ?? { uses: 0, lastUsedAt: 0 };
      uses.set(rule, { uses: before.uses + same.length, lastUsedAt: Math.max(before.lastUsedAt, latest.at) });
    }
  }
  return uses;
}

export function listRules(
  workspace: Workspace,
  policy: PermissionPolicy,
  calls: readonly PastCall[],
  show: Show,
): RuleListing {
  const alike = [
    ...groupBy(calls, ({ tool, subject, parameter }) => `${tool} ${parameter?.value} ${subject}`).values(),
  ];
  const uses = usesOfRules(alike, workspace, policy);
  const dead = new Map(deadRules(workspace).map((found) => [found.rule, found]));
  const stateOf = (rule: Rule): Pick<ListedRule, 'state' | 'note'> => {
    const { why, instead } = dead.get(rule) ?? {};
    if (why) return { state: 'dead', note: instead ? `${why}; write ${asJsonItems(instead, show)}` : why };
    if (isUntrusted(rule, workspace)) return { state: 'untrusted', note: 'ignored until the folder is trusted' };
    const cover = shadowedRules(workspace).get(rule);
    if (cover) return { state: 'shadowed', note: `the ${cover.list} rule ${ruleInWords(cover, show)} comes first` };
    return { state: 'active', note: letsAnyCodeRun(rule) ? 'lets any code run' : undefined };
  };
  const strongestFirst = (rules: Rule[]) =>
    rules.sort((a, b) => RULE_LISTS.indexOf(b.list) - RULE_LISTS.indexOf(a.list));
  return {
    mode: policy.mode,
    rules: [...groupBy(rulesOf(workspace), ({ file }) => file).values()].flatMap(strongestFirst).map((rule) => ({
      rule: show(rule.text),
      behaviour: rule.list,
      file: show(rule.file.path),
      ...stateOf(rule),
      ...(uses.get(rule) ?? { uses: 0 }),
    })),
    proposals: proposalsFor(alike, byRulesAlone(policy), show),
    fileForProposals: policy.fileForNewRules.path,
  };
}
