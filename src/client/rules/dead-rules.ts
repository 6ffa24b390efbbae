// Why a permission rule can never match. `test/client/dead-rules.check.mjs` tries the reasons on the real client.
import { memo } from '../../basics/memo.ts';
import { holdsSecret } from '../../basics/secrets.ts';
import { isBefore } from '../../basics/version.ts';
import { FAMILIES, familyOf } from '../models/identity.ts';
import type { Folders, Workspace } from '../settings/workspace.ts';
import { isProtected } from './protected-paths.ts';
import { isSkippedWildcard } from './rule-index.ts';
import { firstNameOf, isBare, parseRule, type Rule, rulesOf } from './rules.ts';
import { wildcardMatches } from './wildcards.ts';

export interface DeadRule {
  readonly rule: Rule;
  readonly why: string;
  /** The rules that do what this one was meant to do, if there are any. */
  readonly instead?: readonly string[];
}

type Fault = Omit<DeadRule, 'rule'> | undefined | false;
type Context = Pick<Workspace, 'anchoredNames' | 'folders'> & { readonly version?: string };
type Check = (rule: Rule & { tool: string }, context: Context) => Fault;

/** Today's tools, their aliases, and those that older clients had. */
const TOOLS = `Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit EndConversation
  EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor
  NotebookEdit OfferChromeSetup PowerShell Projects PushNotification Read ReadMcpResourceDirTool ReadMcpResourceTool
  ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserFile SendUserMessage
  SetGoal ShareOnboardingGuide ShowOnboardingRolePicker Skill SubagentHandback TaskCreate TaskGet TaskList TaskStop
  TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write BashOutput Cd KillBash KillShell
  LS MultiEdit NotebookRead SlashCommand StructuredOutput Task TaskOutput TeamCreate TeamDelete TodoRead
  Brief ListMcpResources ListPeers ProposeGoal ReadMcpResource ReadMcpResourceDir`.split(/\s+/);

const MOST_MENDS = 6;
const MOST_FORMS = 30;

const MAIN_FIELDS = new Set(['command', 'file_path', 'path', 'notebook_path', 'url']);
const PATH_RULE_FOR = new Map([
  ['Write', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['NotebookEdit', 'Edit'],
  ['Glob', 'Read'],
  ['Grep', 'Read'],
]);
const VARIABLE_STARTS = new Map([
  ['HOME', '~'],
  ['PWD', '.'],
  ['CLAUDE_PROJECT_DIR', '.'],
]);

const toolName: Check = (rule) => {
  const { tool, list, text } = rule;
  if (tool.includes('*')) return isSkippedWildcard(rule) && { why: 'an allow rule cannot have `*` for its tool' };
  if (TOOLS.includes(tool) || tool.includes('_')) return undefined;
  const meant = TOOLS.find((name) => name.toLowerCase() === tool.toLowerCase());
  if (meant) return { why: 'tool names are case-sensitive', instead: [text.replace(tool, meant)] };
  return list !== 'allow' && { why: 'the client has no tool of that name' };
};

const mcpContent: Check = ({ tool, content, parameter, list }) =>
  tool.startsWith('mcp__') &&
  content !== undefined &&
  !(parameter && list !== 'allow' && /^mcp__[^*]+__[^*]+$/.test(tool)) && {
    why: 'an MCP rule takes nothing in parentheses but, in deny and ask, one parameter of one tool',
    instead: [tool],
  };

const parameterRule: Check = ({ tool, parameter, list }, { version }) => {
  if (!parameter) return undefined;
  const { name, value } = parameter;
  if (MAIN_FIELDS.has(name) && !tool.startsWith('mcp__')) {
    const instead = tool === 'WebFetch' ? undefined : [`${PATH_RULE_FOR.get(tool) ?? tool}(${value})`];
    return { why: `\`${name}\` is the tool's main field, which a parameter rule cannot name`, instead };
  }
  if (list === 'allow') return { why: 'parameter rules work only in deny and ask' };
  if (isBefore(version, '2.1.178')) return { why: 'parameter rules need Claude Code 2.1.178 or later' };
  const second = /,\s*\w+\s*:/.exec(value);
  if (second)
    return { why: 'a rule takes one parameter', instead: [`${tool}(${name}:${value.slice(0, second.index)})`] };
  if (tool !== 'Agent' || name !== 'model' || FAMILIES.some((alias) => wildcardMatches(value, alias))) return undefined;
  const family = familyOf(value);
  return { why: `a call names only ${FAMILIES.join(', ')}`, instead: family && [`Agent(model:${family})`] };
};

const pathRule: Check = ({ tool, content, parameter, list }) => {
  if (!content || content === '*' || parameter) return undefined;
  const consulted = PATH_RULE_FOR.get(tool);
  if (consulted)
    return { why: `paths are checked against ${consulted} rules only`, instead: [`${consulted}(${content})`] };
  if (tool !== 'Read' && tool !== 'Edit') return undefined;
  if (content.split('/').includes('..')) return { why: 'a pattern cannot go up with `..`' };
  // `.claude/**` still reaches the worktrees in it.
  const isAllProtected = tool === 'Edit' && isProtected(content.replace(/\.claude(\/\*{0,2})?$/, ''));
  return list === 'allow' && isAllProtected && { why: 'no rule pre-approves a protected path' };
};

const namedInAsk: Check = (rule) =>
  rule.list === 'ask' &&
  (rule.tool === 'Agent' || rule.tool === 'Skill') &&
  !isBare(rule) &&
  !rule.parameter && { why: `in ask, only a bare \`${rule.tool}\` counts` };

const SYSTEM_FOLDER = /^\/(Users|home|root|etc|tmp|var|usr|opt|private)\//;

const misplacedAnchor: Check = ({ tool, content = '', file }, { anchoredNames, folders }) => {
  const name = (tool === 'Read' || tool === 'Edit') && firstNameOf(content);
  if (!name) return undefined;
  const isIn = (folder: keyof Folders) => anchoredNames?.[folder].includes(name);
  if (isIn(file.scope === 'user' ? 'config' : 'start')) return undefined;
  const why = "in the user's settings, one leading slash means ~/.claude";
  if (file.scope === 'user' && isIn('start')) return { why, instead: [`${tool}(.${content})`] };
  if (
    SYSTEM_FOLDER.test(content) ||
    (folders && [folders.start, folders.home].some((it) => content.startsWith(`${it}/`)))
  )
    return {
      why: 'one leading slash makes a path relative; an absolute one needs two',
      instead: [`${tool}(/${content})`],
    };
  return file.scope === 'user' && isIn('home') && { why, instead: [`${tool}(~${content})`] };
};

/** Shell habits that a path pattern takes literally. */
const shellSyntaxInPath: Check = ({ tool, content, parameter }) => {
  if ((tool !== 'Read' && tool !== 'Edit') || !content || parameter) return undefined;
  const asRules = (...paths: string[]) => paths.map((path) => `${tool}(${path})`);
  const [, variable, rest] = /^\/*\$\{?([A-Z_]+)\}?(\/.*)$/.exec(content) ?? [];
  if (variable) {
    const start = VARIABLE_STARTS.get(variable);
    return {
      why: 'variables are not expanded in a path',
      instead: start === undefined ? undefined : asRules(start + rest),
    };
  }
  const braces = [...content.matchAll(/\{([^{}]*)\}/g)].find(([, choices]) => choices?.includes(','));
  if (braces) {
    const [before, after] = [content.slice(0, braces.index), content.slice(braces.index + braces[0].length)];
    const paths = braces[1]?.split(',', MOST_FORMS + 1).map((choice) => `${before}${choice}${after}`) ?? [];
    return { why: 'braces are not expanded in a path', instead: asRules(...paths) };
  }
  return (
    content.endsWith(':*') && { why: '`:*` is for commands, not paths', instead: asRules(`${content.slice(0, -2)}*`) }
  );
};

const starBesidePrefixMark: Check = ({ content }) =>
  content?.endsWith(':*') &&
  /(?<!\\)\*/.test(content.slice(0, -2)) && {
    why: 'before a closing `:*`, a `*` is no wildcard',
    instead: [`Bash(${content.slice(0, -2).replace(/\*?$/, '*')})`],
  };

const paddedCommand: Check = ({ content, text }) =>
  content !== undefined &&
  content !== content.trim() &&
  !content.includes('*') && {
    why: 'without a wildcard, the spaces around the command count',
    instead: [`Bash(${text.slice('Bash('.length, -1).trim()})`],
  };

// Further on, a colon may be meant: `npm run test:* --watch` matches a script called `test:unit`.
const colonMidPattern: Check = ({ content = '' }) =>
  content.includes(':*') &&
  /^(\S+|(git|gh|npm|docker|kubectl|cargo) [a-z-]+):\*./.test(content) && {
    why: '`:*` is a wildcard only at the end, so here the colon must be in the command',
    instead: [`Bash(${content.replace(':*', ' *')})`],
  };

/** Without a scheme, a user, a port or a path. */
const hostIn = (address: string) =>
  /^(\[[^\]]*\]|[^/:?#]*)/.exec(address.replace(/^[\w*]+:\/\//, '').replace(/^[^/@]*@/, ''))?.[0] ?? '';

const webAddress: Check = ({ tool, content, parameter }) => {
  if (tool !== 'WebFetch' || parameter || !content || content === '*') return undefined;
  const address = content.replace(/^domain:/, '');
  const host = hostIn(address);
  if (address === content)
    return {
      why: 'a WebFetch rule must begin with `domain:`',
      instead: [`WebFetch(domain:${host.replace(/(?<=\w)\*$/, '')})`],
    };
  return (
    host !== address && {
      why: 'only the host is compared, without a scheme, a port or a path',
      instead: host ? [`WebFetch(domain:${host})`] : undefined,
    }
  );
};

const CHECKS = [
  toolName,
  mcpContent,
  parameterRule,
  pathRule,
  namedInAsk,
  misplacedAnchor,
  shellSyntaxInPath,
  webAddress,
];
/** Most rules of a large file are for Bash, and need only these. */
const BASH_CHECKS = [parameterRule, starBesidePrefixMark, colonMidPattern, paddedCommand];

const hasTool = (rule: Rule): rule is Rule & { tool: string } => rule.tool !== undefined;

function faultOf(rule: Rule, context: Context): Fault {
  if (hasTool(rule)) {
    for (const check of rule.tool === 'Bash' ? BASH_CHECKS : CHECKS) {
      const fault = check(rule, context);
      if (fault) return fault;
    }
    return undefined;
  }
  const [name = '', ...rest] = rule.text.trim().replace(/\(\)$/, '').split('(');
  const isUnclosed = rest.length > 0 && !rule.text.includes(')');
  const mended = [name.trimEnd(), ...rest].join('(') + (isUnclosed ? ')' : '');
  return {
    why: 'it is not of the form `Tool` or `Tool(pattern)`',
    instead: mended === rule.text ? undefined : [mended],
  };
}

/** A rule may have several faults, as `write(*.{a,b})` has. It is mended until none is left, or else not at all. */
function workingForms(rule: Rule, context: Context, mends = 0): string[] | undefined {
  const fault = faultOf(rule, context);
  if (!fault) return [rule.text];
  if (!fault.instead || mends === MOST_MENDS) return undefined;
  const forms: string[] = [];
  for (const text of fault.instead) {
    const working = workingForms(parseRule(text, rule.list, rule.file), context, mends + 1);
    if (!working || forms.push(...working) > MOST_FORMS) return undefined;
  }
  return forms;
}

const findDeadRules = (rules: readonly Rule[], context: Context): DeadRule[] =>
  rules.flatMap((rule) => {
    const fault = faultOf(rule, context);
    return fault
      ? { rule, why: fault.why, instead: holdsSecret(rule.text) ? undefined : workingForms(rule, context) }
      : [];
  });

const knownFor = memo((_: readonly Rule[]) => new Map<string, readonly DeadRule[]>());

/** Worked out once for each set-up, and not at each update of a live run. */
export function deadRules(workspace: Workspace, version?: string): readonly DeadRule[] {
  const { anchoredNames, folders } = workspace;
  const rules = rulesOf(workspace);
  const [known, key] = [knownFor(rules), JSON.stringify([version, anchoredNames])];
  const dead = known.get(key) ?? findDeadRules(rules, { anchoredNames, folders, version });
  known.set(key, dead);
  return dead;
}
