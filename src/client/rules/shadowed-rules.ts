// Rules that never decide, because a stronger rule takes all that they match.
import { join } from 'node:path';
import { memo } from '../../basics/memo.ts';
import { RULE_LISTS } from '../settings/permission-settings.ts';
import type { Folders } from '../settings/workspace.ts';
import { anchoredPattern } from './path-patterns.ts';
import { foldersOf, type PolicySource } from './policy.ts';
import { type RuleFinder, type RuleQuery, ruleFinder } from './rule-index.ts';
import { isBare, type Rule, rulesOf } from './rules.ts';

/** Stands for any text. Only a wildcard matches it, so a rule that matches it matches whatever else could be there. */
const ANY = '\u0001\u0001';

/** A rule is matched against the others as if it were a call, so a very long one would cost quadratic time. */
const LONGEST_COMPARED = 500;

/** The shallowest and a deeper one of the paths that a rule matches. */
function pathsStandingFor(rule: Rule, folders: Folders): string[] {
  const { anchor = folders.start, pattern, hasFixedDepth } = anchoredPattern(rule, folders);
  const whole = `${hasFixedDepth ? '' : '**/'}${pattern}`.replace(/\/(\*\*)?$/, '/**/*');
  return ['', `${ANY}/${ANY}/`].map((more) => join(anchor, whole.replaceAll('**/', more).replaceAll('*', ANY)));
}

/** Each list of queries is one way to cover the rule: by a single rule that answers them all. */
function waysToCover(rule: Rule, folders: Folders): RuleQuery[][] {
  const { tool = '', content = '', parameter } = rule;
  const forTool = [{ tool: /^mcp__(?!.*__)/.test(tool) ? `${tool}__*` : tool }];
  if (isBare(rule) || content.length > LONGEST_COMPARED) return [forTool];
  if (tool === 'Bash' && !parameter)
    return [forTool, [{ command: content.replace(/:\*$/, ' *').replaceAll('*', ANY) }]];
  if ((tool === 'Read' || tool === 'Edit') && !parameter) {
    const about = (access: 'Read' | 'Edit') =>
      pathsStandingFor(rule, folders).map((path) => ({ access, path, folders: [folders.start] }));
    // A bare `Edit` leaves Write alone, which a rule with a path covers too.
    return tool === 'Read' ? [forTool, about('Read')] : [about('Edit')];
  }
  const subject = tool === 'WebFetch' ? content.replace('domain:', 'https://') : content;
  return [forTool, [{ request: { tool, subject, parameter } }]];
}

function coverOf(rule: Rule, find: RuleFinder, folders: Folders): Rule | undefined {
  const isStronger = ({ list }: Rule) => RULE_LISTS.indexOf(list) > RULE_LISTS.indexOf(rule.list);
  const covers = waysToCover(rule, folders).flatMap((queries) => {
    const [first = [], ...others] = queries.map(find);
    return first.filter((cover) => isStronger(cover) && others.every((found) => found.includes(cover)));
  });
  return covers[0];
}

const kept = memo((_: readonly Rule[]): { covers?: ReadonlyMap<Rule, Rule> } => ({}));

function findCovers(rules: readonly Rule[], folders: Folders): Map<Rule, Rule> {
  const stronger = rules.filter(({ list }) => list !== 'allow');
  // A `!` pattern makes an exception, which may be for the very rule that seems covered.
  const excepted = new Set(stronger.flatMap(({ tool, content }) => (content?.startsWith('!') ? tool : [])));
  const find = ruleFinder(stronger, folders);
  const weaker = rules.filter(
    ({ list, tool }) => stronger.length > 0 && list !== 'deny' && tool && !excepted.has(tool),
  );
  return new Map(
    weaker.map((rule) => [rule, coverOf(rule, find, folders)]).filter((pair): pair is [Rule, Rule] => Boolean(pair[1])),
  );
}

/** Each such rule, and the one that covers it. Worked out once for as long as the settings files are the same. */
export function shadowedRules(source: PolicySource): ReadonlyMap<Rule, Rule> {
  const rules = rulesOf(source);
  const known = kept(rules);
  known.covers ??= findCovers(rules, foldersOf(source));
  return known.covers;
}
