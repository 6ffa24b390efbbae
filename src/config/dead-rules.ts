// Why a permission rule can never match. `test/client/dead-rules.check.mjs` tries the reasons on the real client.
import { isBefore } from '../basics/version.ts';
import { FAMILIES, familyOf } from '../models/identity.ts';
import { commandMatches, type Rule, rulesOf, wildcardMatches } from './rules.ts';
import type { Workspace } from './workspace.ts';

export interface DeadRule {
  readonly rule: Rule;
  readonly why: string;
  /** A rule that does what this one was meant to do, if there is one. */
  readonly instead?: string;
}

type Diagnosis = Omit<DeadRule, 'rule'> | undefined | false;
type Check = (rule: Rule & { tool: string }, context: { workspace: Workspace; version?: string }) => Diagnosis;

/** Today's tools, and those that older clients had. */
const TOOLS = `Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit EndConversation
  EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor
  NotebookEdit OfferChromeSetup PowerShell Projects PushNotification Read ReadMcpResourceDirTool ReadMcpResourceTool
  ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserFile SendUserMessage
  SetGoal ShareOnboardingGuide ShowOnboardingRolePicker Skill SubagentHandback TaskCreate TaskGet TaskList TaskStop
  TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write BashOutput Cd KillBash KillShell
  LS MultiEdit NotebookRead SlashCommand StructuredOutput Task TaskOutput TeamCreate TeamDelete TodoRead`.split(/\s+/);

const MAIN_FIELDS = new Set(['command', 'file_path', 'path', 'notebook_path', 'url']);
const PATH_RULE_FOR = new Map([
  ['Write', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['NotebookEdit', 'Edit'],
  ['Glob', 'Read'],
  ['Grep', 'Read'],
]);
const PROTECTED_PATH =
  /^(\.?\/|~\/)?(\.(git|vscode|idea|husky)(\/|$)|\.(mcp\.json|bashrc|zshrc)$|\.claude\/(settings|skills|agents|commands))/;

const toolName: Check = ({ tool, list, text }) => {
  if (tool.includes('*')) {
    return list === 'allow' && !/^mcp__[^*]+__/.test(tool) && { why: 'an allow rule cannot have `*` for its tool' };
  }
  if (TOOLS.includes(tool) || tool.includes('_')) return undefined;
  const meant = TOOLS.find((name) => name.toLowerCase() === tool.toLowerCase());
  if (meant) return { why: 'tool names are case-sensitive', instead: text.replace(tool, meant) };
  return list !== 'allow' && { why: 'the client has no tool of that name' };
};

const mcpContent: Check = ({ tool, content, parameter, list }) =>
  tool.startsWith('mcp__') &&
  content !== undefined &&
  !(parameter && list !== 'allow' && /^mcp__[^*]+__[^*]+$/.test(tool)) && {
    why: 'an MCP rule takes nothing in parentheses but, in deny and ask, one parameter of one tool',
    instead: tool,
  };

const parameterRule: Check = ({ tool, parameter, list }, { version }) => {
  if (!parameter) return undefined;
  const { name, value } = parameter;
  if (MAIN_FIELDS.has(name) && !tool.startsWith('mcp__')) {
    const instead = tool === 'WebFetch' ? undefined : `${PATH_RULE_FOR.get(tool) ?? tool}(${value})`;
    return { why: `\`${name}\` is the tool's main field, which a parameter rule cannot name`, instead };
  }
  if (list === 'allow') return { why: 'parameter rules work only in deny and ask' };
  if (isBefore(version, '2.1.178')) return { why: 'parameter rules need Claude Code 2.1.178 or later' };
  const second = /,\s*\w+\s*:/.exec(value);
  if (second) return { why: 'a rule takes one parameter', instead: `${tool}(${name}:${value.slice(0, second.index)})` };
  if (tool !== 'Agent' || name !== 'model' || FAMILIES.some((alias) => wildcardMatches(value, alias))) return undefined;
  const family = familyOf(value);
  return { why: `a call names only ${FAMILIES.join(', ')}`, instead: family && `Agent(model:${family})` };
};

const pathRule: Check = ({ tool, content, parameter, list }, { workspace }) => {
  if (!content || content === '*' || parameter) return undefined;
  const consulted = PATH_RULE_FOR.get(tool);
  if (consulted)
    return { why: `paths are checked against ${consulted} rules only`, instead: `${consulted}(${content})` };
  if (tool !== 'Read' && tool !== 'Edit') return undefined;
  const top = /^\/(Users|home|root|etc|tmp|var|usr|opt|private)\//.exec(content)?.[1];
  if (top && !workspace.topLevelNames.includes(top)) {
    return {
      why: 'one leading slash makes a path relative; an absolute one needs two',
      instead: `${tool}(/${content})`,
    };
  }
  return (
    list === 'allow' &&
    tool === 'Edit' &&
    PROTECTED_PATH.test(content) && { why: 'no rule pre-approves a protected path' }
  );
};

// Further on, a colon may be meant: `npm run test:* --watch` matches a script called `test:unit`.
const colonMidPattern: Check = ({ tool, content = '' }) =>
  tool === 'Bash' &&
  /^(\S+|(git|gh|npm|docker|kubectl|cargo) [a-z-]+):\*./.test(content) && {
    why: '`:*` is a wildcard only at the end, so here the colon must be in the command',
    instead: `Bash(${content.replace(':*', ' *')})`,
  };

const webAddress: Check = ({ tool, content, parameter }) =>
  tool === 'WebFetch' &&
  !parameter &&
  !/^(\*$|domain:|$)/.test(content ?? '') && {
    why: 'a WebFetch rule must begin with `domain:`',
    instead: `WebFetch(domain:${content?.replace(/^\w+:\/\/|[/:].*$/g, '')})`,
  };

const CHECKS = [toolName, mcpContent, parameterRule, pathRule, colonMidPattern, webAddress];

function diagnose(rule: Rule, context: Parameters<Check>[1]): Diagnosis {
  const { tool, text } = rule;
  if (tool) return CHECKS.map((check) => check({ ...rule, tool }, context)).find(Boolean);
  const mended = text
    .trim()
    .replace(/\s+\(/, '(')
    .replace(/\(\)$/, '')
    .replace(/^([^)]*\([^)]*)$/, '$1)');
  return { why: 'it is not of the form `Tool` or `Tool(pattern)`', instead: mended === text ? undefined : mended };
}

function covers(wide: Rule, { tool = '', content }: Rule): boolean {
  if (!wide.tool || !wildcardMatches(wide.tool, tool)) return false;
  if (!wide.content || wide.content === '*' || wide.content === content) return true;
  return (
    tool === 'Bash' &&
    !wide.parameter &&
    content !== undefined &&
    commandMatches(wide.content, content.replace(/:\*$/, ' *'))
  );
}

export function deadRules(workspace: Workspace, version?: string): DeadRule[] {
  const rules = rulesOf(workspace).map((rule) => ({ rule, diagnosis: diagnose(rule, { workspace, version }) }));
  const blocking = rules.flatMap(({ rule, diagnosis }) => (rule.list !== 'allow' && !diagnosis ? rule : []));
  return rules.flatMap(({ rule, diagnosis }) => {
    if (diagnosis) return { rule, ...diagnosis };
    // A `!` pattern makes an exception, which may be for this very rule.
    const excepted = blocking.some(({ tool, content }) => tool === rule.tool && content?.startsWith('!'));
    const cover = rule.list === 'allow' && !excepted && blocking.find((wide) => covers(wide, rule));
    return cover
      ? { rule, why: `a wider or equal ${cover.list} rule in ${cover.file.scope} settings always comes first` }
      : [];
  });
}
