import type { DenialCause } from '../../client/records/events.ts';
import type { Rule } from '../../client/rules/rules.ts';
import { IN_PLAN_MODE } from '../../client/rules/ruling.ts';
import { fixInWords, ruleInWords } from '../../client/rules/wording.ts';
import type { RunScene } from '../findings/finding.ts';
import { type JudgedCall, judgeInRun } from '../permissions/in-run.ts';
import type { Denial } from '../work/denials.ts';

export interface ExplainedDenial extends Denial {
  readonly why: string;
  readonly fix: string;
  /** The deny or ask rule that stopped it, where today's settings still hold one. */
  readonly rule?: string;
  readonly file?: string;
  /** An allow rule that was ignored for want of trust, and would have let the call through. */
  readonly ignoredRule?: string;
}

/** The fixes are for where the matcher has none. */
const EXPLANATIONS: Record<DenialCause, { why: string; fix: string }> = {
  'no-rule': {
    why: 'no rule allows it, and nobody was there to ask',
    fix: 'No rule is known to allow this call. Run it interactively.',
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

const ALLOWED_TODAY =
  "Today's settings allow it. If it is denied again, look at the flags that the client was started with.";

/** `dontAsk` mode refuses only what would ask. `plan` mode refuses an edit whatever the rules say. */
function obstacleTo({ cause }: Denial, { ruling }: Partial<JudgedCall>, mode: string | undefined): DenialCause {
  if (cause === 'mode' && mode === 'dontAsk') return ruling?.rule?.list === 'ask' ? 'ask-rule' : 'no-rule';
  return cause === 'no-rule' && ruling === IN_PLAN_MODE ? 'mode' : cause;
}

const LIST_BEHIND: Partial<Record<DenialCause, Rule['list']>> = { 'deny-rule': 'deny', 'ask-rule': 'ask' };
const NOT_BY_RULES: ReadonlySet<DenialCause> = new Set(['person', 'hook', 'classifier']);

function explain(denial: Denial, scene: RunScene): Omit<ExplainedDenial, keyof Denial> {
  const { run, show, quote } = scene;
  const judged = (!NOT_BY_RULES.has(denial.cause) && judgeInRun(denial, scene)) || undefined;
  const { ruling, fix } = judged ?? {};
  const obstacle = obstacleTo(denial, judged ?? {}, run.session.permissionMode);
  const general = EXPLANATIONS[obstacle];
  const mended = { ...general, fix: fix ? fixInWords(fix, show, quote) : general.fix };

  const list = LIST_BEHIND[obstacle];
  if (list) {
    const rule = ruling?.rule;
    if (rule?.list !== list) return general;
    const why = general.why.replace(`${list} rule`, () => `${list} rule, ${ruleInWords(rule, show)},`);
    return { ...mended, why, rule: show(rule.text), file: show(rule.file.path) };
  }
  const ignoredRule = fix?.removals.length === 0 && fix.onceTrusted?.rule;
  if (ignoredRule)
    return { ...mended, why: 'an ignored allow rule would have permitted it', ignoredRule: show(ignoredRule.text) };
  if (obstacle === 'unknown' || (obstacle === 'mode' && ruling !== IN_PLAN_MODE)) return general;
  return ruling?.rule?.list === 'allow' ? { ...general, fix: ALLOWED_TODAY } : mended;
}

export const explainDenials = (scene: RunScene): ExplainedDenial[] =>
  scene.run.denials.map((denial) => ({ ...denial, ...explain(denial, scene) }));
