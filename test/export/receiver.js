// A small OTLP/HTTP receiver on loopback, which can be told to misbehave.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

/** An export response, in protobuf: field 1 holds the count of rejected items and a message. */
export function partialSuccess(rejected, message) {
  const inner = Buffer.concat([Buffer.from([0x08, rejected, 0x12, message.length]), Buffer.from(message)]);
  return Buffer.concat([Buffer.from([0x0a, inner.length]), inner]);
}

/** `answer` gets each request and gives `{ status, headers, body }`, `'hang up'`, `'hang'`, or nothing for a plain 200. */
export async function startReceiver(answer = () => {}) {
  const receiver = { answer, requests: [], paths: () => receiver.requests.map(({ path }) => path).sort() };
  const server = createServer(async (incoming, response) => {
    const bytes = Buffer.concat(await incoming.toArray());
    const { url: path, headers } = incoming;
    const body = headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes;
    const attempt = receiver.requests.filter((earlier) => earlier.path === path).length + 1;
    const request = { path, headers, body, attempt, at: Date.now() };
    receiver.requests.push(request);
    const reply = receiver.answer(request) ?? {};
    if (reply === 'hang up') incoming.socket.destroy();
    else if (reply !== 'hang') response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(receiver, { url: `http://127.0.0.1:${server.address().port}` });
}
