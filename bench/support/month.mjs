// Writes a seeded month of sessions, and lists every payment in it. Sessions cross midnight, change branch, run in or
// move to a worktree, consult the advisor, are resumed days later, are forked, or are killed before their closing total.
import fs from 'node:fs';
import { join } from 'node:path';
import { between, reseed, resultLength, text } from './grow.mjs';

const [SONNET, HAIKU, OPUS] = ['claude-sonnet-4-6', 'claude-haiku-4-5-20251001', 'claude-opus-4-7'];
/** Dollars per million tokens in and out, stated apart from crewtop's own table. */
const RATES = { [SONNET]: [3, 15], [HAIKU]: [1, 5], [OPUS]: [5, 25] };
const PROJECTS = ['shop', 'shop-admin', 'blog', 'tienda-año', 'infra', 'api'].map((name) => `/home/dev/${name}`);
const BRANCHES = ['main', 'fix-vat', 'feature/año'];
const [HOUR, DAY] = [3_600_000, 86_400_000];
/** Clocks go back in Europe on the 25th, and in North America a week later. */
const FIRST_DAY = Date.parse('2026-10-15T00:00:00Z');
const LONGEST_RESULT = 80_000;

const chance = (percent) => between(1, 100) <= percent;
const pick = (list) => list[between(0, list.length - 1)];
const worktreeOf = (project) => `${project}/.claude/worktrees/fix-${between(1, 9)}`;

const usageOf = ({ input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }) => ({
  input_tokens: input,
  cache_creation_input_tokens: cacheWrite,
  cache_read_input_tokens: cacheRead,
  output_tokens: output,
});

class Thread {
  #context = 20_000;
  #parentUuid = null;

  constructor(session, model, agent = 'main', agentId = undefined) {
    Object.assign(this, { session, model, agent, agentId });
    this.#write({ type: 'user', message: { role: 'user', content: 'Work through the files.' } });
  }

  /** One reply, as a record for each block. Returns the id of its call. */
  reply(last) {
    const { session, model, agent } = this;
    session.clock += between(3000, 40_000);
    const id = session.month.nextId();
    const tokens = {
      input: between(1, 9),
      cacheWrite: between(300, 6000),
      cacheRead: this.#context,
      output: between(60, 1500),
    };
    session.pay(agent === 'main' ? 'main' : 'subagents', agent, model, tokens);
    const usage = usageOf(tokens);
    const blocks = [{ type: 'thinking', thinking: text(between(100, 1500)), signature: 'A'.repeat(400) }];
    if (session.isAdvised && chance(4)) {
      const advice = { input: this.#context, output: between(1500, 4500) };
      session.pay('advisor', 'advisor', OPUS, advice);
      usage.iterations = [
        { type: 'advisor_message', model: OPUS, ...usageOf(advice) },
        { type: 'message', ...usageOf(tokens) },
      ];
      const content = { type: 'advisor_redacted_result', encrypted_content: 'QUFB' };
      blocks.push(
        { type: 'server_tool_use', id: `srvtoolu_${id}`, name: 'advisor', input: {} },
        { type: 'advisor_tool_result', tool_use_id: `srvtoolu_${id}`, content },
      );
    }
    this.#context = this.#context > 150_000 ? 25_000 : this.#context + tokens.cacheWrite;

    const callId = last.type === 'tool_use' ? `toolu_${id}` : undefined;
    const message = { model, id: `msg_${id}`, type: 'message', role: 'assistant' };
    for (const block of [...blocks, { ...last, id: callId }]) {
      const rest = { content: [block], stop_reason: callId ? 'tool_use' : 'end_turn', usage };
      this.#write({ message: { ...message, ...rest }, requestId: `req_${id}`, type: 'assistant' });
    }
    return callId;
  }

  answer(callId, content, toolUseResult) {
    const message = { role: 'user', content: [{ tool_use_id: callId, type: 'tool_result', content }] };
    this.#write({ type: 'user', message, toolUseResult });
  }

  read() {
    const content = text(Math.min(LONGEST_RESULT, resultLength()));
    const input = { file_path: `${this.session.cwd}/m${between(1, 400)}.py` };
    this.answer(this.reply({ type: 'tool_use', name: 'Read', input }), content, { type: 'text', file: { content } });
  }

  delegate() {
    const { session } = this;
    const [agentType, model] = pick([
      ['Explore', this.model],
      ['mapa', HAIKU],
      ['auditor', SONNET],
    ]);
    const [agentId, description] = [`a0000${session.month.nextId()}`, `Look into part ${between(1, 99)}`];
    const input = { subagent_type: agentType, description, prompt: 'Look.' };
    const toolUseId = this.reply({ type: 'tool_use', name: 'Agent', input });
    fs.mkdirSync(session.agentFolder, { recursive: true });
    const meta = JSON.stringify({ agentType, description, toolUseId, finished: true });
    fs.writeFileSync(join(session.agentFolder, `agent-${agentId}.meta.json`), meta);
    const agent = new Thread(session, model, agentType, agentId);
    for (let left = between(2, 12); left > 0; left--) agent.read();
    agent.reply({ type: 'text', text: 'Done.' });
    this.answer(toolUseId, 'Done.', { status: 'completed', agentId });
  }

  #write(row) {
    const { session, agentId } = this;
    const uuid = `00000000-0000-4000-8000-${session.month.nextId()}`;
    const { cwd, id: sessionId, branch: gitBranch } = session;
    const place = {
      uuid,
      timestamp: new Date(session.clock).toISOString(),
      cwd,
      sessionId,
      version: '2.1.358',
      gitBranch,
    };
    const path = agentId ? join(session.agentFolder, `agent-${agentId}.jsonl`) : session.path;
    session.month.append(path, {
      parentUuid: this.#parentUuid,
      isSidechain: Boolean(agentId),
      agentId,
      ...row,
      ...place,
    });
    this.#parentUuid = uuid;
  }
}

class Session {
  constructor(month, { project, cwd, branch, clock, model, isAdvised, bills = {} }) {
    Object.assign(this, { month, project, branch, clock, model, isAdvised, bills: structuredClone(bills) });
    this.id = `5e550000-0000-4000-8000-${month.nextId()}`;
    this.#settleIn(cwd);
    month.sessions.push(this);
  }

  pay(role, agent, model, { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }) {
    const [inputRate, outputRate] = RATES[model];
    const usd = ((input + cacheWrite * 1.25 + cacheRead * 0.1) * inputRate + output * outputRate) / 1e6;
    const { clock: at, id: session, project, branch } = this;
    const tokens = { input, output, cacheRead, cacheWrite };
    this.month.payments.push({ at, session, project, branch, role, agent, model, usd, tokens });

    const added = {
      inputTokens: input,
      outputTokens: output,
      cacheReadInputTokens: cacheRead,
      cacheCreationInputTokens: cacheWrite,
      costUSD: usd,
    };
    this.bills[model] ??= {};
    for (const [key, amount] of Object.entries(added)) this.bills[model][key] = (this.bills[model][key] ?? 0) + amount;
  }

  /** One run of the client. Its title is billed without a reply, so only a closing total shows it. */
  run(bytes, closes) {
    const main = new Thread(this, this.model);
    for (const end = this.month.bytes + bytes; this.month.bytes < end; ) {
      if (chance(3)) main.delegate();
      else main.read();
      if (chance(1)) this.branch = pick(BRANCHES);
    }
    if (chance(5)) this.#moveToWorktree();
    main.reply({ type: 'text', text: 'Done.' });
    if (!closes) return;
    if (!this.isFork) this.pay('other', 'other', HAIKU, { input: between(500, 2000), output: 20 });
    const totalCostUSD = Object.values(this.bills).reduce((sum, bill) => sum + bill.costUSD, 0);
    this.month.append(this.path, { type: 'cost-state', sessionId: this.id, totalCostUSD, modelUsage: this.bills });
  }

  /** A fork opens with its parent's rows, their usage zeroed, and its totals carry on from the parent's. */
  fork() {
    const child = new Session(this.month, { ...this, clock: this.clock + between(1, 30) * HOUR });
    child.isFork = true;
    for (const line of fs.readFileSync(this.path, 'utf8').trim().split('\n')) {
      const row = JSON.parse(line);
      if (row.type === 'cost-state') continue;
      const message = { ...row.message, usage: usageOf({}) };
      const zeroed = row.type === 'assistant' && { requestSessionId: this.id, message };
      this.month.append(child.path, { ...row, ...zeroed, sessionId: child.id });
    }
    return child;
  }

  /** The transcript moves, and earlier subagents' files stay behind. */
  #moveToWorktree() {
    const { path } = this;
    this.#settleIn(worktreeOf(this.project));
    fs.renameSync(path, this.path);
  }

  #settleIn(cwd) {
    const folder = join(this.month.config, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'));
    fs.mkdirSync(folder, { recursive: true });
    Object.assign(this, {
      cwd,
      path: join(folder, `${this.id}.jsonl`),
      agentFolder: join(folder, this.id, 'subagents'),
    });
  }
}

export class Month {
  payments = [];
  sessions = [];
  bytes = 0;
  #ids = 0;

  /** Writes under `config`, the client's home. `days` may stretch it to a year. */
  constructor(config, { sessions, megabytes, seed = 1, days = 30 }) {
    this.config = config;
    reseed(seed);
    while (this.sessions.length < sessions) {
      const share = Math.max(1, (megabytes * 1e6 - this.bytes) / (sessions - this.sessions.length));
      const bytes = share * (chance(10) ? 4 : between(20, 110) / 100);
      const session = this.#open(days);
      const closes = chance(80);
      session.run(bytes, closes);
      if (closes && chance(8) && this.sessions.length < sessions) session.fork().run(bytes / 3, true);
      else if (closes && chance(15)) {
        session.clock += between(1, 3) * DAY;
        session.run(bytes / 3, chance(70));
      }
    }
  }

  get totalUsd() {
    return this.payments.reduce((sum, { usd }) => sum + usd, 0);
  }

  /** Adds a prompt and its reply to the session. */
  replyIn(session) {
    session.clock += HOUR;
    new Thread(session, session.model).reply({ type: 'text', text: 'Done.' });
  }

  nextId() {
    return String(++this.#ids).padStart(12, '0');
  }

  append(path, row) {
    const line = `${JSON.stringify(row)}\n`;
    fs.appendFileSync(path, line);
    this.bytes += Buffer.byteLength(line);
  }

  #open(days) {
    const project = pick(PROJECTS);
    const timeOfDay = chance(15) ? DAY - between(1, 200) * 1000 : between(0, DAY);
    return new Session(this, {
      project,
      cwd: chance(15) ? worktreeOf(project) : project,
      branch: pick(BRANCHES),
      clock: FIRST_DAY + between(0, days - 1) * DAY + timeOfDay,
      model: chance(30) ? OPUS : SONNET,
      isAdvised: chance(35),
    });
  }
}
