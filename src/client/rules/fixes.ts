// The least change that lets a call run. Each is tried on the matcher before it is offered.
import { plain } from '../../basics/plain.ts';
import { holdsSecret } from '../../basics/secrets.ts';
import { decide } from './decide.ts';
import type { PermissionPolicy } from './policy.ts';
import { ruleFinder } from './rule-index.ts';
import { parseRule, type Rule, type ToolRequest } from './rules.ts';
import type { PermissionRuling } from './ruling.ts';
import { INTERPRETER, letsAnyCodeRun } from './wide-rules.ts';

export interface Fix {
  /** Deny and ask rules that stand in the way. */
  readonly removals: readonly Rule[];
  /** How the call is allowed once the folder is trusted, if that is all it takes. */
  readonly onceTrusted?: PermissionRuling;
  /** Allow rules, each in the file that it should go into. */
  readonly additions: readonly Rule[];
  /** What helps, where no change of rules does. */
  readonly advice?: string;
}

/** A longer list is no fix that anyone would follow. */
const MOST_RULES = 10;
const LONGEST_RULE = 500;
const USE_A_SCRIPT = 'No narrow rule can allow it. Put the command in a script and allow that, or approve it by hand.';

/** One slash starts from the project only in the project's own files. */
function pathPattern(
  path: string,
  { folders: { start, home }, fileForNewRules }: PermissionPolicy,
): string | undefined {
  const from = (folder: string, anchor: string) => path.startsWith(`${folder}/`) && anchor + path.slice(folder.length);
  const inProject = fileForNewRules.scope === 'local' ? from(start, '') : false;
  // A folder takes all that is below it.
  if (/[*?\\]|\s$/.test(path) || path === '/' || path === home) return undefined;
  return (inProject || from(home, '~') || `/${path}`).replace(/[[\]]/g, '\\$&');
}

function contentFor({ tool, subject }: ToolRequest, policy: PermissionPolicy): string | undefined {
  if (tool === 'Read' || tool === 'Edit') return pathPattern(subject, policy);
  if (tool === 'WebFetch') return `domain:${URL.parse(subject)?.hostname}`;
  // A `*` cannot be escaped. As a wildcard in an interpreter's code, it would let any code run.
  if (subject.includes('*') && subject.split(/[ /]/).some((word) => INTERPRETER.test(word))) return undefined;
  return subject.includes('\\') ? subject.replace(/[\\()]/g, '\\$&') : subject;
}

/** None that could not be shown as it is: one with a secret or a control character, or a very long one. */
function narrowestRule(need: ToolRequest, policy: PermissionPolicy): Rule | undefined {
  const allowing = (text: string) => parseRule(text, 'allow', policy.fileForNewRules);
  if (/^(WebSearch|mcp__[\w-]+)$/.test(need.tool)) return allowing(need.tool);
  const content = contentFor(need, policy);
  if (!content || content.length > LONGEST_RULE || holdsSecret(content)) return undefined;
  const rule = allowing(`${need.tool}(${content})`);
  const isShowable = content.split(/[\n\t]/).every((line) => plain(line) === line);
  return isShowable && !letsAnyCodeRun(rule) ? rule : undefined;
}

function withRules(policy: PermissionPolicy, added: readonly Rule[]): PermissionPolicy {
  const findAdded = ruleFinder(added, policy.folders);
  return { ...policy, find: (query) => [...policy.find(query), ...findAdded(query)] };
}

const withoutRules = (policy: PermissionPolicy, removed: readonly Rule[]): PermissionPolicy => ({
  ...policy,
  find: (query) => policy.find(query).filter((rule) => !removed.includes(rule)),
});

/** Undefined if the call is allowed already, or if it is not known what would help. */
export function fixFor(
  request: ToolRequest,
  policy: PermissionPolicy,
  first: PermissionRuling = decide(request, policy),
): Fix | undefined {
  if (first.decision === 'allow') return undefined;
  const removals: Rule[] = [];
  const under = (changed: PermissionPolicy) => decide(request, withoutRules(changed, removals));
  let ruling = first;
  while (ruling.rule && ruling.rule.list !== 'allow' && removals.push(ruling.rule) <= MOST_RULES)
    ruling = under(policy);
  if (ruling.decision === 'allow') return { removals, additions: [] };

  const onceTrusted = policy.whenTrusted && under(policy.whenTrusted);
  if (onceTrusted?.decision === 'allow') return { removals, onceTrusted, additions: [] };

  for (const needs of [ruling.needs ?? [], request.tool === 'Bash' && !ruling.advice ? [request] : []]) {
    const rules = needs.map((need) => narrowestRule(need, policy));
    if (rules.length === 0 || !rules.every((rule) => rule !== undefined)) continue;
    const additions = [...new Map(rules.map((rule) => [rule.text, rule])).values()];
    if (additions.length <= MOST_RULES && under(withRules(policy, additions)).decision === 'allow')
      return { removals, additions };
  }
  if (ruling.decision === 'unknown') return undefined;
  const { advice } = ruling;
  return {
    removals,
    additions: [],
    advice: advice ?? (request.tool === 'Bash' ? USE_A_SCRIPT : 'No narrow rule can allow it. Approve it by hand.'),
  };
}
