import { label } from '../../basics/excerpt.ts';

/** `Agent` was called `Task`, and some records still call it that. */
export const currentToolName = (name: string): string => (name === 'Task' ? 'Agent' : label(name));

/** The server and the tool of an MCP call, which the client names `mcp__db__query`. */
export function partsOfTool(tool: string): { server?: string; name: string } {
  const [, server, name = tool] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  return { server, name };
}
