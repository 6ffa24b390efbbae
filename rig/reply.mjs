// Turns a scenario's step into a message of the Messages API.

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

export const replyFor = (step, id, askedModel) => ({
  id: `msg_${id}`,
  type: 'message',
  role: 'assistant',
  model: step.servedBy ?? askedModel,
  content: blocksOf(step, id),
  stop_reason: step.stop ?? (step.use ? 'tool_use' : 'end_turn'),
  stop_sequence: null,
  usage: usageOf(step),
});
