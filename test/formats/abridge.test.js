// The shortcut past long strings, held to `JSON.parse`.
import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { abridge } from '../../src/client/parsing/abridge.ts';
import {
  bytesOf,
  isStandIn,
  openingOf,
  textOfBulk,
  withStandIns,
  withStringsRestored,
} from '../../src/client/parsing/bulk.ts';
import { parse } from '../../src/client/parsing/json-text.ts';
import { anything, bulk, maybe, nested, parser, recordParser, text } from '../../src/client/parsing/schema.ts';
import { readFile } from '../support/pipeline.js';
import { forAll } from '../support/property.js';
import { CASES, filesOfCase } from '../support/scratch.js';

/** Calls `read` with the line's record, every string of which is a stand-in. */
function withRecord(line, read) {
  const abridged = abridge(Buffer.from(line), 0);
  withStandIns(abridged, () => read(abridged && parse(abridged.text)));
}

const VALID = [
  'word ',
  'é',
  '😀',
  '\\\\',
  '\\\\\\\\',
  '\\"',
  '\\n',
  '\\t',
  '\\r',
  '\\/',
  '\\u001B',
  '\\ud83d',
  'n',
  'u',
];
const NOT_UTF8 = [[0xc3], [0x80], [0xf0, 0x9f]];
const NOT_JSON = ['\\', '"', '\t', '\0', '\\x', '\\u12', '\\é', '\\\t', '": "'];

/** A record with one string, whose pieces start anywhere in a block of the scanner. */
const lineOf = (rare) =>
  fc
    .tuple(
      fc.noBias(fc.nat(64)),
      fc.array(
        fc.oneof(
          { weight: 60, arbitrary: fc.constantFrom(...VALID) },
          { weight: 1, arbitrary: fc.constantFrom(...rare) },
        ),
        { maxLength: 80, size: 'max' },
      ),
    )
    .map(([shift, pieces]) =>
      Buffer.concat([`{"a\\n":"\\n","b" :"${'x'.repeat(shift)}`, ...pieces, '"}'].map((piece) => Buffer.from(piece))),
    );

test('an abridged line parses exactly when the whole line does, and holds the same', () => {
  forAll(1500, lineOf(NOT_JSON), (line) =>
    withRecord(line, (record) => expect(withStringsRestored(record)).toEqual(parse(`${line}`))),
  );
});

test('a stand-in answers as its string does', () => {
  forAll(1000, lineOf(NOT_UTF8), fc.nat(150), (line, length) => {
    const answers = (b) => [bytesOf(b), openingOf(b, length), textOfBulk(b)];
    const { b: string } = JSON.parse(line);
    withRecord(line, ({ b }) => {
      expect(isStandIn(b)).toBe(true);
      expect(answers(b)).toEqual([Buffer.byteLength(string), string.slice(0, length), string]);
      expect(answers(string)).toEqual(answers(b));
    });
  });
});

describe('a new reader', () => {
  const RECORD = { title: '日本語', inner: { list: ['a', { b: 'c' }] }, output: 'long' };
  const LINE = JSON.stringify(RECORD);

  test.each([
    ['text', { title: text }],
    ['a literal', { title: z.literal('日本語') }],
    ['a checked string', { title: z.string().check(z.minLength(3)) }],
    ['a custom test', { title: z.custom((value) => value === '日本語') }],
    ['a union', { title: z.union([z.object({ a: text }), z.string()]) }],
    ['anything', { inner: anything }],
    ['a record', { inner: z.record(z.string(), z.unknown()) }],
    ['a loose object', { inner: z.looseObject({}) }],
    ['a nested string', { title: nested }],
  ])('that declares %s gets the whole of it', (_, shape) => {
    for (const make of [recordParser, parser]) {
      const [key] = Object.keys(shape);
      withRecord(LINE, (record) => expect(make(() => z.object(shape))(record)[key]).toEqual(RECORD[key]));
    }
  });

  test('does not take a stand-in for an object', () => {
    const read = recordParser(() => z.object({ title: maybe(z.object({ a: text })) }));
    withRecord(LINE, (record) => expect(read(record).title).toBeUndefined());
  });

  test('pays only for what it declares', () => {
    const read = recordParser(() => z.object({ title: text, inner: nested, output: bulk }));
    withRecord(LINE, (record) => {
      const { title, inner, output } = read(record);
      expect([title, isStandIn(inner.list[0]), isStandIn(output)]).toEqual(['日本語', true, true]);
    });
  });

  test("that keeps bulk is stopped, and is not given another line's text", () => {
    let kept;
    withRecord(LINE, ({ output }) => {
      kept = output;
    });
    withRecord(LINE, () => expect(() => textOfBulk(kept)).toThrow(/kept/));
  });
});

const casesWithFiles = fs.readdirSync(CASES).filter((name) => filesOfCase(name).length > 0);

test.each(casesWithFiles)('the files of %s give the same events with every string cut', (name) => {
  const eventsOf = (path, abridgeFrom) => {
    const events = [];
    const agentId = /agent-([^/]+)\.jsonl$/.exec(path)?.[1];
    const journal = path.endsWith('journal.jsonl');
    const role = agentId || journal ? { sessionId: 's', agentId, journal } : {};
    readFile(fs.readFileSync(join(CASES, name, path)), (...event) => events.push(event), { abridgeFrom, ...role });
    return events;
  };
  for (const path of filesOfCase(name)) expect(eventsOf(path, 0)).toEqual(eventsOf(path, Infinity));
});

test('a reader that only counts leaves out what everyday calls were given', () => {
  const inputsOf = (depth) => {
    const calls = [];
    const keepCalls = (_origin, _session, event) => event.tool === 'Bash' && calls.push(event.summary);
    readFile(fs.readFileSync(join(CASES, 'loop/job.jsonl')), keepCalls, { depth });
    return calls.filter(Boolean);
  };
  expect(inputsOf('inputs')).not.toEqual([]);
  expect(inputsOf('counts')).toEqual([]);
});
