// The MCP servers that failed to connect or died, and have not connected since.
import { groupBy } from '../../basics/lists.ts';
import type { Mark } from '../../client/records/events.ts';
import { partsOfTool } from '../../client/records/tool-names.ts';
import { ofType } from '../session/marks.ts';
import type { ToolCall, ToolTally } from '../summaries/tool-calls.ts';

export interface FailedServer {
  readonly server: string;
  readonly hasDied: boolean;
  readonly text?: string;
  readonly at: number;
}

/** As a server's name is spelt in those of its tools. */
const inToolNames = (server: string) => server.replace(/[^\w-]/g, '_');

function unconnected(lists: readonly Mark<'mcp-servers'>[]): FailedServer[] {
  const failing = new Map<string, FailedServer>();
  for (const { failed, pending, at } of lists) {
    const named = new Set([...failed.map(({ server }) => server), ...pending]);
    for (const server of failing.keys()) if (!named.has(server)) failing.delete(server);
    for (const { server, text } of failed) {
      failing.set(server, { server, hasDied: false, text: text || failing.get(server)?.text, at });
    }
  }
  return [...failing.values()];
}

/** The client's lists leave out a server that died. Only its calls tell, and any other error is the server's own answer. */
function dead(calls: readonly ToolCall[], lists: readonly Mark<'mcp-servers'>[]): FailedServer[] {
  const failures = calls.filter(({ state }) => state === 'failed');
  return [...groupBy(failures, ({ call }) => partsOfTool(call.tool).server)].flatMap(([server, own]) => {
    const answer = own.at(-1)?.answer;
    if (!server || !answer?.lostServer) return [];
    const isBack = lists.some(({ at, connected }) => at > answer.at && connected?.map(inToolNames).includes(server));
    return isBack ? [] : { server, hasDied: true, text: answer.error, at: answer.at };
  });
}

export function failedServersOf(
  calls: readonly ToolCall[],
  tools: readonly ToolTally[],
  marks: readonly Mark[],
): FailedServer[] {
  const lists = ofType(marks, 'mcp-servers');
  const byName = new Map([...unconnected(lists), ...dead(calls, lists)].map((one) => [inToolNames(one.server), one]));
  return [...byName].flatMap(([name, failure]) =>
    tools.some(({ tool, lastSuccessAt }) => tool.startsWith(`mcp__${name}__`) && lastSuccessAt > failure.at)
      ? []
      : failure,
  );
}
