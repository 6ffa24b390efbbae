// What the client would do with a call that a person writes out, and why.
import { InputError } from '../../basics/errors.ts';
import { label } from '../../basics/excerpt.ts';
import { decide } from '../../client/rules/decide.ts';
import { fixFor } from '../../client/rules/fixes.ts';
import type { PermissionPolicy } from '../../client/rules/policy.ts';
import { splitRule, type ToolRequest, takesSubject } from '../../client/rules/rules.ts';
import type { Decision } from '../../client/rules/ruling.ts';
import { fixInWords, reasonInWords, ruleInWords, rulingInWords } from '../../client/rules/wording.ts';
import type { Show } from '../findings/finding.ts';

/** Its texts have been through `Show`. */
export interface Explanation {
  readonly call: string;
  readonly mode: PermissionPolicy['mode'];
  readonly decision: Decision;
  readonly because: string;
  readonly rule: string | null;
  readonly file: string | null;
  /** Empty unless the call has several commands. */
  readonly parts: readonly {
    readonly input: string;
    readonly decision: Decision;
    readonly rule: string | null;
    readonly because: string;
  }[];
  readonly fix: string | null;
}

const EXAMPLES = "'Bash(npm test | tail -5)', 'Edit(src/a.ts)', 'WebFetch(https://example.com/a)' or mcp__db__query";

function faultOf(tool: string | undefined, subject: string): string | undefined {
  if (!tool || !/^([A-Z]\w*|mcp__[\w-]+__[\w-]+)$/.test(tool)) return 'it is not of the form Tool or Tool(input)';
  if (takesSubject(tool) && !subject.trim()) return `${tool} needs its input in parentheses`;
  return tool === 'WebFetch' && !URL.parse(subject)?.hostname ? 'WebFetch needs a whole URL' : undefined;
}

/** A call is written like a rule. */
function parseRequest(text: string): ToolRequest {
  const { tool, content: subject = '', parameter } = splitRule(text.trim());
  const fault = faultOf(tool, subject);
  if (!tool || fault) throw new InputError(`--explain ${label(text, 80)}: ${fault}. Write a call such as ${EXAMPLES}.`);
  return { tool, subject, parameter: tool === 'Agent' || tool.startsWith('mcp__') ? parameter : undefined };
}

export function explainCall(call: string, policy: PermissionPolicy, show: Show): Explanation {
  const request = parseRequest(call);
  const ruling = decide(request, policy);
  const { decision, rule, parts = [], overruledBy } = ruling;
  const fix = fixFor(request, policy, ruling);
  const ignored = fix?.onceTrusted?.rule;
  const asksAreDenied = decision === 'deny' && overruledBy !== undefined;
  return {
    call: show(call),
    mode: policy.mode,
    decision,
    because: `${rulingInWords(request, ruling, show)}.${ignored ? ` ${ruleInWords(ignored, show)} is ignored for want of trust.` : ''}`,
    rule: rule ? show(rule.text) : null,
    file: rule ? show(rule.file.path) : null,
    parts: (parts.length > 1 ? parts : []).map((part) => ({
      input: show(part.input),
      decision: asksAreDenied && part.decision === 'ask' ? 'deny' : part.decision,
      rule: part.rule ? show(part.rule.text) : null,
      because: reasonInWords(part, show),
    })),
    fix: fix ? fixInWords(fix, show) : null,
  };
}
