import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAbridged } from '../../src/formats/abridge.ts';
import { Landmarks, WINDOW } from '../../src/formats/landmarks.ts';

const landmarks = new Landmarks();

function byVectors(line) {
  const places = [];
  for (let from = 0; from < line.length; from += WINDOW) {
    for (const at of landmarks.found.subarray(0, landmarks.find(line, from))) places.push(from + at);
  }
  return places;
}

function byBytes(line) {
  const places = [];
  for (let at = 0; at < line.length; at++) {
    if (line[at] === 0x22 || line[at] < 0x20) places.push(at);
    else if (line[at] === 0x5c && !Buffer.from('"\\nt').includes(line[++at] ?? 0)) places.push(at);
  }
  return places;
}

/** Pieces that begin anywhere around the start of a line, or around the seam between two windows. */
const textOf = (pieces) =>
  fc
    .tuple(fc.constantFrom(0, WINDOW - 200), fc.noBias(fc.nat(200)), fc.array(pieces, { maxLength: 120, size: 'max' }))
    .map(([far, near, rest]) => 'x'.repeat(far + near) + rest.join(''));

test('the vector search finds what a walk through the bytes finds', () => {
  const pieces = fc.constantFrom('\\', '\\', '\\\\\\', '"', 'n', 't', 'u', ' ', '\t', '\0', '\x1f', '\x7f', 'é', '→');
  fc.assert(
    fc.property(textOf(pieces), (text) => {
      const line = Buffer.from(`${text}x`);
      expect(byVectors(line)).toEqual(byBytes(line));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a line is abridged exactly when it is valid JSON', () => {
  const valid = fc.constantFrom('word ', 'é', '\\\\', '\\"', '\\n', '\\r', '\\/', '\\u001B', '\\ud83d');
  const invalid = fc.constantFrom('\\', '"', '\t', '\\x', '\\u12', '\\é', '\\\t');
  const pieces = fc.oneof({ weight: 80, arbitrary: valid }, { weight: 1, arbitrary: invalid });
  const parses = (line) => {
    try {
      return Boolean(JSON.parse(line));
    } catch {
      return false;
    }
  };
  fc.assert(
    fc.property(textOf(pieces), (text) => {
      const line = `{"type":"progress","stdout":"${text}","uuid":"u"}`;
      expect(parseAbridged(Buffer.from(line))?.uuid).toBe(parses(line) ? 'u' : undefined);
    }),
    { seed: 2, numRuns: 1000 },
  );
});
