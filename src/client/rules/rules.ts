// Permission rules: their parts, and what they match.
import { memo } from '../../basics/memo.ts';
import { ruleFiles } from '../settings/effective.ts';
import { RULE_LISTS, type RuleList, type Settings } from '../settings/settings.ts';
import type { SettingsFile, Workspace } from '../settings/workspace.ts';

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
const PARAMETERS = new Map(
  Object.entries({
    Agent: 'model isolation subagent_type run_in_background effort name description prompt',
    Bash: 'command run_in_background dangerouslyDisableSandbox timeout description',
    Read: 'file_path offset limit pages',
    Edit: 'file_path old_string new_string replace_all',
    Write: 'file_path content',
    NotebookEdit: 'notebook_path cell_type edit_mode',
    Grep: 'path pattern glob type output_mode',
    Glob: 'path pattern',
    WebFetch: 'url prompt',
  }).map(([tool, names]) => [tool, names.split(' ')]),
);

function parameterOf(tool = '', content = ''): Rule['parameter'] {
  const [, name, value = ''] = /^\s*(\w+)\s*:\s*(.*)$/s.exec(content) ?? [];
  if (!name || (tool === 'Bash' && value === '*')) return undefined;
  return tool.startsWith('mcp__') || PARAMETERS.get(tool)?.includes(name) ? { name, value: value.trim() } : undefined;
}

export function parseRule(text: string, list: RuleList, file: SettingsFile): Rule {
  const parts = /^([^()\s]+)(?:\((.+)\))?$/s.exec(text);
  const tool = parts?.[1] === 'Task' ? 'Agent' : parts?.[1];
  const content = parts?.[2];
  return {
    text,
    list,
    file,
    tool,
    content,
    parameter: content?.includes(':') ? parameterOf(tool, content) : undefined,
  };
}

const rulesIn = memo((files: Workspace['files']): readonly Rule[] =>
  ruleFiles({ files }).flatMap((file) =>
    RULE_LISTS.flatMap((list) => [...new Set(file.settings.rules[list])].map((text) => parseRule(text, list, file))),
  ),
);

/** The same list for as long as the settings files are the same. */
export const rulesOf = ({ files }: Workspace): readonly Rule[] => rulesIn(files);

/** The `a` of a path `/a/b`, which starts from a folder that depends on the rule's file. */
export const firstNameOf = (path: string): string | undefined => /^\/([^/]+)/.exec(path)?.[1];

export const firstNamesIn = memo(({ rules }: Settings): string[] =>
  RULE_LISTS.flatMap((list) => rules[list])
    .filter((text) => text.includes('(/'))
    .flatMap((text) => firstNameOf(text.slice(text.indexOf('(') + 1, -1)) ?? []),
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
export function pathMatches(content: string, path: string): boolean {
  if (content.startsWith('//')) return namesMatch(content.slice(1).split('/'), path.split('/'));
  if (/^(\/|~\/|\.\.\/)/.test(path)) return false;
  const patterns = content.includes('/') ? content.replace(/^\.?\//, '').split('/') : ['**', content];
  return namesMatch(patterns, path.split('/'));
}

export const EDITING_TOOLS = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);

/** The client always asks before it changes one of these, whatever the allow rules say. */
export const PROTECTED_PATH =
  /^(\.?\/|~\/)?(\.(git|vscode|idea|husky)(\/|$)|\.(mcp\.json|bashrc|zshrc)$|\.claude\/(settings|skills|agents|commands))/;
