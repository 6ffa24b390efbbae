// Writes seeded sessions of any size, and keeps their true cost. Most bytes are tool results, as in real sessions.
import fs from 'node:fs';
import { dirname, join } from 'node:path';

const [SONNET, HAIKU] = ['claude-sonnet-4-6', 'claude-haiku-4-5-20251001'];
/** Dollars per million tokens in and out, stated apart from crewtop's own table. */
const RATES = { [SONNET]: [3, 15], [HAIKU]: [1, 5] };
const TWO_DAYS = 48 * 3600 * 1000;

let seed = 1;

export function reseed(value) {
  seed = value;
}

export function between(low, high) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return low + Math.floor((seed / 2 ** 32) * (high - low + 1));
}

const WORDS = 'const return await if "usage":{ "is_error":true total => { } ( ) año → items.length null\n'.split(' ');
const CORPUS = Array.from({ length: 250_000 }, () => WORDS[between(0, WORDS.length - 1)]).join(' ');

export function text(length) {
  const start = between(0, CORPUS.length - length);
  return CORPUS.slice(start, start + length);
}

export function resultLength() {
  const roll = between(1, 1000);
  if (roll <= 700) return between(200, 4000);
  if (roll <= 950) return between(4000, 25_000);
  return roll <= 997 ? between(25_000, 80_000) : between(200_000, 500_000);
}

/** A sum as a screen shows it. */
export const shown = (usd) => `$${Number(usd.toFixed(10)).toFixed(2)}`;

/** Writes the registry entry in which this process plays the session's running client. */
export function register({ home, id, cwd }, status, pid = process.pid) {
  const waitingFor = status === 'waiting' ? 'permission prompt' : undefined;
  const entry = { pid, sessionId: id, cwd, status, waitingFor, updatedAt: Date.now() };
  fs.mkdirSync(join(home, '.claude/sessions'), { recursive: true });
  fs.writeFileSync(join(home, `.claude/sessions/${pid}.json`), JSON.stringify(entry));
}

/** The main thread or a subagent, each in its own file. */
class Thread {
  #context = 20_000;

  constructor(session, path, model, fields) {
    Object.assign(this, { session, path, model, fields });
    fs.mkdirSync(dirname(path), { recursive: true });
    this.#write({ type: 'user', message: { role: 'user', content: 'Work through the files.' } });
  }

  /** One reply, as two records. Returns the id of its call. */
  reply(block) {
    const { session, model } = this;
    const id = String(++session.replies).padStart(20, '0');
    const [fresh, written, read, output] = [between(1, 9), between(300, 6000), this.#context, between(60, 1500)];
    const [inputRate, outputRate] = RATES[model];
    session.totalUsd += ((fresh + written * 1.25 + read * 0.1) * inputRate + output * outputRate) / 1e6;
    this.#context = read > 150_000 ? 25_000 : read + written;

    const usage = {
      input_tokens: fresh,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: read,
      output_tokens: output,
    };
    const callId = block.type === 'tool_use' ? `toolu_${id}` : undefined;
    const stop_reason = callId ? 'tool_use' : 'end_turn';
    const thinking = { type: 'thinking', thinking: text(between(100, 1500)), signature: 'A'.repeat(400) };
    for (const content of [thinking, { ...block, id: callId }]) {
      const message = {
        model,
        id: `msg_${id}`,
        type: 'message',
        role: 'assistant',
        content: [content],
        stop_reason,
        usage,
      };
      this.#write({ message, requestId: `req_${id}`, type: 'assistant' });
    }
    return callId;
  }

  answer(tool_use_id, content, toolUseResult) {
    const message = { role: 'user', content: [{ tool_use_id, type: 'tool_result', content }] };
    this.#write({ type: 'user', message, toolUseResult });
  }

  /** A reply that reads a file, and the file. */
  read(length = resultLength()) {
    const content = text(length);
    const callId = this.reply({ type: 'tool_use', name: 'Read', input: { file_path: 'vat.py' } });
    this.answer(callId, content, { type: 'text', file: { filePath: 'vat.py', content } });
  }

  finish() {
    this.reply({ type: 'text', text: 'Done.' });
  }

  #write(record) {
    const { session } = this;
    const line = JSON.stringify({
      parentUuid: null,
      isSidechain: false,
      ...this.fields,
      ...record,
      ...session.stamp(),
      cwd: session.cwd,
      sessionId: session.id,
      version: '2.1.316',
    });
    fs.appendFileSync(this.path, `${line}\n`);
    session.bytes += Buffer.byteLength(line) + 1;
  }
}

export class Session {
  totalUsd = 0;
  replies = 0;
  bytes = 0;
  /** Whether records bear the present time, and not that of a history which began two days ago. */
  isLive = false;
  #began = Date.now() - TWO_DAYS;
  #records = 0;
  #agents = 0;

  constructor(home, { project = 'shop', number = 1 } = {}) {
    reseed(number);
    this.home = home;
    this.cwd = join(home, project);
    this.id = `b16b16b1-0000-4000-8000-${String(number).padStart(12, '0')}`;
    this.folder = join(home, '.claude/projects', this.cwd.replace(/[^a-zA-Z0-9]/g, '-'));
    fs.mkdirSync(this.cwd, { recursive: true });
    this.main = new Thread(this, join(this.folder, `${this.id}.jsonl`), SONNET);
  }

  stamp() {
    const at = this.isLive ? Date.now() : this.#began + 900 * this.#records;
    const uuid = `00000000-0000-4000-8000-${String(++this.#records).padStart(12, '0')}`;
    return { uuid, timestamp: new Date(at).toISOString() };
  }

  /** A running subagent's thread, and the way to end it. */
  launch() {
    const agentId = `a${String(++this.#agents).padStart(16, '0')}`;
    const description = `Search ${this.#agents}`;
    const input = { subagent_type: 'general-purpose', description, prompt: 'Search.', model: 'haiku' };
    const toolUseId = this.main.reply({ type: 'tool_use', name: 'Agent', input });
    const stem = join(this.folder, this.id, 'subagents', `agent-${agentId}`);
    const thread = new Thread(this, `${stem}.jsonl`, HAIKU, { isSidechain: true, agentId });
    fs.writeFileSync(`${stem}.meta.json`, JSON.stringify({ agentType: 'general-purpose', description, toolUseId }));
    const end = () => {
      thread.finish();
      this.main.answer(toolUseId, 'Done.', { status: 'completed', agentId });
    };
    return { thread, end };
  }

  /** A fifth of the work is done by subagents. */
  growTo(megabytes) {
    for (let step = 1; this.bytes < megabytes * 1e6; step++) {
      this.main.read();
      if (step % 80 !== 0) continue;
      const { thread, end } = this.launch();
      for (let count = 0; count < 20; count++) thread.read();
      end();
    }
    this.main.finish();
    return this;
  }

  /** From here on, this process plays the session's running client. */
  goLive(status, pid) {
    this.isLive = true;
    register(this, status, pid);
    return this;
  }

  get shownTotal() {
    return shown(this.totalUsd);
  }
}
