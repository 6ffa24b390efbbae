import { memo } from '../../basics/memo.ts';
import type { DenialCause } from '../../client/records/events.ts';
import { ruleAllowing } from '../../client/rules/allowing-rule.ts';
import { addRulesFix, rulesThatAllow } from '../../client/rules/proposed-rules.ts';
import { RuleIndex } from '../../client/rules/rule-index.ts';
import { EDITING_TOOLS, parseRule } from '../../client/rules/rules.ts';
import type { SettingsFile } from '../../client/settings/workspace.ts';
import type { RunScene } from '../findings/finding.ts';
import { ignoredFiles } from '../findings/settings.ts';
import type { Denial } from '../session/run.ts';

export interface ExplainedDenial extends Denial {
  readonly why: string;
  readonly fix: string;
  /** An allow rule that was ignored for want of trust, and would have let the call through. */
  readonly ignoredRule?: string;
}

const EXPLANATIONS: Record<DenialCause, { why: string; fix: string }> = {
  'no-rule': {
    why: 'no rule allows it, and nobody was there to ask',
    fix: 'No narrow rule is sure to allow this call. Put it in a script and allow that, or run it interactively.',
  },
  'deny-rule': { why: 'a deny rule forbids it', fix: 'If that is not meant, narrow the rule in permissions.deny.' },
  'ask-rule': {
    why: 'an ask rule needs a person, and nobody was there',
    fix: 'Narrow the rule in permissions.ask, or run this interactively.',
  },
  mode: { why: 'the permission mode forbids it', fix: 'Choose another --permission-mode.' },
  hook: { why: 'a PreToolUse hook blocked it', fix: 'If that is not meant, look at the hook with /hooks.' },
  classifier: { why: "auto mode's classifier blocked it", fix: 'Run it yourself, or leave auto mode and approve it.' },
  person: { why: 'you refused it', fix: 'Nothing to do.' },
  path: {
    why: 'the path is protected, or outside the working directories',
    fix: 'Add an outside folder with --add-dir, and then allow the call. Change a protected file yourself.',
  },
  unknown: {
    why: 'the input does not say why',
    fix: "Open the session's transcript or stream-json log, which records the cause.",
  },
};

const allowRulesIn = memo(
  (file: SettingsFile) => new RuleIndex(file.settings.rules.allow.map((text) => parseRule(text, 'allow', file))),
);

/** `dontAsk` mode refuses only what no rule allows. `plan` mode refuses an edit whatever the rules say. */
function obstacleTo({ cause, tool }: Denial, mode: string | undefined): DenialCause {
  if (cause === 'mode' && mode === 'dontAsk') return 'no-rule';
  return cause === 'no-rule' && mode === 'plan' && EDITING_TOOLS.has(tool) ? 'mode' : cause;
}

export function explainDenials({ run, workspace, show, quote }: RunScene): ExplainedDenial[] {
  const ignored = run.denials.length > 0 ? ignoredFiles(run, workspace).map(allowRulesIn) : [];
  return run.denials.map((denial) => {
    const { cause, tool, input } = denial;
    const obstacle = obstacleTo(denial, run.session.permissionMode);
    const wantsRule = obstacle === 'no-rule';
    const rule = wantsRule || cause === 'unknown' ? ruleAllowing(ignored, tool, input) : undefined;
    if (rule) {
      const why = 'an ignored allow rule would have permitted it';
      return { why, fix: 'Trust the folder, so that its allow rules apply.', ignoredRule: show(rule.text), ...denial };
    }
    const { why, fix } = EXPLANATIONS[obstacle];
    const rules = wantsRule && rulesThatAllow(tool, input);
    return { why, fix: rules ? addRulesFix(rules, quote, workspace) : fix, ...denial };
  });
}
