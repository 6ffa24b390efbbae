import { ELLIPSIS } from '../basics/plain.ts';
import { ruleAllowing, rulesOf } from '../config/rules.ts';
import type { RunScene } from '../findings/finding.ts';
import { ignoredFiles } from '../findings/settings.ts';
import type { DenialCause } from '../formats/events.ts';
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
    fix: 'Add a rule for it to permissions.allow or --allowedTools.',
  },
  'deny-rule': { why: 'a deny rule forbids it', fix: 'If that is not meant, narrow the rule in permissions.deny.' },
  'ask-rule': {
    why: 'an ask rule needs a person, and nobody was there',
    fix: 'Narrow the rule in permissions.ask, or run this interactively.',
  },
  mode: { why: 'the permission mode forbids it', fix: 'Allow it by a rule, or choose another --permission-mode.' },
  hook: { why: 'a PreToolUse hook blocked it', fix: 'If that is not meant, look at the hook with /hooks.' },
  classifier: { why: "auto mode's classifier blocked it", fix: 'Allow it by a narrow rule, or run it yourself.' },
  person: { why: 'you refused it', fix: 'Nothing to do.' },
  path: {
    why: 'the path is protected, or outside the working directories',
    fix: 'No allow rule lifts this. Add an outside folder with --add-dir, and change a protected file yourself.',
  },
  unknown: {
    why: 'the input does not say why',
    fix: "Open the session's transcript or stream-json log, which records the cause.",
  },
};

export function explainDenials({ run, workspace, show }: RunScene): ExplainedDenial[] {
  const files = run.denials.length > 0 ? ignoredFiles(run, workspace) : [];
  const ignored =
    workspace && files.length > 0
      ? rulesOf(workspace).filter(({ list, file }) => list === 'allow' && files.includes(file))
      : [];
  return run.denials.map((denial) => {
    const { cause, tool, input } = denial;
    const rule = ['no-rule', 'mode', 'unknown'].includes(cause) ? ruleAllowing(ignored, tool, input) : undefined;
    if (rule) {
      const why = 'an ignored allow rule would have permitted it';
      return { ...denial, why, fix: 'Trust the folder, so that its allow rules apply.', ignoredRule: show(rule.text) };
    }
    const canQuote = cause === 'no-rule' && tool === 'Bash' && !input.endsWith(ELLIPSIS) && !/[;&|]/.test(input);
    const { why, fix } = EXPLANATIONS[cause];
    return {
      ...denial,
      why,
      fix: canQuote ? `Add ${JSON.stringify(`Bash(${show(input)})`)} to permissions.allow.` : fix,
    };
  });
}
