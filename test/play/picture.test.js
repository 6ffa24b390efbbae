import { expect, test } from 'vitest';
import { animation } from '../../scripts/picture/animation.mjs';
import { cellsOf, PAPER } from '../../scripts/picture/cells.mjs';

const ESC = '\u001b';

test('cells keep their columns past a wide character, and their style past the end of a line', () => {
  const [[plain, wide, after], [below, inverse]] = cellsOf(`a${ESC}[1;32m界b\nc${ESC}[7md`);
  expect([plain.column, wide.column, after.column]).toEqual([0, 1, 3]);
  expect(below).toMatchObject({ bold: true, fore: wide.fore });
  expect(below.fore).not.toBe(plain.fore);
  expect(inverse).toMatchObject({ fore: PAPER, back: wide.fore });
});

test('what stays is written once, and only the still shows without animation', () => {
  const shots = ['first', '<second>', 'first'].map((word, index) => ({ at: index * 1000, text: `╭──╮ cost ${word}` }));
  const svg = animation(shots, { columns: 20, rows: 1, still: shots[1], holdMs: 2000, title: 'A demo' });

  expect(svg.match(/>(cost|first|&lt;second>)</g)).toEqual(['>cost<', '>first<', '>&lt;second><']);
  expect(svg).not.toMatch(/[╭─╮]/);
  const [, first] = /<g id="(\w+)" opacity="0"><text[^>]*>first/.exec(svg);
  expect(svg).toContain(`@keyframes ${first}{0%{opacity:1}25%{opacity:0}50%{opacity:1}to{opacity:1}}`);
  expect(svg).toMatch(/<g id="\w+"><text[^>]*>&lt;second>/);
});
