import { label } from '../../basics/excerpt.ts';

/** Too short to hold a secret. Most tools' names are, and masking each would slow every reading. */
const PLAIN_WORD = /^[A-Za-z]{1,11}$/;

/** `Agent` was called `Task`, and some records still call it that. */
export const currentToolName = (name: string): string =>
  name === 'Task' ? 'Agent' : PLAIN_WORD.test(name) ? name : label(name);

/** The server and the tool of an MCP call, which the client names `mcp__db__query`. */
export function partsOfTool(tool: string): { server?: string; name: string } {
  const [, server, name = tool] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  return { server, name };
}

export const EDITING_TOOLS = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);
