import { describe, expect, test } from 'vitest';
import { label, plain, plainJson } from '../../src/basics/plain.ts';
import { cut, table, widthOf, wrap } from '../../src/basics/width.ts';

describe('plain text', () => {
  test.each([
    ['a colour', 'a\u001b[31mb\u001b[0m', 'ab'],
    ['a clipboard write', 'a\u001b]52;c;aGk=\u0007b', 'ab'],
    ['a link', '\u001b]8;;http://example.com\u001b\\a', 'a'],
    ['an unfinished sequence', 'a\u001b]0;b', 'a ]0;b'],
    ['a sequence hidden inside another', '\u001b\u001b[0m[2J', ' [2J'],
    ['an eight-bit introducer', 'a\u009b2J', 'a 2J'],
    ['line breaks', 'a\rb\nc\u2028d', 'a b c d'],
    ['a right-to-left override', 'a\u202eb', 'a b'],
  ])('loses %s', (_, text, shown) => {
    expect(plain(text)).toBe(shown);
  });

  test('keeps other scripts and joined emoji', () => {
    expect(plain('año 日本 👩‍💻')).toBe('año 日本 👩‍💻');
  });

  test('as a label, is one short line that says when it was cut', () => {
    expect([label(' a\n\n b '), label('abcdef', 3), label('abc', 3)]).toEqual(['a b', 'abc…', 'abc']);
  });

  test('as JSON, keeps its value and shows no control character', () => {
    const value = { title: '\u001b\u009b\u007f\u2028\u202e\n' };
    expect(JSON.parse(plainJson(value))).toEqual(value);
    expect(plainJson(value)).toMatch(/^[ -~\n]+$/);
  });
});

describe('width', () => {
  test('counts terminal cells', () => {
    expect(['a·≈', '日本', 'e\u0301', '👩‍💻'].map(widthOf)).toEqual([3, 4, 1, 2]);
  });

  test('cutting never splits a wide character', () => {
    expect([0, 1, 4, 5, 6].map((width) => cut('日本語', width))).toEqual(['', '…', '日…', '日本…', '日本語']);
  });

  test('wrapping breaks at spaces, and inside a word only when it must', () => {
    expect(wrap('one two three', 7)).toEqual(['one two', 'three']);
    expect(wrap('a abcdefgh', 4)).toEqual(['a', 'abcd', 'efgh']);
  });

  test('a table lines up wide text, and gives an empty column no room', () => {
    const rows = [
      ['日本', '', 'x'],
      ['a', '', 'y'],
    ];
    expect(table(rows)).toEqual(['日本  x', 'a     y']);
  });
});
