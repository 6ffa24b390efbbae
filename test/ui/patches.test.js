import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOLD, block, DIM, line, merged, PLAIN, span, textOf } from '../../src/ui/draw/line.ts';
import { patchesBetween } from '../../src/ui/draw/patches.ts';
import { repaint } from '../../src/ui/terminal/repaint.tsx';
import { forAll } from '../support/property.js';

const piece = fc.tuple(fc.constantFrom('a', 'bb', '│', ' ', '$0.10'), fc.constantFrom(PLAIN, DIM, BOLD));
const picture = fc
  .array(fc.array(piece, { maxLength: 6 }), { maxLength: 4 })
  .map((rows) => rows.map((pieces) => line(...pieces.map((args) => span(...args)))))
  .map((rows) => block(rows, { width: 10, height: 3 }).map(merged));
const cellsOf = (spans) => spans.flatMap(({ text, style }) => [...text].map((character) => ({ character, style })));

test('the patches turn one picture into the other', () => {
  forAll(500, picture, picture, (before, after) => {
    const cells = before.map(cellsOf);
    for (const { row, column, spans } of patchesBetween(before, after)) {
      cells[row].splice(column, cellsOf(spans).length, ...cellsOf(spans));
    }
    expect(cells).toEqual(after.map(cellsOf));
  });
});

const costRow = (name, usd) => line(span(name, DIM), span(usd, BOLD), span(' │', DIM));
const patchesOf = (name) =>
  patchesBetween([costRow(name, '$1')], [costRow(name, '$2')]).map(({ column, spans }) => [column, textOf(spans)]);

test('only what changed is drawn, unless the row has characters of doubtful width', () => {
  expect(patchesOf('mapa ')).toEqual([[5, '$2']]);
  expect(patchesOf('地図 ')).toEqual([[0, '地図 $2 │']]);
});

test('nothing is written while nothing changes', () => {
  expect(repaint([costRow('mapa ', '$1')], [costRow('mapa ', '$1')], true)).toBe('');
});
