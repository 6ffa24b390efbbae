// `crewtop rules`, as text and as JSON.
import type { Explanation } from '../analysis/permissions/explanation.ts';
import type { ListedRule, RuleListing } from '../analysis/permissions/listing.ts';
import { label } from '../basics/excerpt.ts';
import { counted, isoTime } from '../basics/figures.ts';
import { groupBy } from '../basics/lists.ts';
import { table } from '../basics/width.ts';
import { SCHEMA_VERSION } from './json.ts';
import { section } from './text.ts';

const WIDEST_INPUT = 60;
const INDENT = '  ';

export const explanationJson = (explanation: Explanation) => ({ schemaVersion: SCHEMA_VERSION, ...explanation });

export function explanationText({ call, mode, decision, because, parts, fix }: Explanation): string[] {
  const rows = parts.map((part) => [part.decision, label(part.input, WIDEST_INPUT), part.because]);
  return [
    `${decision}: ${label(call)}, in ${mode} mode`,
    because,
    ...(rows.length > 0 ? ['', ...table(rows, INDENT)] : []),
    ...(fix ? ['', `Fix: ${fix}`] : []),
  ];
}

export const ruleListingJson = ({ mode, rules, proposals }: RuleListing) => ({
  schemaVersion: SCHEMA_VERSION,
  mode,
  rules: rules.map(({ note, lastUsedAt, ...rule }) => ({
    ...rule,
    lastUsedAt: isoTime(lastUsedAt),
    note: note ?? null,
  })),
  proposals,
});

const ruleRow = ({ behaviour, rule, uses, lastUsedAt, state, note }: ListedRule) => [
  behaviour,
  uses > 0 ? counted(uses, 'use') : 'unused',
  isoTime(lastUsedAt)?.slice(0, 10) ?? '',
  // The rule and its note share the last cell, so that one long rule does not push the other rows apart.
  note ? `${rule}  ← ${state === 'active' ? '' : `${state}: `}${note}` : rule,
];

function proposalLines({ proposals, fileForProposals }: RuleListing): string[] {
  const rows = proposals.map(({ rule, approvals, examples }) => [
    counted(approvals, 'prompt'),
    rule,
    rule.endsWith(' *)') ? `such as ${label(examples[0] ?? '', WIDEST_INPUT)}` : '',
  ]);
  const items = proposals.map(({ rule }) => JSON.stringify(rule)).join(', ');
  return rows.length > 0
    ? [...table(rows, INDENT), '', `Paste into permissions.allow in ${fileForProposals}:`, INDENT + items]
    : [];
}

export function ruleListingText(listing: RuleListing): string[] {
  const { mode, rules } = listing;
  const idle = rules.filter(({ state }) => state !== 'active').length;
  return [
    `${counted(rules.length, 'permission rule')}${idle > 0 ? `, ${idle} of them without effect` : ''}. The mode is ${mode}.`,
    ...[...groupBy(rules, ({ file }) => file)].flatMap(([file, own]) => section(file, table(own.map(ruleRow), INDENT))),
    ...section('Rules that would have saved the most prompts', proposalLines(listing)),
  ];
}
