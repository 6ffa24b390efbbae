// How the client decides on Read, Edit, Write and their kin, once no rule for the whole tool has stopped the call.
import { absolutePath, firstRule, isInside, type PermissionPolicy, pathQuery, withTarget } from './policy.ts';
import { isAmbiguous, isProtected } from './protected-paths.ts';
import type { RuleQuery } from './rule-index.ts';
import type { Rule, ToolRequest } from './rules.ts';
import {
  ACCEPTED_EDIT,
  allowed,
  BYPASSED,
  byRule,
  IN_PLAN_MODE,
  type PermissionRuling,
  PROTECTED,
  undecided,
  wantsPerson,
  wantsRules,
} from './ruling.ts';

type Access = 'Read' | 'Edit';

const BLOCKS_OUTSIDE = {
  Read: 'blockReadsOutsideWorkingDirectories',
  Edit: 'blockWritesOutsideWorkingDirectories',
} as const;

const THROUGH_LINK: PermissionRuling = {
  decision: 'deny',
  reason: 'writes to a symbolic link, which the client refuses in every mode',
  advice: "Name the link's target instead.",
};

const AGENT_MEMORY = /\/\.claude\/agent-memory(-local)?\/.+\.md$/;
/** The client lets a session at some of its own files, such as its plan, its memory and its temporary folder. */
const SESSIONS_OWN = /\/\.claude\/(projects|agent-memory-local|tasks|teams)\/|\/claude-\d+\//;

/** A link needs a rule for its target too. */
export function ruleAllowingPaths(
  access: Access,
  paths: readonly string[],
  policy: PermissionPolicy,
): Rule | undefined {
  const rules = paths.map((path) => firstRule(policy, 'allow', [pathQuery(access, path, policy)]));
  return rules.every(Boolean) ? rules[0] : undefined;
}

export function decideFile({ tool, subject }: ToolRequest, access: Access, policy: PermissionPolicy): PermissionRuling {
  const { mode, folders, switches } = policy;
  const path = absolutePath(subject, folders.start, folders);
  const paths = withTarget(path, policy);
  const about = (kind: Access): RuleQuery[] => paths.map((one) => pathQuery(kind, one, policy));
  const inside = paths.every((one) => isInside(one, policy));
  const edits = access === 'Edit';

  // What may not be read may not be changed either.
  const denying = firstRule(
    policy,
    'deny',
    edits ? [...about('Edit'), ...about('Read'), { tool: 'Read' }] : about('Read'),
  );
  if (denying) return byRule(denying);
  if (edits && policy.disk.isLink(path)) return THROUGH_LINK;
  if (!inside && switches.has(BLOCKS_OUTSIDE[access])) {
    const advice = 'Add its folder to permissions.additionalDirectories.';
    return { decision: 'deny', reason: `is outside the working folders, under ${BLOCKS_OUTSIDE[access]}`, advice };
  }
  const asking = firstRule(policy, 'ask', [{ tool }, ...about(access)]);
  if (asking) return byRule(asking);
  if (mode === 'bypassPermissions') return BYPASSED;
  if (isAmbiguous(path)) return wantsPerson('has a path that Windows reads as another', 'Approve it by hand.');

  if (edits && inside && AGENT_MEMORY.test(path) && mode !== 'plan') return allowed("is an agent's own memory");
  const isSessionsOwn = SESSIONS_OWN.test(path) && !path.startsWith(`${folders.start}/`);
  const mayBeOwn = undecided("may be one of the session's own files", { tool: access, subject: path });
  if (edits && paths.some(isProtected)) return isSessionsOwn ? mayBeOwn : PROTECTED;
  if (edits && mode === 'plan') return IN_PLAN_MODE;

  if (inside && !edits) return allowed('reads inside the working folders');

  // Unlike a bare `Read`, `Read(*)` does not reach outside.
  const forTool = policy.find({ tool }).find(({ list, content }) => list === 'allow' && (inside || !content));
  const allowing = forTool ?? ruleAllowingPaths(access, paths, policy);
  if (allowing) return byRule(allowing);
  // What a rule lets the client change, it may read too.
  const asWrite = edits ? undefined : decideFile({ tool: '', subject }, 'Edit', policy);
  if (asWrite?.rule?.list === 'allow') return asWrite;
  if (inside && mode === 'acceptEdits') return ACCEPTED_EDIT;
  if (isSessionsOwn) return mayBeOwn;
  const reason = inside ? 'has no rule' : 'is outside the working folders, and has no rule';
  return wantsRules(reason, ...paths.map((one) => ({ tool: access, subject: one })));
}
