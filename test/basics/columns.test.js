import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COLUMN_GAP, fitColumns } from '../../src/basics/columns.ts';
import { sum } from '../../src/basics/lists.ts';
import { cutPath, widthOf } from '../../src/basics/width.ts';
import { forAll } from '../support/property.js';

const COLUMNS = [
  { widest: 30, atLeast: 10 },
  { widest: 8, expendable: 1 },
  { widest: 8, expendable: 2 },
  { widest: 5 },
];

test.each([
  [80, [30, 8, 8, 5]],
  [40, [13, 8, 8, 5]],
  [30, [13, 8, 0, 5]],
  [20, [13, 0, 0, 5]],
])('in %i cells, elastic columns shrink and then expendable ones go', (width, widths) => {
  expect(fitColumns(COLUMNS, width)).toEqual(widths);
});

test('expendable columns never overflow', () => {
  const positive = fc.integer({ min: 1, max: 40 });
  const column = fc.record({ widest: fc.nat(60), atLeast: positive, expendable: positive });
  forAll(200, fc.array(column), fc.nat(200), (columns, width) => {
    const shown = fitColumns(columns, width).filter(Boolean);
    expect(sum(shown, (cells) => cells + COLUMN_GAP) - COLUMN_GAP).toBeLessThanOrEqual(width);
  });
});

test('a path loses whole folders from its start, and then a part of its name', () => {
  const path = '/home/dev/shop/価格.js';
  const cuts = [22, 18, 12, 6, 1, 0].map((width) => cutPath(path, width));
  expect(cuts).toEqual([path, '…/dev/shop/価格.js', '…/価格.js', '…格.js', '…', '']);
  expect(cuts.map(widthOf)).toEqual([22, 18, 9, 6, 1, 0]);
});
