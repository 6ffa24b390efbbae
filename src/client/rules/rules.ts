// Permission rules, and the calls that they are about.
import { memo } from '../../basics/memo.ts';
import { ruleFiles } from '../settings/effective.ts';
import { type PermissionSettings, RULE_LISTS, type RuleList } from '../settings/permission-settings.ts';
import type { SettingsPlace, Workspace } from '../settings/workspace.ts';

export interface Parameter {
  readonly name: string;
  readonly value: string;
}

/** A call, as far as rules look at it. */
export interface ToolRequest {
  readonly tool: string;
  /** The whole command, or the path, the URL, the type of agent or the skill. Empty for other tools. */
  readonly subject: string;
  readonly parameter?: Parameter;
}

/** The one parameter that is read from the records: the model that an `Agent` call names. */
export const modelParameter = (model: string | undefined): Parameter | undefined =>
  model ? { name: 'model', value: model } : undefined;

export interface Rule {
  readonly text: string;
  readonly list: RuleList;
  readonly file: SettingsPlace;
  /** Absent where the text is not of the form `Tool` or `Tool(content)`. */
  readonly tool?: string;
  readonly content?: string;
  readonly parameter?: Parameter;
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

function parameterOf(tool: string, content: string): Parameter | undefined {
  const colon = content.indexOf(':');
  const name = content.slice(0, colon).trim();
  if (!(tool.startsWith('mcp__') ? /^\w+$/.test(name) : PARAMETERS.get(tool)?.includes(name))) return undefined;
  const value = content.slice(colon + 1).trim();
  return tool === 'Bash' && value === '*' ? undefined : { name, value };
}

/** The parts of `Tool` or `Tool(content)`. */
export function splitRule(text: string): Pick<Rule, 'tool' | 'content' | 'parameter'> {
  if (!/^[^()\s]+(\(.+\))?$/s.test(text)) return {};
  const open = text.indexOf('(');
  const name = open === -1 ? text : text.slice(0, open);
  const tool = name === 'Task' ? 'Agent' : name;
  const content = open === -1 ? undefined : text.slice(open + 1, -1);
  return { tool, content, parameter: content?.includes(':') ? parameterOf(tool, content) : undefined };
}

export function parseRule(text: string, list: RuleList, file: SettingsPlace): Rule {
  const { tool, content, parameter } = splitRule(text);
  const isEscaped = tool === 'Bash' && content?.includes('\\');
  return { text, list, file, tool, content: isEscaped ? content?.replace(/\\([\\()])/g, '$1') : content, parameter };
}

const rulesIn = memo((files: Workspace['files']): readonly Rule[] =>
  ruleFiles({ files }).flatMap((file) =>
    RULE_LISTS.flatMap((list) => [...new Set(file.settings.rules[list])].map((text) => parseRule(text, list, file))),
  ),
);

/** The same list for as long as the settings files are the same. */
export const rulesOf = ({ files }: Pick<Workspace, 'files'>): readonly Rule[] => rulesIn(files);

/** Whether a rule is about every use of its tool. */
export const isBare = ({ tool, content }: Rule): boolean =>
  content === undefined || (content === '*' && !tool?.startsWith('mcp__'));

/** The `a` of a path `/a/b`, which starts from a folder that depends on the rule's file. */
export const firstNameOf = (path: string): string | undefined => /^\/([^/]+)/.exec(path)?.[1];

export const firstNamesIn = memo(({ rules }: PermissionSettings): string[] =>
  RULE_LISTS.flatMap((list) => rules[list])
    .filter((text) => text.includes('(/'))
    .flatMap((text) => firstNameOf(text.slice(text.indexOf('(') + 1, -1)) ?? []),
);

export const placeOf = ({ file, list }: Rule): string => `${file.path}: permissions.${list}`;

/** Which rules with a path speak for each file tool. */
export const PATH_RULE_TOOLS: ReadonlyMap<string, 'Read' | 'Edit'> = new Map([
  ['Read', 'Read'],
  ...['Edit', 'Write', 'MultiEdit', 'NotebookEdit'].map((tool) => [tool, 'Edit'] as const),
]);

export const takesSubject = (tool: string): boolean =>
  PATH_RULE_TOOLS.has(tool) || ['Bash', 'WebFetch', 'Agent', 'Skill'].includes(tool);
