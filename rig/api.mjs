// A scripted stand-in for the Messages API, on loopback. The real client talks to it and writes real files.
// Every reply is entered in a ledger: who asked, on which model, and the tokens billed.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { replyFor } from './reply.mjs';
import { stream } from './stream.mjs';
import { waitFor } from './wait.mjs';

const OFF_SCRIPT = { say: 'Noted.', tokens: [3, 8, 9000] };
const TITLE = { say: '{"title":"Fix the VAT rounding"}', tokens: [420, 18] };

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

function refuse(res, status, type, message) {
  res.writeHead(status, { 'content-type': 'application/json' });
  res.end(JSON.stringify({ type: 'error', error: { type, message } }));
}

export async function startApi({ actors = {}, overloaded, housekeeping = TITLE, pace = 150, onRequest }) {
  const ledger = [];
  const stepsTaken = new Map();
  const run = Math.random().toString(36).slice(2, 10);

  /** Waits until `count` replies to `actor` have begun. */
  const served = (actor, count) =>
    waitFor(
      () => ledger.filter((reply) => reply.actor === actor).length >= count,
      () => `${actor} never asked for reply ${count}`,
    );

  function nextStep(actor) {
    if (!actor) return housekeeping;
    const taken = stepsTaken.get(actor) ?? 0;
    stepsTaken.set(actor, taken + 1);
    return actors[actor].steps[taken] ?? OFF_SCRIPT;
  }

  async function answer(req, res) {
    const raw = Buffer.concat(await req.toArray()).toString();
    if (req.url.includes('count_tokens')) return res.end('{"input_tokens":1000}');
    if (!req.url.startsWith('/v1/messages')) return refuse(res, 404, 'not_found_error', 'Not found');
    const body = JSON.parse(raw);
    const actor = actorOf(actors, body);
    await onRequest?.(actor, body);
    if (actor && overloaded && body.model.includes(overloaded))
      return refuse(res, 529, 'overloaded_error', 'Overloaded');

    const scripted = nextStep(actor);
    const step = typeof scripted === 'function' ? await scripted(raw, { served }) : scripted;
    if (step.fail) return refuse(res, ...step.fail);

    const message = replyFor(step, `${run}${String(ledger.length).padStart(4, '0')}`, body.model);
    const { id, model, usage } = message;
    ledger.push({ actor: actor ?? 'housekeeping', id, asked: body.model, model, usage });
    await sleep(step.wait ?? 0);
    if (body.stream) return stream(res, message, pace);
    res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));
  }

  // A client that is killed breaks off its request, which is no fault of the scenario's.
  const server = createServer((req, res) =>
    answer(req, res).catch((error) => {
      if (error.code !== 'ECONNRESET') throw error;
    }),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, ledger, served, close };
}
