// Finds the rules that match one thing: a tool, a command, a path, or another tool's input.

import { groupBy, maxBy, unique } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { BUILT_IN_TYPES } from '../settings/model-choice.ts';
import type { Folders } from '../settings/workspace.ts';
import { matchedDepths, namesBelow, type PathPattern, pathPatternOf } from './path-patterns.ts';
import { isBare, type Rule, type ToolRequest } from './rules.ts';
import { commandMatches, hostMatches, singleSpaced, wildcardMatches } from './wildcards.ts';

export type RuleQuery =
  | { readonly tool: string }
  | { readonly command: string }
  /** `folders` are those that a relative pattern in deny and ask starts from. In allow it is only the first. */
  | { readonly access: 'Read' | 'Edit'; readonly path: string; readonly folders: readonly string[] }
  | { readonly request: ToolRequest };

export const isSkippedWildcard = ({ tool = '', list }: Rule): boolean =>
  list === 'allow' && tool.includes('*') && !/^mcp__[^*]+__/.test(tool);

function namesTool(rule: Rule, tool: string): boolean {
  const named = rule.tool ?? '';
  const isServer = named.startsWith('mcp__') && !named.includes('__', 'mcp__'.length);
  return !isSkippedWildcard(rule) && (wildcardMatches(named, tool) || (isServer && tool.startsWith(`${named}__`)));
}

function skillMatches(content: string, skill: string): boolean {
  const name = content.replace(/^\//, '');
  return /[ :]\*$/.test(name) ? skill.startsWith(name.slice(0, -2)) : name === skill;
}

/** The client finds a built-in agent in any letter case, and then asks the rules about its true name too. */
const agentMatches = (content: string, type: string) =>
  content === type || (BUILT_IN_TYPES.includes(content) && content.toLowerCase() === type.toLowerCase());

/** For the rules that have content, and are about neither a command nor a path. */
function inputMatcher({ tool, subject, parameter: named }: ToolRequest): (rule: Rule) => boolean {
  const given = [named, tool === 'Agent' ? { name: 'subagent_type', value: subject } : undefined];
  const host = tool === 'WebFetch' ? URL.parse(subject)?.hostname : undefined;
  return ({ tool: ruled, content = '', parameter, list }) => {
    if (ruled !== tool) return false;
    if (parameter) {
      const { value } = given.find((one) => one?.name === parameter.name) ?? {};
      return list !== 'allow' && Boolean(value && wildcardMatches(parameter.value, value));
    }
    if (host) return content.startsWith('domain:') && hostMatches(content.slice('domain:'.length), host);
    if (list === 'ask') return false;
    return tool === 'Skill' ? skillMatches(content, subject) : tool === 'Agent' && agentMatches(content, subject);
  };
}

/** What every command that the rule matches begins with. */
function literalStart({ content = '' }: Rule): string {
  const star = content.indexOf('*');
  return singleSpaced(star === -1 ? content : content.slice(0, star).replace(/[ :]$/, '')).trim();
}

/** Filed by their literal start, so that thousands of commands need not each try thousands of rules. */
function commandFinder(rules: readonly Rule[]): (command: string) => Rule[] {
  const byStart = groupBy(rules, literalStart);
  const lengths = unique([...byStart.keys()].map(({ length }) => length));
  return (command) => {
    const text = singleSpaced(command);
    return lengths
      .flatMap((length) => (length <= text.length && byStart.get(text.slice(0, length))) || [])
      .filter(({ content = '' }) => commandMatches(content, command));
  };
}

/** The longest text that is in every path which the rule matches. */
function literalIn({ content = '' }: Rule): string {
  const [unescaped = ''] = content
    .toLowerCase()
    .replace(/^[!.~]+/, '')
    .split(/[[\\]/, 1);
  return maxBy(unescaped.split(/[*?/ ]/), ({ length }) => length) ?? '';
}

/** Gives the few rules that might match a path, in their order, so that the others are never compiled. */
function pathCandidates(rules: readonly Rule[]): (path: string) => Rule[] {
  const literals = rules.map(literalIn);
  return (path) => {
    const text = path.toLowerCase();
    return rules.filter((_, at) => text.includes(literals[at] ?? ''));
  };
}

/** As in gitignore, a later `!` of the same list takes a match back, but not for what lies below a matched folder. */
function rulesOverPath(
  rules: readonly Rule[],
  patternOf: (rule: Rule) => PathPattern,
  path: string,
  folders: readonly string[],
): Rule[] {
  const namesFrom = new Map<string, string[] | undefined>();
  const depthsOf = (rule: Rule) => {
    const pattern = patternOf(rule);
    const starts = pattern.anchor ? [pattern.anchor] : rule.list === 'allow' ? folders.slice(0, 1) : folders;
    return starts.flatMap((start) => {
      if (!namesFrom.has(start)) namesFrom.set(start, namesBelow(start, path));
      const names = namesFrom.get(start);
      return names ? matchedDepths(pattern, names).map((depth) => names.length - depth) : [];
    });
  };
  const excepted = new Set<string>();
  const found: Rule[] = [];
  for (const rule of rules.toReversed()) {
    const matches = depthsOf(rule).map((height) => `${height} ${rule.list} ${rule.file.path}`);
    if (patternOf(rule).isException) for (const match of matches) excepted.add(match);
    else if (matches.some((match) => !excepted.has(match))) found.push(rule);
  }
  return found.reverse();
}

const kindOfRule = (rule: Rule) =>
  isBare(rule) ? 'tool' : !rule.parameter && /^(Bash|Read|Edit)$/.test(rule.tool ?? '') ? rule.tool : 'input';

export type RuleFinder = (query: RuleQuery) => readonly Rule[];

export function ruleFinder(rules: readonly Rule[], folders: Folders): RuleFinder {
  const byKind = groupBy(rules, kindOfRule);
  const ofKind = (kind: string) => byKind.get(kind) ?? [];
  const patternOf = memo((rule: Rule) => pathPatternOf(rule, folders));
  const [forCommands, forPaths] = [memo(commandFinder), memo(pathCandidates)];
  return (query) => {
    if ('tool' in query) return ofKind('tool').filter((rule) => namesTool(rule, query.tool));
    if ('command' in query) return forCommands(ofKind('Bash'))(query.command);
    if ('path' in query)
      return rulesOverPath(forPaths(ofKind(query.access))(query.path), patternOf, query.path, query.folders);
    return ofKind('input').filter(inputMatcher(query.request));
  };
}
