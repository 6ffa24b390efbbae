// Which of the allow rules that exist would let a call through.
import { basename } from 'node:path';
import type { RuleIndex } from './rule-index.ts';
import { commandMatches, EDITING_TOOLS, pathMatches, type Rule, wildcardMatches } from './rules.ts';
import { partsOf } from './shell-command.ts';

function allows({ tool, content }: Rule, called: string, input: string): boolean {
  // With a path, an Edit rule speaks for every editing tool. A bare one speaks for Edit alone.
  if (tool === 'Edit' && content && EDITING_TOOLS.has(called)) return pathMatches(content, input);
  if (tool?.startsWith('mcp__')) return !content && (wildcardMatches(tool, called) || called.startsWith(`${tool}__`));
  if (tool !== called) return false;
  if (!content || content === '*') return true;
  if (tool === 'Bash') return commandMatches(content, input);
  if (tool === 'WebFetch') return wildcardMatches(content, input);
  return tool === 'Read' ? pathMatches(content, input) : !EDITING_TOOLS.has(tool) && content === input;
}

/** A rule in `indexes` that would have let this call through, where that is certain. `input` is the call's summary. */
export function ruleAllowing(indexes: readonly RuleIndex[], tool: string, input: string): Rule | undefined {
  if (indexes.length === 0) return undefined;
  const find = (text: string, filedUnder = tool, key = text) =>
    indexes.flatMap((index) => index.candidates(filedUnder, key)).find((rule) => allows(rule, tool, text));
  if (tool === 'WebFetch') return find(`domain:${URL.parse(input)?.hostname ?? ''}`);
  if (tool === 'Read' || EDITING_TOOLS.has(tool)) {
    const pathTool = tool === 'Read' ? 'Read' : 'Edit';
    return find(input) ?? find(input, pathTool) ?? find(input, pathTool, basename(input));
  }
  if (tool !== 'Bash') return find(input);
  const parts = partsOf(input);
  const rules = parts?.outputs.length === 0 ? parts.commands.map((command) => find(command)) : [];
  return rules.every(Boolean) ? rules[0] : undefined;
}
