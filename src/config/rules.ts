// Permission rules: their parts, and what they match.
import { ELLIPSIS } from '../basics/plain.ts';
import { RULE_LISTS, type RuleList } from '../formats/settings.ts';
import { ruleFiles } from './effective.ts';
import type { SettingsFile, Workspace } from './workspace.ts';

export interface Rule {
  readonly text: string;
  readonly list: RuleList;
  readonly file: SettingsFile;
  /** Absent where the text is not of the form `Tool` or `Tool(content)`. */
  readonly tool?: string;
  readonly content?: string;
  readonly parameter?: { readonly name: string; readonly value: string };
}

/** A colon alone makes no parameter rule: `Bash(git diff:*)` and `Agent(plugin:name)` have one too. */
const PARAMETERS = new Map([
  ['Agent', 'model isolation subagent_type run_in_background effort name description prompt'],
  ['Bash', 'command run_in_background dangerouslyDisableSandbox timeout description'],
  ['Read', 'file_path offset limit pages'],
  ['Edit', 'file_path old_string new_string replace_all'],
  ['Write', 'file_path content'],
  ['NotebookEdit', 'notebook_path cell_type edit_mode'],
  ['Grep', 'path pattern glob type output_mode'],
  ['Glob', 'path pattern'],
  ['WebFetch', 'url prompt'],
]);

function parseRule(text: string, list: RuleList, file: SettingsFile): Rule {
  const [, name, content] = /^([^()\s]+)(?:\((.+)\))?$/s.exec(text) ?? [];
  const tool = name === 'Task' ? 'Agent' : name;
  const [, key = '', value = ''] = /^\s*(\w+)\s*:\s*(.*)$/s.exec(content ?? '') ?? [];
  const named = tool?.startsWith('mcp__')
    ? key !== ''
    : PARAMETERS.get(tool ?? '')
        ?.split(' ')
        .includes(key);
  const isPrefix = tool === 'Bash' && value === '*';
  return {
    text,
    list,
    file,
    tool,
    content,
    parameter: named && !isPrefix ? { name: key, value: value.trim() } : undefined,
  };
}

export const rulesOf = (workspace: Workspace): Rule[] =>
  ruleFiles(workspace).flatMap((file) =>
    RULE_LISTS.flatMap((list) => [...new Set(file.settings.rules[list])].map((text) => parseRule(text, list, file))),
  );

export const placeOf = ({ file, list }: Rule): string => `${file.path}: permissions.${list}`;

/** `*` stands for anything. Matched piece by piece, since a pattern of many stars makes a regular expression crawl. */
export function wildcardMatches(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return pattern === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at === -1 ? -1 : text.indexOf(piece, at);
    at = found === -1 ? -1 : found + piece.length;
  }
  return at !== -1 && text.length - last.length >= at && text.endsWith(last);
}

export function commandMatches(content: string, command: string): boolean {
  const pattern = content.trim().replace(/:\*$/, ' *');
  const bare = /^([^*]*) \*$/.exec(pattern)?.[1];
  return command === bare || wildcardMatches(pattern, command);
}

/** `**` stands for any number of folders, and `*` for part of one name. */
function namesMatch(patterns: readonly string[], names: readonly string[]): boolean {
  let reached = [0];
  for (const pattern of patterns) {
    const [first] = reached;
    if (first === undefined) return false;
    reached =
      pattern === '**'
        ? Array.from({ length: names.length - first + 1 }, (_, skipped) => first + skipped)
        : reached.filter((at) => at < names.length && wildcardMatches(pattern, names[at] ?? '')).map((at) => at + 1);
  }
  return reached.includes(names.length);
}

/** `path` is relative to the project wherever it lies inside it. */
function pathMatches(content: string, path: string): boolean {
  if (content.startsWith('//')) return namesMatch(content.slice(1).split('/'), path.split('/'));
  if (/^(\/|~\/|\.\.\/)/.test(path)) return false;
  const patterns = content.includes('/') ? content.replace(/^\.?\//, '').split('/') : ['**', content];
  return namesMatch(patterns, path.split('/'));
}

const GOVERNED_BY_EDIT = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);
const READ_ONLY_COMMAND = /^(cd|ls|cat|echo|pwd|head|tail|grep|wc)( |$)/;

function allows({ tool, content }: Rule, called: string, input: string): boolean {
  if (tool === 'Edit' && GOVERNED_BY_EDIT.has(called)) return !content || pathMatches(content, input);
  if (tool?.startsWith('mcp__')) return !content && (wildcardMatches(tool, called) || called.startsWith(`${tool}__`));
  if (tool !== called) return false;
  if (!content || content === '*') return true;
  if (tool === 'Bash') return commandMatches(content, input);
  if (tool === 'WebFetch') return URL.canParse(input) && wildcardMatches(content, `domain:${new URL(input).hostname}`);
  return tool === 'Read' ? pathMatches(content, input) : content === input;
}

/** One of `rules` that would have let this call through, where that is certain. */
export function ruleAllowing(rules: readonly Rule[], tool: string, input: string): Rule | undefined {
  const find = (part: string) => rules.find((rule) => allows(rule, tool, part));
  if (tool !== 'Bash') return find(input);
  const command = input.replace(/\d?>\s*(&\d|\/dev\/null)/g, '');
  // The client checks a substituted command, and a file that output is sent to, on their own.
  if (command.endsWith(ELLIPSIS) || /[$<]\(|[`>]/.test(command)) return undefined;
  const parts = command.split(/&&|\|\||[;|&]/);
  const needed = parts.map((part) => part.trim()).filter((part) => part && !READ_ONLY_COMMAND.test(part));
  return needed.every(find) ? needed.map(find)[0] : undefined;
}
