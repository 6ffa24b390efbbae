import fc from 'fast-check';
import { expect, test } from 'vitest';
import { statusLineCommandIn, withoutStatusLine, withStatusLine } from '../../src/client/settings/status-line-entry.ts';
import { forAll } from '../support/property.js';

const ENTRY = { type: 'command', command: 'crewtop line', refreshInterval: 2 };

/** Settings as people save them. */
const savedFile = fc
  .record({
    settings: fc.dictionary(fc.constantFrom('model', 'env', 'año', 'hooks'), fc.jsonValue({ maxDepth: 2 })),
    indent: fc.constantFrom(0, 2, 4, '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    start: fc.constantFrom('', '\ufeff', '\n'),
    end: fc.constantFrom('', '\n', ' \n\n'),
  })
  .map(({ settings, indent, lineEnd, start, end }) =>
    (start + JSON.stringify(settings, null, indent) + end).replaceAll('\n', lineEnd),
  );

test('adding the entry changes no other setting, and taking it back restores every byte', () => {
  forAll(200, savedFile, (text) => {
    const changed = withStatusLine(text, ENTRY.command);
    expect(JSON.parse(changed.trim())).toEqual({ ...JSON.parse(text.trim()), statusLine: ENTRY });
    expect(statusLineCommandIn(changed)).toBe(ENTRY.command);
    expect(withoutStatusLine(changed)).toBe(text);
  });
});

test('the entry is indented like its neighbours', () => {
  expect(withStatusLine('{\r\n\t"a":[1,\r\n2]\r\n}', 'x')).toMatch(
    /^\{\r\n\t"a":\[1,\r\n2\],\r\n\t"statusLine": [^\n]*\r\n\}$/,
  );
});

test('it is taken back from wherever the client has moved it', () => {
  const saved = (settings) => JSON.stringify(settings, null, 2);
  expect(withoutStatusLine(saved({ statusLine: ENTRY, a: 1 }))).toBe(saved({ a: 1 }));
  expect(withoutStatusLine(saved({ a: 1, statusLine: ENTRY, b: 2 }))).toBe(saved({ a: 1, b: 2 }));
});
