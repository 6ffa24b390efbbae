// A scripted stand-in for the Messages API, on loopback. The real client talks to it and writes real files.
// Every reply is entered in a ledger: who asked, on which model, and the tokens billed.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((block) => block.text ?? '').join('\n');

/** `actors` maps a name to `{ prompt, steps }`; a request belongs to the actor whose prompt it holds last. */
function actorOf(actors, body) {
  if (!body.tools?.length) return undefined;
  const asked = body.messages
    .filter((m) => m.role === 'user')
    .map((m) => textOf(m.content))
    .join('\n');
  return Object.keys(actors)
    .filter((name) => asked.includes(actors[name].prompt))
    .sort((a, b) => asked.lastIndexOf(actors[b].prompt) - asked.lastIndexOf(actors[a].prompt))[0];
}

function tokens([input = 4, output = 60, read = 0, write5m = 0, write1h = 0] = []) {
  return {
    input_tokens: input,
    output_tokens: output,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: write5m + write1h,
    cache_creation: { ephemeral_5m_input_tokens: write5m, ephemeral_1h_input_tokens: write1h },
  };
}

function blocksOf(step, id) {
  const blocks = [];
  if (step.advisor) {
    const { error, text } = step.advisor;
    const content = error
      ? { type: 'advisor_tool_result_error', error_code: error }
      : text
        ? { type: 'advisor_result', text }
        : { type: 'advisor_redacted_result', encrypted_content: 'RW5jcnlwdGVkIGFkdmljZQ==' };
    blocks.push({ type: 'server_tool_use', id: `srvtoolu_${id}`, name: 'advisor', input: {} });
    blocks.push({ type: 'advisor_tool_result', tool_use_id: `srvtoolu_${id}`, content });
  }
  if (step.say) blocks.push({ type: 'text', text: step.say });
  blocks.push(
    ...(step.use ?? []).map(([name, input], n) => ({ type: 'tool_use', id: `toolu_${id}_${n}`, name, input })),
  );
  return blocks;
}

/** As the API documents it: the top level sums the executor's passes and leaves the advisor's out. */
function usageOf(step) {
  const usage = { ...tokens(step.tokens), service_tier: 'standard', ...step.usage };
  if (!step.advisor?.tokens) return usage;
  const [input = 4, output = 60, ...cache] = step.tokens ?? [];
  const first = tokens([1, 20, ...cache.map((n) => Math.floor(n / 2))]);
  const second = tokens([input - 1, output - 20, ...cache.map((n) => Math.ceil(n / 2))]);
  const advice = { type: 'advisor_message', model: step.advisor.model, ...tokens(step.advisor.tokens) };
  return { ...usage, iterations: [{ type: 'message', ...first }, advice, { type: 'message', ...second }] };
}

async function stream(res, message, pace) {
  const send = (type, data) => res.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const { iterations, ...totals } = message.usage;
  const { type: _, ...opening } = iterations?.[0] ?? {};
  res.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': message.id.replace('msg', 'req') });
  send('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...totals, ...opening, output_tokens: 1 } },
  });
  for (const [index, block] of message.content.entries()) {
    await sleep(block.type === 'advisor_tool_result' ? pace * 4 : pace);
    if (block.type === 'text') {
      send('content_block_start', { index, content_block: { type: 'text', text: '' } });
      send('content_block_delta', { index, delta: { type: 'text_delta', text: block.text } });
    } else if (block.input) {
      send('content_block_start', { index, content_block: { ...block, input: {} } });
      send('content_block_delta', {
        index,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
      });
    } else {
      send('content_block_start', { index, content_block: block });
    }
    send('content_block_stop', { index });
  }
  send('message_delta', { delta: { stop_reason: message.stop_reason, stop_sequence: null }, usage: message.usage });
  send('message_stop', {});
  res.end();
}

function refuse(res, status, type, message) {
  res.writeHead(status, { 'content-type': 'application/json' });
  res.end(JSON.stringify({ type: 'error', error: { type, message } }));
}

export async function startApi({ actors, overloaded, housekeeping, pace = 150, onRequest }) {
  const ledger = [];
  const nextStep = {};
  const run = Math.random().toString(36).slice(2, 10);
  const server = createServer(async (req, res) => {
    const raw = Buffer.concat(await req.toArray()).toString();
    if (req.url.includes('count_tokens')) return res.end('{"input_tokens":1000}');
    if (!req.url.startsWith('/v1/messages')) return refuse(res, 404, 'not_found_error', 'Not found');
    const body = JSON.parse(raw);
    const actor = actorOf(actors, body);
    onRequest?.(actor, body);
    if (actor && overloaded && body.model.includes(overloaded))
      return refuse(res, 529, 'overloaded_error', 'Overloaded');

    const turn = nextStep[actor] ?? 0;
    nextStep[actor] = turn + 1;
    const scripted = actor
      ? (actors[actor].steps[turn] ?? { say: 'Noted.', tokens: [3, 8, 9000] })
      : (housekeeping ?? { say: '{"title":"Fix the VAT rounding"}', tokens: [420, 18] });
    const step = typeof scripted === 'function' ? scripted(raw) : scripted;
    if (step.fail) return refuse(res, ...step.fail);

    const id = `${run}${String(ledger.length).padStart(4, '0')}`;
    const message = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model: step.servedBy ?? body.model,
      content: blocksOf(step, id),
      stop_reason: step.use ? 'tool_use' : 'end_turn',
      stop_sequence: null,
      usage: usageOf(step),
    };
    ledger.push({
      actor: actor ?? 'housekeeping',
      id: message.id,
      asked: body.model,
      model: message.model,
      usage: message.usage,
    });
    await sleep(step.wait ?? 0);
    if (body.stream) return stream(res, message, pace);
    res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, ledger, close };
}
