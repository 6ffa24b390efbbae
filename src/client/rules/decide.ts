// What the client does with a call. `test/client/rules.check.mjs` puts the same calls to both.
import { decideCommand } from './bash/decide-command.ts';
import { decideFile } from './decide-file.ts';
import { isFreeSite } from './free-sites.ts';
import { firstRule, type PermissionPolicy } from './policy.ts';
import { PATH_RULE_TOOLS, type ToolRequest } from './rules.ts';
import { allowed, BYPASSED, byRule, IN_PLAN_MODE, type PermissionRuling, undecided, wantsRules } from './ruling.ts';
import { isSuspendedByClassifier } from './wide-rules.ts';
import { wildcardMatches } from './wildcards.ts';

function withoutRule(request: ToolRequest, { disk }: PermissionPolicy): PermissionRuling {
  const { tool, subject } = request;
  if (tool === 'Agent') return allowed('needs no rule');
  if (tool === 'Skill') {
    const asks = disk.skillAsks(subject);
    if (asks === undefined) return undecided('has no rule, which it needs if it sets tools or hooks', request);
    return asks ? wantsRules('sets tools or hooks of its own, and has no rule', request) : allowed('needs no rule');
  }
  if (tool === 'WebFetch') {
    const isFree = isFreeSite(subject);
    if (isFree === undefined)
      return undecided('has no rule, which only some documentation sites can do without', request);
    if (isFree) return allowed('is on a documentation site that needs no rule');
  }
  const needsRule = tool === 'WebFetch' || tool === 'WebSearch' || tool.startsWith('mcp__');
  return needsRule ? wantsRules('has no rule', request) : undecided('has no rule, and this tool may need none');
}

function decideByRules(request: ToolRequest, policy: PermissionPolicy): PermissionRuling {
  const { tool, subject } = request;
  const queries = [{ tool }, { request }];
  const denying = firstRule(policy, 'deny', queries);
  if (denying) return byRule(denying);
  if (tool === 'Bash') return decideCommand(subject, policy);
  const access = PATH_RULE_TOOLS.get(tool);
  if (access) return decideFile(request, access, policy);

  const asking = firstRule(policy, 'ask', queries);
  if (asking) return byRule(asking);
  if (policy.mode === 'bypassPermissions') return BYPASSED;
  if (policy.mode === 'plan' && tool.startsWith('mcp__')) return IN_PLAN_MODE;
  const allowing = firstRule(policy, 'allow', queries);
  return allowing ? byRule(allowing) : withoutRule(request, policy);
}

/** A matcher is a regular expression, which is never run: one that is more than names and `.*` may match anything. */
function hasHook({ hooks }: PermissionPolicy, wanted: string, tool: string): boolean {
  const mayMatch = (matcher: string) =>
    matcher.split(/[|,]/).some((choice) => {
      const pattern = choice.trim().replaceAll('.*', '*');
      if (/^[\w-]+$/.test(pattern)) return pattern === tool || (pattern === 'Task' && tool === 'Agent');
      return !/^[\w*-]+$/.test(pattern) || wildcardMatches(`*${pattern}*`, tool);
    });
  return hooks.some(({ event, matcher }) => event === wanted && mayMatch(matcher));
}

/** Who else has a say in what the rules came to, if anyone. */
function otherJudge({ tool }: ToolRequest, ruling: PermissionRuling, policy: PermissionPolicy): string | undefined {
  const { decision, rule, parts = [] } = ruling;
  const { mode, switches } = policy;
  if (decision === 'deny') return undefined;
  if (hasHook(policy, 'PreToolUse', tool)) return 'a PreToolUse hook sees it first';
  const asks = decision !== 'allow';
  if (asks && mode !== 'dontAsk' && hasHook(policy, 'PermissionRequest', tool))
    return 'a PermissionRequest hook may answer';
  if (rule?.list === 'ask' || ruling === IN_PLAN_MODE) return undefined;
  if (asks && tool === 'Bash' && switches.has('sandbox')) return 'the sandbox may run it unasked';
  if (mode !== 'auto' && (mode !== 'plan' || switches.has('disableAutoMode'))) return undefined;
  const isSuspended =
    tool === 'Agent' || [ruling, ...parts].some((one) => one.rule && isSuspendedByClassifier(one.rule));
  return asks || isSuspended ? `in ${mode} mode the classifier decides` : undefined;
}

export interface CallRuling extends PermissionRuling {
  /** What turns the rules' answer into another, such as the mode or a hook. */
  readonly overruledBy?: string;
}

export function decide(request: ToolRequest, policy: PermissionPolicy): CallRuling {
  const ruling = decideByRules(request, policy);
  const judge = otherJudge(request, ruling, policy);
  if (judge) return { ...ruling, decision: 'unknown', overruledBy: judge };
  const refuser =
    policy.mode === 'dontAsk'
      ? 'dontAsk mode'
      : policy.switches.has('denyInsteadOfPrompting') && 'denyInsteadOfPrompting';
  return ruling.decision === 'ask' && refuser
    ? { ...ruling, decision: 'deny', overruledBy: `${refuser} denies what would ask` }
    : ruling;
}
