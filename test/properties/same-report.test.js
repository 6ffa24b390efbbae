// How the bytes arrive must not change what they say.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forAll, pick } from '../support/property.js';
import { jsonOfRun, RUNS, withLines } from '../support/recorded.js';

/** Cuts anywhere, and also just after a closing brace, where a line could be taken for whole. */
function split(bytes, picks) {
  const places = picks.map((place) => place % bytes.length);
  const cuts = [0, ...places, ...places.map((place) => bytes.indexOf('}', place) + 1)].sort((a, b) => a - b);
  return { chunks: cuts.map((from, index) => bytes.subarray(from, cuts[index + 1])) };
}

describe.each(RUNS)('$title gives the same report', (run) => {
  const expected = jsonOfRun(run);

  test('for any split of the bytes', () => {
    expect(expected.cost.totalUsd).toBeGreaterThan(0);
    forAll(3, fc.array(pick, { minLength: 40, maxLength: 80 }), (picks) => {
      const files = run.files.map((file) => (file.isMeta ? file : { ...file, content: split(file.content, picks) }));
      expect(jsonOfRun(run, files)).toEqual(expected);
    });
  });

  if (run.files.length > 1) {
    test('for any order of the files', () => {
      forAll(4, fc.shuffledSubarray([...run.files.keys()], { minLength: run.files.length }), (order) => {
        const files = order.map((index) => run.files[index]);
        expect(jsonOfRun(run, files)).toEqual(expected);
      });
    });
  }

  test('for any lines written twice', () => {
    forAll(5, pick, fc.array(pick, { minLength: 5, maxLength: 30 }), (file, picks) => {
      const doubled = (lines) =>
        lines.flatMap((line, index) => (picks.some((place) => place % lines.length === index) ? [line, line] : line));
      expect(jsonOfRun(run, withLines(run, file, doubled))).toEqual(expected);
    });
  });

  test('with every line abridged as with none', () => {
    expect(jsonOfRun(run, run.files, { abridgeFrom: 0 })).toEqual(jsonOfRun(run, run.files, { abridgeFrom: Infinity }));
  });
});
