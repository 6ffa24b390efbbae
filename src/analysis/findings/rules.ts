// Permission rules that do less or more than was meant, and prompts that a rule would spare.
import { counted } from '../../basics/figures.ts';
import { deadRules } from '../../client/rules/dead-rules.ts';
import { placeOf, type Rule, rulesOf } from '../../client/rules/rules.ts';
import { shadowedRules } from '../../client/rules/shadowed-rules.ts';
import { letsAnyCodeRun } from '../../client/rules/wide-rules.ts';
import { asJsonItems, fixInWords } from '../../client/rules/wording.ts';
import { judgeInRun } from '../permissions/in-run.ts';
import type { ProjectCheck, RunCheck, Show } from './finding.ts';

const OFTEN = 3;
/** These ask the person something, and no rule answers for them. */
const QUESTIONS = new Set(['AskUserQuestion', 'ExitPlanMode']);

const about = (rule: Rule, show: Show) => ({ subject: `${placeOf(rule)}:${rule.text}`, evidence: show(placeOf(rule)) });

export const ruleIneffective: ProjectCheck = ({ workspace, version, show }) => {
  const dead = deadRules(workspace, version);
  const named = new Set(dead.map(({ rule }) => rule));
  const shadowed = [...shadowedRules(workspace)]
    .filter(([rule]) => rule.list === 'allow' && !named.has(rule))
    .map(([rule, { list, file }]) => ({
      rule,
      why: `a wider or equal ${list} rule in ${file.scope} settings always comes first`,
      instead: undefined,
    }));
  return [...dead, ...shadowed].map(({ rule, why, instead }) => ({
    ...about(rule, show),
    message: `The ${rule.list} rule ${show(rule.text)} can never match: ${why}.`,
    fix: instead ? `Write it as ${asJsonItems(instead, show)}.` : 'Correct or remove the rule.',
  }));
};

export const ruleTooWide: ProjectCheck = ({ workspace, show }) => {
  const dead = new Set(deadRules(workspace).map(({ rule }) => rule));
  return rulesOf(workspace)
    .filter((rule) => letsAnyCodeRun(rule) && !dead.has(rule) && !shadowedRules(workspace).has(rule))
    .map((rule) => ({
      ...about(rule, show),
      message: `The allow rule ${show(rule.text)} lets any code run, and no deny rule can see what that code does.`,
      fix: 'Replace it with rules for the scripts or subcommands that you mean. crewtop rules shows how often it is used.',
    }));
};

export const approvedOften: RunCheck = (scene) => {
  const { run, show, quote } = scene;
  return run.work.approvals
    .filter(({ tool, times }) => times >= OFTEN && !QUESTIONS.has(tool))
    .map((approval) => {
      const { tool, input, times, at } = approval;
      const { ruling, fix } = judgeInRun(approval, scene) ?? {};
      const otherwise =
        ruling?.decision === 'allow'
          ? "Nothing to do: today's settings allow it."
          : 'No rule is known to allow this call.';
      return {
        subject: `${tool} ${input}`,
        message: `You approved ${tool} ${quote(input)} ${times} times.`,
        evidence: `${counted(times, 'permission prompt')} for the same call, each allowed once.`,
        fix: fix ? fixInWords(fix, show, quote) : otherwise,
        at,
      };
    });
};
