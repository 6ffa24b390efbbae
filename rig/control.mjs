// A headless client that stays open and answers the Agent SDK's control requests, such as `get_settings`.
// One start then serves thousands of questions, where a job for each would take a second.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

const STREAMS = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];

export function openControl(args, options) {
  const child = spawn('claude', [...STREAMS, ...args], { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let asked = 0;

  /** One request at a time. */
  async function ask(subtype, fields) {
    const request_id = String(++asked);
    child.stdin.write(`${JSON.stringify({ type: 'control_request', request_id, request: { subtype, ...fields } })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const { response } = JSON.parse(line.value);
      if (response?.request_id !== request_id) continue;
      if (response.subtype === 'error') throw new Error(`${subtype}: ${response.error}`);
      return response.response;
    }
    throw new Error(`the client exited before it answered ${subtype}`);
  }

  async function close() {
    child.stdin.end();
    await exited;
  }
  return { ask, close };
}
