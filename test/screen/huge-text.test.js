import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hugeTextLines } from '../../src/screen/text/huge-text.ts';
import { measure, unstyled } from '../../src/screen/text/line.ts';
import { forAll } from '../support/property.js';

const texts = fc.string({ unit: fc.constantFrom('a', ' ', 'ж', '你', '😀', '\n'), maxLength: 200 });

test('the lines of a huge text fit, and lose nothing', () => {
  forAll(200, texts, fc.integer({ min: 2, max: 30 }), (text, width) => {
    const source = hugeTextLines(text, width);
    const lines = source.slice(0, source.length);
    expect(lines.map(unstyled).join('')).toBe(text.replaceAll('\n', ''));
    expect(lines.filter((line) => measure(line) > width)).toEqual([]);
    expect(source.slice(1, 3)).toEqual(lines.slice(1, 3));
  });
});
