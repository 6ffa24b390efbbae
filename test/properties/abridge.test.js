// The abridged reader passes over tool output, and must still give exactly the plain reader's events.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { abridge } from '../../src/client/parsing/abridge.ts';
import { readFile } from '../support/pipeline.js';
import { forAll, pick } from '../support/property.js';
import { jsonl, launch, toolUse, transcript } from '../support/records.js';

/** Words that the readers look for, and characters that JSON escapes or that take several bytes. */
const PIECES = [
  'Async agent launched',
  'Permission to use Bash ',
  ' has been denied',
  '<task-notification><task-id>a1</task-id>',
  '<status>completed</status></task-notification>',
  '"type":"assistant","content":"',
  ...['"', '\\', '\\"', '\\u00', '\n', '\t', '\u001b', '}', 'ñ', '日', '😀', '\ud83d'],
];
const piece = fc.oneof(
  fc.constantFrom(...PIECES),
  fc.nat(260).map((length) => 'x'.repeat(length)),
);
const text = fc.array(piece, { minLength: 1, maxLength: 14, size: 'max' }).map((pieces) => pieces.join(''));

const SHAPES = [
  (t, a, b) => t.answer('c1', a, { toolUseResult: { stdout: b, stderr: a, file: { content: b } } }),
  (t, a, b) =>
    t.answer('c1', [
      { type: 'text', text: a },
      { type: 'image', source: { data: b } },
    ]),
  (t, a, b) =>
    t.answer('c1', 'ok', { toolUseResult: { status: 'completed', description: 'text', agentId: a, agentType: b } }),
  (t, a, b) => t.answer('c1', a, { toolUseResult: { list: ['content'], resumedAgentId: b }, cwd: b }),
  (t, a, b) => t.denial('c1', a + b),
  (t, a, b) => t.prompt(a + b),
  (t, a, b) =>
    t.prompt([
      { type: 'text', text: a },
      { type: 'tool_result', tool_use_id: 'c1', content: b },
    ]),
  (t, a, b) => t.call(launch('c1', 'mapa', { description: a, prompt: b })),
  (t, a, b) => t.call(toolUse('c1', 'Write', { file_path: a, content: b })),
  (t, a, b) => t.apiError(a + b),
  (t, a, b) => t.row('queue-operation', { content: a + b }),
  (t, a, b) => t.row('attachment', { attachment: { type: 'queued_command', prompt: a, content: b } }),
  (t, a, b) => t.row('progress', { data: a, message: { content: b, usage: {} } }),
];

const unicodeEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON as another writer might put it: keys in any order, any spacing, and any characters escaped. */
function spell(value, choices, escaped) {
  let turn = 0;
  const choose = () => choices[turn++ % choices.length];
  const space = () => ['', '', ' ', '\t', ' \r '][choose() % 5];
  const string = (content) =>
    `"${content.replace(/[\s\S]/g, (one) => (escaped.test(one) ? unicodeEscape(one) : /[\ud800-\udfff]/.test(one) ? one : JSON.stringify(one).slice(1, -1)))}"`;
  const write = (part) => {
    if (typeof part === 'string') return string(part);
    if (part === null || typeof part !== 'object') return JSON.stringify(part);
    if (Array.isArray(part)) return `[${space()}${part.map(write).join(`${space()},`)}]`;
    const members = Object.entries(part)
      .filter(([, member]) => member !== undefined)
      .map(([key, member]) => ({ rank: choose(), text: `${string(key)}${space()}:${space()}${write(member)}` }))
      .sort((a, b) => a.rank - b.rank);
    return `{${space()}${members.map((member) => member.text).join(`,${space()}`)}${space()}}`;
  };
  return write(value);
}

const line = fc
  .tuple(
    pick,
    text,
    text,
    fc.array(pick, { minLength: 7, maxLength: 23 }),
    fc.constantFrom(/(?!)/, /[^ -~]/, /[aeiou"]/, /[\s\S]/),
  )
  .map(([shape, a, b, choices, escaped]) => spell(SHAPES[shape % SHAPES.length](transcript(), a, b), choices, escaped));

function eventsOf(bytes, abridgeFrom) {
  const events = [];
  const t = transcript();
  const chunks = [jsonl([t.row('opening')]), bytes, '\n'];
  readFile({ chunks: [Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)))] }, (...event) => events.push(event), {
    abridgeFrom,
  });
  return events;
}

test('whatever the key order, spacing or escapes', () => {
  let shortened = 0;
  forAll(400, line, (json) => {
    if (abridge(Buffer.from(json), 0)) shortened++;
    for (const shortest of [0, 100]) expect(eventsOf(json, shortest)).toEqual(eventsOf(json, Infinity));
  });
  // Or the property would only show that the plain reader agrees with itself.
  expect(shortened).toBeGreaterThan(20);
});

test('and whatever damage is done to the part that it passes over', () => {
  const byte = fc.constantFrom(0x00, 0x09, 0x22, 0x5c, 0x75, 0x7b, 0x7d, 0xc3, 0xff);
  forAll(400, line, pick, byte, fc.boolean(), (json, place, replacement, isTorn) => {
    const bytes = Buffer.from(json);
    const at = place % bytes.length;
    bytes[at] = replacement;
    const damaged = isTorn ? bytes.subarray(0, at + 1) : bytes;
    expect(eventsOf(damaged, 0)).toEqual(eventsOf(damaged, Infinity));
  });
});
