// A ruling and its fix, as sentences.
import { label } from '../../basics/excerpt.ts';
import type { CallRuling } from './decide.ts';
import type { Fix } from './fixes.ts';
import type { Rule, ToolRequest } from './rules.ts';
import type { PermissionRuling } from './ruling.ts';

/** Hides or masks a text that came from a call or from the settings. */
type TextFilter = (privateText: string) => string;

const LONGEST_QUOTE = 60;
const MOST_PARTS_NAMED = 3;

/** As they are written in a JSON list. */
export const asJsonItems = (rules: readonly string[], show: TextFilter): string =>
  rules.map((rule) => JSON.stringify(show(rule))).join(', ');

export const ruleInWords = ({ text, file }: Rule, show: TextFilter): string => `${show(text)} in ${show(file.path)}`;

export const reasonInWords = ({ reason, rule }: PermissionRuling, show: TextFilter): string =>
  rule ? `${reason}${rule.list === 'ask' ? ',' : ' by'} ${ruleInWords(rule, show)}` : reason;

/** One line, without a full stop. Of several commands, those that decide come first. */
export function rulingInWords(request: ToolRequest, ruling: CallRuling, show: TextFilter): string {
  const { parts = [], overruledBy } = ruling;
  const name = (text: string) => `\`${show(label(text, LONGEST_QUOTE))}\``;
  const isAlike = ({ reason, rule }: PermissionRuling) => reason === ruling.reason && rule === ruling.rule;
  const deciding = parts.length > 1 ? parts.find(isAlike) : undefined;
  const others = deciding ? parts.filter((part) => part !== deciding) : [];
  const isAllowed = ({ decision }: PermissionRuling) => decision === 'allow';
  const ordered = [...others.filter((part) => !isAllowed(part)), ...others.filter(isAllowed)];
  const named = ordered.slice(0, MOST_PARTS_NAMED - 1);
  const subject = deciding ? name(deciding.input) : request.tool === 'Bash' ? 'The command' : 'The call';
  const clauses = [
    `${subject} ${reasonInWords(ruling, show)}`,
    ...named.map(({ input, reason }) => `${name(input)} ${reason}`),
  ];
  const more = others.length > named.length ? `, and ${others.length - named.length} more` : '';
  return `${clauses.join(', ')}${more}${overruledBy ? `; ${overruledBy}` : ''}`;
}

/** `quote` is for rules that were made from the call. */
export function fixInWords(fix: Fix, show: TextFilter, quote = show): string {
  const { removals, onceTrusted, additions, advice } = fix;
  const added = additions.map(({ text }) => text);
  return [
    ...removals.map(
      ({ text, list, file }) =>
        `Remove ${asJsonItems([text], show)} from permissions.${list} in ${show(file.path)}, or narrow it.`,
    ),
    onceTrusted && 'Trust the folder, so that its own settings apply.',
    additions[0] && `Add ${asJsonItems(added, quote)} to permissions.allow in ${additions[0].file.path}.`,
    added.some((text) => text.includes('*')) && 'In a rule, `*` matches any text.',
    advice,
  ]
    .filter(Boolean)
    .join(' ');
}
