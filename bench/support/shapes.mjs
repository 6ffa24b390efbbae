// Writes sessions that are large in other ways than bytes: many replies, subagents, model changes, rules or denials.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { register, shown } from './grow.mjs';

const [SONNET, OPUS] = ['claude-sonnet-4-6', 'claude-opus-4-6'];
const USAGE = { input_tokens: 0, cache_creation_input_tokens: 0, cache_read_input_tokens: 20_000, output_tokens: 100 };
/** What that usage costs, stated apart from crewtop's own table. */
const REPLY_USD = { [SONNET]: 0.0075, [OPUS]: 0.0125 };
const OUTPUT_TOKEN_USD = { [SONNET]: 15e-6, [OPUS]: 25e-6 };
const DAY = 86_400_000;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Its builders return lines for `append`. They are a tenth of a second apart from yesterday on, until it goes live. */
export class SmallSession {
  totalUsd = 0;
  isLive = false;
  #rows = 0;
  #began = Date.now() - DAY;

  constructor(home, { project = 'shop', number = 1 } = {}) {
    this.home = home;
    this.cwd = join(home, project);
    this.id = `${String(number).padStart(8, '0')}-0000-4000-8000-000000000001`;
    this.folder = join(home, '.claude/projects', this.cwd.replace(/[^a-zA-Z0-9]/g, '-'));
    this.path = join(this.folder, `${this.id}.jsonl`);
    for (const folder of [this.folder, this.cwd]) fs.mkdirSync(folder, { recursive: true });
  }

  append(...lines) {
    fs.appendFileSync(this.path, lines.flat().join(''));
    return this;
  }

  prompt(content, fields) {
    return this.#row({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  /** A reply that calls a tool, and the result. `outcome` goes on the result's row. */
  call(name, input, { result = { content: 'ok' }, outcome, model, ...fields } = {}) {
    const id = `toolu_${this.#rows}`;
    const reply = this.#reply({ type: 'tool_use', id, name, input }, { model, ...fields });
    return reply + this.prompt([{ type: 'tool_result', tool_use_id: id, ...result }], { ...fields, ...outcome });
  }

  step(fields) {
    return this.call('Read', { file_path: `m${this.#rows}.py` }, fields);
  }

  done(fields) {
    return this.#reply({ type: 'text', text: 'Done.' }, fields);
  }

  denied(command) {
    const result = { content: 'This command requires approval', is_error: true };
    const outcome = { toolDenialKind: 'user-rejected', permissionDecision: { decision: 'reject', source: 'config' } };
    return this.call('Bash', { command }, { result, outcome });
  }

  /** Writes a subagent's own files. Returns the main thread's lines, and the way to make it reply again. */
  subagent({ finished }) {
    const agentId = `a${String(this.#rows).padStart(16, '0')}`;
    const own = { isSidechain: true, agentId };
    const stem = join(this.folder, this.id, 'subagents', `agent-${agentId}`);
    const meta = { agentType: 'Explore', description: 'Search', toolUseId: `toolu_${this.#rows}` };
    fs.mkdirSync(dirname(stem), { recursive: true });
    fs.writeFileSync(`${stem}.meta.json`, JSON.stringify(meta));
    const outcome = { toolUseResult: { status: finished ? 'completed' : 'async_launched', agentId } };
    const lines = this.call('Agent', { subagent_type: 'Explore', description: 'Search', prompt: 'Go.' }, { outcome });
    fs.writeFileSync(`${stem}.jsonl`, this.prompt('Go.', own) + this.step(own) + (finished ? this.done(own) : ''));
    return { lines, step: () => fs.appendFileSync(`${stem}.jsonl`, this.step(own)) };
  }

  writeRules(allowed, denied) {
    const allow = times(allowed, (index) => `Bash(tool${index} *)`);
    const deny = times(denied, (index) => `Bash(other${index} *)`);
    fs.mkdirSync(join(this.cwd, '.claude'), { recursive: true });
    fs.writeFileSync(join(this.cwd, '.claude/settings.json'), JSON.stringify({ permissions: { allow, deny } }));
  }

  goLive(status) {
    this.isLive = true;
    register(this, status);
    return this;
  }

  get shownTotal() {
    return shown(this.totalUsd);
  }

  #reply(block, { model = SONNET, ...fields } = {}) {
    // One more token in the first reply keeps every total off a half cent, which could be rounded either way.
    const extra = this.totalUsd === 0 ? 1 : 0;
    const usage = { ...USAGE, output_tokens: USAGE.output_tokens + extra };
    this.totalUsd += REPLY_USD[model] + extra * OUTPUT_TOKEN_USD[model];
    const stop_reason = block.id ? 'tool_use' : 'end_turn';
    const message = { id: `msg_${this.#rows}`, role: 'assistant', model, content: [block], stop_reason, usage };
    return this.#row({ type: 'assistant', message, ...fields });
  }

  #row(fields) {
    const timestamp = new Date(this.isLive ? Date.now() : this.#began + 100 * this.#rows).toISOString();
    const place = { uuid: `row-${++this.#rows}`, timestamp, cwd: this.cwd, sessionId: this.id, version: '2.1.358' };
    return `${JSON.stringify({ isSidechain: false, ...place, ...fields })}\n`;
  }
}

const SHAPES = {
  replies: (session, count) => times(count, () => session.step()),
  subagents: (session, count) => times(count, () => session.subagent({ finished: true }).lines),
  'model changes': (session, count) =>
    times(count, (turn) => {
      const model = turn % 2 ? OPUS : SONNET;
      return session.prompt('Next.') + session.step({ model }) + session.done({ model });
    }),
  rules(session, count) {
    session.writeRules(count, count / 10);
    return session.denied('make');
  },
  'denials with rules'(session, count) {
    session.writeRules(count, 0);
    return times(count, (index) => session.denied(`make target${index}`));
  },
};

/** A finished session with so many of one thing. */
export function sessionOf(shape, count, home) {
  const session = new SmallSession(home);
  return session.append(session.prompt('Work.'), SHAPES[shape](session, count), session.done());
}
