// An MCP server on stdio whose tools do nothing, for permission rules to be tried on. Its arguments name the tools.
import { createInterface } from 'node:readline';

const inputSchema = { type: 'object', properties: { drawer: { type: 'string' } } };
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'till', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools: process.argv.slice(2).map((name) => ({ name, description: name, inputSchema })) }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'Done.' }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = RESULTS[method] ? { result: RESULTS[method](params) } : { error: { code: -32601, message: method } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
