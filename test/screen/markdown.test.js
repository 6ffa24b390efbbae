import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measure, unstyled } from '../../src/screen/text/line.ts';
import { markdownInLine, markdownLines } from '../../src/screen/text/markdown.ts';
import { forAll } from '../support/property.js';

test('the marks go, and the structure stays', () => {
  const source = [
    '## Done',
    '**Two** tests in `a_b_c.js` & <T> pass: see [the log](https://example.com).',
    '1. first item, which is long enough to wrap\n   - inner\n2. second',
    '```js\nif (a) {\n  b(**c**);\n}\n```',
    '| File | Lines |\n|---|---|\n| vat.js | 12 |',
  ];
  expect(markdownLines(source.join('\n\n'), 40).map((spans) => unstyled(spans).trimEnd())).toEqual([
    ...['Done', ''],
    ...['Two tests in a_b_c.js & <T> pass: see', 'the log (https://example.com).', ''],
    ...['1. first item, which is long enough to', '   wrap', '   • inner', '2. second', ''],
    ...['  if (a) {', '    b(**c**);', '  }', ''],
    ...['File    Lines', 'vat.js  12'],
  ]);
});

test('line breaks stay, and so does a name between double underscores', () => {
  const source = '**Tests:** pass\n**Lint:** clean\n\n- see src/__main__.py\n  and __init__';
  expect(markdownLines(source, 40).map(unstyled)).toEqual([
    ...['Tests: pass', 'Lint: clean', ''],
    ...['• see src/__main__.py', '  and __init__'],
  ]);
});

test('bold survives the end of a line', () => {
  const lines = markdownLines('so **all tests** pass', 8);
  expect(lines.flat().flatMap(({ text, style }) => (style.bold ? text : []))).toEqual(['all', 'tests']);
});

test('an excerpt loses the marks of its blocks too', () => {
  expect(unstyled(markdownInLine('## Done **All** pass, see #12. ```sh npm test ```'))).toBe(
    'Done All pass, see #12. npm test ',
  );
});

test('no text gives a line that is too wide, or a control character', () => {
  const unit = fc.constantFrom(
    'word',
    ' ',
    '\n',
    '\n\n',
    '**',
    '`',
    '```',
    '- ',
    '> ',
    '|',
    '---',
    '#',
    '漢',
    '\u001b[2J',
  );
  forAll(200, fc.string({ unit, maxLength: 40 }), (source) => {
    const lines = markdownLines(source, 30);
    expect(lines.filter((spans) => measure(spans) > 30 || /\p{Cc}/u.test(unstyled(spans)))).toEqual([]);
  });
});

test.each(['> ', '- ', '*a ', '['])('%j nested thousands deep is still shown', (opening) => {
  expect(
    markdownLines(`${opening.repeat(5000)}end`, 30)
      .map(unstyled)
      .join(''),
  ).toMatch(/end$/);
});
