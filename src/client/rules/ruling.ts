// The client's answer to a call, or to one command of it, and why.
import type { Rule, ToolRequest } from './rules.ts';

export type Decision = 'allow' | 'ask' | 'deny' | 'unknown';

export interface PermissionRuling {
  readonly decision: Decision;
  /** Goes on from the call's name, as "is read-only" does. It quotes nothing of the call or the settings. */
  readonly reason: string;
  readonly rule?: Rule;
  /** Allow rules for all of these might let it run. */
  readonly needs?: readonly ToolRequest[];
  /** What helps where no rule does. */
  readonly advice?: string;
  /** Of a shell command: each of its simple commands. */
  readonly parts?: readonly PartRuling[];
}

export interface PartRuling extends PermissionRuling {
  readonly input: string;
}

const BY_RULE = { allow: 'is allowed', ask: 'matches an ask rule', deny: 'is denied' };

export const byRule = (rule: Rule): PermissionRuling => ({ decision: rule.list, reason: BY_RULE[rule.list], rule });
export const allowed = (reason: string): PermissionRuling => ({ decision: 'allow', reason });
export const undecided = (reason: string, ...needs: ToolRequest[]): PermissionRuling => ({
  decision: 'unknown',
  reason,
  needs,
});
export const wantsRules = (reason: string, ...needs: ToolRequest[]): PermissionRuling => ({
  decision: 'ask',
  reason,
  needs,
});
export const wantsPerson = (reason: string, advice: string): PermissionRuling => ({ decision: 'ask', reason, advice });

export const BYPASSED = allowed('needs no permission in bypassPermissions mode');
export const ACCEPTED_EDIT = allowed('is allowed in acceptEdits mode');
export const PROTECTED = wantsPerson(
  'changes a protected path',
  'No allow rule lifts that. Approve it by hand, or make the change yourself.',
);
export const IN_PLAN_MODE = wantsPerson('may change something, in plan mode', 'Leave plan mode.');

/** Deny beats ask, and ask beats what cannot be told. Of those that ask, one that no rule lifts matters most. */
export const strictest = (rulings: readonly PermissionRuling[]): PermissionRuling | undefined =>
  rulings.find(({ decision }) => decision === 'deny') ??
  rulings.find(({ advice }) => advice) ??
  rulings.find(({ decision }) => decision === 'ask') ??
  rulings.find(({ decision }) => decision === 'unknown');
