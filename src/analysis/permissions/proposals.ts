// The few allow rules that would have saved the most prompts.

import { label } from '../../basics/excerpt.ts';
import { groupBy, sum, unique } from '../../basics/lists.ts';
import { isSecretFile } from '../../client/effects/paths.ts';
import { shellEffectsOf } from '../../client/effects/shell-effects.ts';
import { fixFor } from '../../client/rules/fixes.ts';
import { isInside, type PermissionPolicy } from '../../client/rules/policy.ts';
import { PATH_RULE_TOOLS, type Rule, type ToolRequest } from '../../client/rules/rules.ts';
import { INTERPRETER } from '../../client/rules/wide-rules.ts';
import { commandsRunBy } from '../../client/shell/scripts.ts';

export interface PastCall extends ToolRequest {
  readonly at: number;
  /** The person allowed it at a prompt. */
  readonly wasApproved: boolean;
}

export interface RuleProposal {
  readonly rule: string;
  readonly approvals: number;
  readonly examples: readonly string[];
}

const LEAST_APPROVALS = 2;
const MOST_PROPOSALS = 8;
const MOST_EXAMPLES = 3;

/** Commands whose further arguments choose what to check or to look at, and nothing more. Only these get a wildcard. */
const WIDENED = new RegExp(
  `^(${[
    String.raw`(npm|pnpm|yarn|bun) (run )?(test|lint|build|typecheck|check)[\w:-]*`,
    '((npx|pnpm exec|uv run|poetry run|bundle exec) )?(pytest|vitest|jest|rspec|tsc|mypy|eslint|biome check|ruff check)',
    '(cargo|go|dotnet) (test|build|check|clippy|vet)',
    'gh (pr|issue|run) (view|list|diff|checks)',
    'git add',
  ].join('|')})(?= |$)`,
);

/** It removes or stops something, or runs what it is given. */
const RISKY_WORD =
  /(?<![a-z])(rm|rmi|rmdir|remove|unlink|shred|truncate|dd|delete|destroy|drop|prune|p?kill(all)?|sudo|doas|eval|source|exec(?! [a-z])|ssh|xargs)(?![a-z])/i;

/** Of an MCP tool, only the name can tell that it publishes or runs code. */
const RISKY_TOOL_WORD = /^(merge|push|publish|deploy|execute|evaluate|run|bash|shell)$/i;

function isRisky({ tool, subject }: ToolRequest, policy: PermissionPolicy): boolean {
  const { start } = policy.folders;
  const access = PATH_RULE_TOOLS.get(tool);
  if (access) return isSecretFile(subject) || (access === 'Edit' && !isInside(subject, policy));
  if (tool !== 'Bash')
    return tool.split(/[_-]|(?=[A-Z][a-z])/).some((word) => RISKY_WORD.test(word) || RISKY_TOOL_WORD.test(word));
  return shellEffectsOf(subject, start, start).effects.some(({ type }) => type === 'risk' || type === 'agent');
}

const widenedStartOf = (command: string) =>
  commandsRunBy(command).length === 1 && !command.includes('$') ? WIDENED.exec(command)?.[0] : undefined;

/** Outside the project nothing may be changed, and no hidden folder of the home be read. */
function isRiskyRule({ tool, content = '' }: Rule): boolean {
  if (tool !== 'Bash') return (tool === 'Edit' ? /^(~|\/\/)/ : /^~\/\./).test(content);
  const programs = commandsRunBy(content).flatMap(({ program, wrappers }) => [
    program,
    ...wrappers.map(({ name }) => name.split(' ')[0] ?? ''),
  ]);
  const mayRunMore = content.includes('*') || programs.some((name) => INTERPRETER.test(name));
  return RISKY_WORD.test(content) || (mayRunMore && !widenedStartOf(content));
}

const familyOfRule = ({ tool, content = '', text }: Rule) => {
  const start = tool === 'Bash' && widenedStartOf(content);
  return start ? `Bash(${start} *)` : text;
};

/** `calls` are grouped by their tool and input. Only what today's settings would still ask about counts. */
export function proposalsFor(
  calls: readonly (readonly PastCall[])[],
  policy: PermissionPolicy,
  show: (text: string) => string,
): RuleProposal[] {
  const wanted = calls.flatMap((same) => {
    const approved = same.filter(({ wasApproved }) => wasApproved);
    const [call] = approved;
    const fix = call && !isRisky(call, policy) ? fixFor(call, policy) : undefined;
    // A call that needs one more rule than can be proposed would still ask.
    if (!call || fix?.removals.length !== 0 || fix.additions.some(isRiskyRule)) return [];
    return fix.additions.map((rule) => ({ rule, call, approvals: approved.length }));
  });
  return [...groupBy(wanted, ({ rule }) => familyOfRule(rule))]
    .map(([family, same]) => {
      const exact = unique(same.map(({ rule }) => rule.text));
      const perCall = [...new Map(same.map((one) => [one.call, one])).values()].sort(
        (a, b) => b.approvals - a.approvals,
      );
      return {
        rule: show(exact.length > 1 ? family : (exact[0] ?? family)),
        approvals: sum(perCall, ({ approvals }) => approvals),
        examples: perCall.slice(0, MOST_EXAMPLES).map(({ call }) => show(label(call.subject || call.tool))),
      };
    })
    .filter(({ approvals }) => approvals >= LEAST_APPROVALS)
    .sort((a, b) => b.approvals - a.approvals)
    .slice(0, MOST_PROPOSALS);
}
