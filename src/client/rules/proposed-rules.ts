// The narrowest rules that let a call through. `test/client/denials.check.mjs` tries each kind on the real client.
import { unique } from '../../basics/lists.ts';
import { ELLIPSIS } from '../../basics/plain.ts';
import { managedRulesOnly } from '../settings/effective.ts';
import type { Workspace } from '../settings/workspace.ts';
import { EDITING_TOOLS, PROTECTED_PATH } from './rules.ts';
import { partsOf } from './shell-command.ts';

/** One slash anchors a path at the project, and two at the root. */
function pathRule(tool: 'Read' | 'Edit', path: string): string | undefined {
  if (!path || path.endsWith(ELLIPSIS) || /^\.\.\/|[*?\\]/.test(path)) return undefined;
  const names = path.split('/');
  const isProtected = names.some((_, at) => PROTECTED_PATH.test(names.slice(at).join('/')));
  const isClients = names.some((name, at) => name === '.claude' && names[at + 1] !== 'worktrees');
  if (tool === 'Edit' && (isProtected || isClients)) return undefined;
  return `${tool}(/${path.replace(/^\.\//, '').replace(/[[\]]/g, '\\$&')})`;
}

/** A `*` cannot be escaped, so a rule for a command that holds one would allow others too. */
function commandRule(command: string): string | undefined {
  if (command.includes('*')) return undefined;
  return `Bash(${command.includes('\\') ? command.replace(/[\\()]/g, '\\$&') : command})`;
}

function rulesFor(tool: string, input: string): (string | undefined)[] {
  if (tool === 'Bash') {
    const { commands = [], outputs = [] } = partsOf(input) ?? {};
    return [...commands.map(commandRule), ...outputs.map((path) => pathRule('Edit', path))];
  }
  if (tool === 'Read') return [pathRule('Read', input)];
  if (EDITING_TOOLS.has(tool)) return [pathRule('Edit', input)];
  if (tool === 'WebFetch') return URL.canParse(input) ? [`WebFetch(domain:${new URL(input).hostname})`] : [];
  if (tool === 'Skill') return /^[\w:.-]+$/.test(input) ? [`Skill(${input})`] : [];
  return tool === 'WebSearch' || /^mcp__[\w-]+$/.test(tool) ? [tool] : [];
}

/** `input` is the call's summary. Each part of a compound command needs a rule. Undefined where none is sure to work. */
export function rulesThatAllow(tool: string, input: string): string[] | undefined {
  const rules = rulesFor(tool, input);
  return rules.length > 0 && rules.every((rule) => rule !== undefined) ? unique(rules) : undefined;
}

/** The same, where one rule is enough. */
export function narrowestRule(tool: string, input: string): string | undefined {
  const rules = rulesThatAllow(tool, input);
  return rules?.length === 1 ? rules[0] : undefined;
}

type Hide = (privateText: string) => string;

/** As they are written in a JSON list. */
export const quoted = (rules: readonly string[], show: Hide): string =>
  rules.map((rule) => JSON.stringify(show(rule))).join(', ');

/** The local file is named because, while git does not track it, its rules need no trust. */
export function addRulesFix(rules: readonly string[], show: Hide, workspace?: Workspace): string {
  const file = workspace && managedRulesOnly(workspace) ? 'the managed settings' : '.claude/settings.local.json';
  return `Add ${quoted(rules, show)} to permissions.allow in ${file}.`;
}
