// Builders of the client's records, with only the fields that crewtop reads.

export const SESSION = '5e551011-0000-4000-8000-000000000001';
export const OTHER_SESSION = '07be1000-0000-4000-8000-000000000002';
export const START = Date.parse('2026-12-01T10:00:00Z');

/** $5 in and $25 out, per million tokens. */
export const OPUS = 'claude-opus-4-6';
/** $3 in and $15 out. */
export const SONNET = 'claude-sonnet-4-6';
/** $1 in and $5 out. */
export const HAIKU = 'claude-haiku-4-5-20251001';

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const usage = (input, output, cacheRead = 0, cacheWrite5m = 0, cacheWrite1h = 0) => ({
  input_tokens: input,
  output_tokens: output,
  cache_read_input_tokens: cacheRead,
  cache_creation_input_tokens: cacheWrite5m + cacheWrite1h,
  cache_creation: { ephemeral_5m_input_tokens: cacheWrite5m, ephemeral_1h_input_tokens: cacheWrite1h },
});

/** A row of `modelUsage`. */
export const bill = (costUSD, inputTokens = 0, outputTokens = 0) => ({ costUSD, inputTokens, outputTokens });

export const toolUse = (id, name, input = {}) => ({ type: 'tool_use', id, name, input });

export const launch = (id, type, input = {}) =>
  toolUse(id, 'Agent', { subagent_type: type, description: `Task ${id}`, prompt: `Brief ${id}`, ...input });

export const askAdvisor = (id) => ({ type: 'server_tool_use', id, name: 'advisor', input: {} });

export const advice = (id, content = { type: 'advisor_result', text: 'Round last.' }) => ({
  type: 'advisor_tool_result',
  tool_use_id: id,
  content,
});

/** An agent's Markdown file. */
export function definition(name, fields = {}) {
  const lines = Object.entries({ name, description: 'Helps.', ...fields }).map(([key, value]) => `${key}: ${value}`);
  return ['---', ...lines, '---', 'Work.', ''].join('\n');
}

/** Each record takes the next number and the next second, over all the files of one session. */
function sequence(sessionId, start) {
  let count = 0;
  const id = (prefix) => `${prefix}_${sessionId.slice(0, 4)}_${count}`;
  const next = () => {
    const timestamp = new Date(start + 1000 * count++).toISOString();
    return { uuid: id('row'), timestamp };
  };
  return { id, next };
}

/** What transcripts and logs have in common. Fields that a builder does not know go on the record as they are. */
function conversation(row, { id }) {
  /** By default on Sonnet, for 10,000 tokens in and 1,000 out: $0.045. */
  const reply = ({ id: replyId = id('msg'), model = SONNET, tokens = [10_000, 1000], ...rest } = {}) => {
    const { content = [{ type: 'text', text: 'Done.' }], iterations, stop, ...fields } = rest;
    const natural = content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
    const message = { id: replyId, role: 'assistant', model, content, usage: { ...usage(...tokens), iterations } };
    return row('assistant', { message: { ...message, stop_reason: stop === undefined ? natural : stop }, ...fields });
  };
  const answer = (callId, content = 'ok', { isError = false, ...fields } = {}) => {
    const block = { type: 'tool_result', tool_use_id: callId, content, is_error: isError };
    return row('user', { message: { role: 'user', content: [block] }, ...fields });
  };
  return {
    row,
    reply,
    answer,
    prompt: (text = 'Fix the VAT.', fields) => row('user', { message: { role: 'user', content: text }, ...fields }),
    system: (subtype, fields) => row('system', { subtype, ...fields }),
    call: (block, fields) => reply({ content: [block], ...fields }),
    denial: (callId, text = 'This command requires approval', fields) =>
      answer(callId, text, { isError: true, ...fields }),
    apiError: (text, fields) =>
      reply({
        model: '<synthetic>',
        tokens: [0, 0],
        content: [{ type: 'text', text }],
        isApiErrorMessage: true,
        ...fields,
      }),
    /** A default reply that consults Opus, for 20,000 tokens in and 2,000 out: $0.15 on top of its own $0.045. */
    consult: ({ advisor = OPUS, advisorTokens = [20_000, 2000], ...fields } = {}) =>
      reply({
        content: [askAdvisor(id('srv')), advice(id('srv'))],
        iterations: [
          { type: 'message', ...usage(5000, 500) },
          { type: 'advisor_message', model: advisor, ...usage(...advisorTokens) },
          { type: 'message', ...usage(5000, 500) },
        ],
        ...fields,
      }),
  };
}

/** Builds the records of a session on disk, in the order of the calls. */
export function transcript({ sessionId = SESSION, cwd = '/home/dev/shop', version = '2.1.358', start = START } = {}) {
  const order = sequence(sessionId, start);
  const thread = (own) => {
    let parentUuid = null;
    return conversation((type, fields) => {
      const record = { type, parentUuid, ...order.next(), sessionId, cwd, version, ...own, ...fields };
      parentUuid = record.uuid;
      return record;
    }, order);
  };
  const main = thread({ isSidechain: false });
  return {
    ...main,
    /** The builders for a subagent's own file. */
    subagent: (agentId, fields) => thread({ isSidechain: true, agentId, ...fields }),
    /** The result of a launch: `async_launched` for a background agent, `completed` for a foreground one. */
    launched: (callId, agentId, status = 'async_launched', fields = {}) =>
      main.answer(callId, 'ok', { toolUseResult: { status, agentId, ...fields } }),
    finished: (agentId, status = 'completed') =>
      main.row('queue-operation', {
        content: `<task-notification><task-id>${agentId}</task-id><status>${status}</status></task-notification>`,
      }),
    command: (name) => main.prompt(`<command-name>/${name}</command-name>`),
    title: (aiTitle) => ({ type: 'ai-title', aiTitle, sessionId }),
    costState: (totalCostUSD, modelUsage = {}) => ({ type: 'cost-state', totalCostUSD, modelUsage, sessionId }),
  };
}

/** Builds the records that a headless job prints. */
export function log({ sessionId = SESSION, cwd = '/home/dev/shop', version = '2.1.358', start = START } = {}) {
  const order = sequence(`L${sessionId}`, start);
  const main = conversation((type, fields) => ({ type, ...order.next(), session_id: sessionId, ...fields }), order);
  return {
    ...main,
    init: (model = SONNET, fields) =>
      main.system('init', { model, cwd, claude_code_version: version, permissionMode: 'default', ...fields }),
    /** By default, that of a run with one default reply. */
    result: (fields) =>
      main.row('result', {
        timestamp: undefined,
        subtype: 'success',
        is_error: false,
        total_cost_usd: 0.045,
        usage: usage(10_000, 1000),
        modelUsage: { [SONNET]: bill(0.045, 10_000, 1000) },
        permission_denials: [],
        ...fields,
      }),
  };
}
