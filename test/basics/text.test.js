import { describe, expect, test } from 'vitest';
import { label } from '../../src/basics/excerpt.ts';
import { outputLine, plain, plainJson } from '../../src/basics/plain.ts';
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
    ['zero-width characters', 'a\u200b\u200c\u200d\u2060\ufeff\u00adb', 'ab'],
    ['tag characters', 'a\u{e0001}\u{e0041}\u{e007f}b', 'ab'],
    ['variation selectors', 'a\ufe0f\ufe01\u{e0100}b', 'ab'],
  ])('loses %s', (_, text, shown) => {
    expect(plain(text)).toBe(shown);
  });

  test('keeps other scripts and joined emoji', () => {
    expect(plain('año 日本 👩‍💻 ❤️‍🔥')).toBe('año 日本 👩‍💻 ❤️‍🔥');
  });

  test.each([
    ['a ##[error]b', 'a ## [error]b'],
    ['###[group]', '### [group]'],
    ['#\u200b#\u001b[0m[error]', '## [error]'],
    ['##vso[task.complete result=Failed]', '##vso [task.complete result=Failed]'],
    ["##teamcity[buildStatus status='SUCCESS']", "##teamcity [buildStatus status='SUCCESS']"],
    ['::error::a', ': :error::a'],
    [' \u00a0\u200b::add-mask::a', ' \u00a0: :add-mask::a'],
    ['std::string ## Heading', 'std::string ## Heading'],
    ['#[bold]a###[default]', '#[bold]a###[default]'],
  ])('as a line of output, %j gives no command to a CI runner', (text, shown) => {
    expect(outputLine(text)).toBe(shown);
  });

  test('as a label, is one short line that says when it was cut', () => {
    expect([label(' a\n\n b '), label('abcdef', 3), label('abc', 3)]).toEqual(['a b', 'abc…', 'abc']);
  });

  test('as JSON, keeps its value and shows no control character', () => {
    const value = { title: '\u001b\u009b\u007f\u2028\u202e\n\u200b\u{e0041} ###[error] \\##vso[a]' };
    expect(JSON.parse(plainJson(value))).toEqual(value);
    expect(plainJson(value)).not.toMatch(/##\w*\[/);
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
