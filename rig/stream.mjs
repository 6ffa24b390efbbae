// Sends a message as server-sent events, one block every `pace` milliseconds.
import { setTimeout as sleep } from 'node:timers/promises';

export async function stream(res, message, pace) {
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
