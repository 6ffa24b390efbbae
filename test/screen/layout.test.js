import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../src/screen/layout/index.ts';
import { PANES } from '../../src/screen/panes/index.ts';
import { forAll } from '../support/property.js';

const size = fc.record({
  width: fc.integer({ min: 40, max: 240 }),
  height: fc.integer({ min: PANES.length, max: 70 }),
});
const need = fc
  .tuple(fc.integer({ min: 1, max: 3 }), fc.nat(20), fc.nat(60))
  .map(([least, more, rest]) => ({ least, wanted: least + more, most: least + more + rest }));
/** A need for each pane, or null for one that is empty. Main and Cost never are. */
const needs = fc.tuple(...PANES.map((_, index) => (index < 2 ? need : fc.option(need, { freq: 2 }))));

const requestsOf = (all, focus = 0) =>
  PANES.map((pane, index) =>
    all[index]
      ? { ...pane, isFocused: index === focus, needAt: () => all[index] }
      : { nameWidth: pane.name.length + 3, fullWidth: pane.name.length + 12 },
  );

function placesOf(screen, all, focus) {
  const requests = requestsOf(all, focus);
  const places = layOut(screen, requests);
  return Object.fromEntries(PANES.map(({ name }, index) => [name, places.get(requests[index])]));
}

const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

test('every pane has a place on the screen, and no two overlap', () => {
  forAll(300, size, needs, fc.nat(PANES.length - 1), (screen, all, focus) => {
    const places = layOut(screen, requestsOf(all, focus));
    expect(places.size).toBe(PANES.length);
    const boxes = [...places.values()];
    expect(
      boxes.filter(({ left, top, width, height }) => left + width > screen.width || top + height > screen.height),
    ).toEqual([]);
    expect(boxes.filter((a, index) => boxes.slice(0, index).some((b) => overlap(a, b)))).toEqual([]);
  });
});

const lines = (least, wanted = least, most = wanted) => ({ least, wanted, most });
const [MAIN, COST, FEED] = [lines(3, 4), lines(1), lines(2, 6, 500)];

test('empty panes share one line, and Activity takes what is left', () => {
  const places = placesOf({ width: 120, height: 38 }, [MAIN, COST, null, null, null, null, FEED, null]);
  expect(new Set(['Subagents', 'Advisor', 'Worktrees', 'Warnings', 'Work'].map((name) => places[name].top))).toEqual(
    new Set([37]),
  );
  expect(places.Activity).toEqual({ left: 0, top: 6, width: 120, height: 31 });
});

test('running subagents come before Activity', () => {
  const { Subagents, Activity } = placesOf({ width: 80, height: 22 }, [
    MAIN,
    COST,
    lines(2, 20),
    null,
    null,
    null,
    FEED,
    null,
  ]);
  expect([Subagents.height, Activity.height]).toEqual([13, 1]);
});

test('Work stands beside Activity only where it would fill half of its box', () => {
  const beside = (work) =>
    placesOf({ width: 120, height: 30 }, [MAIN, COST, null, null, null, null, FEED, work]).Work.left > 0;
  expect([beside(lines(2, 3)), beside(lines(3, 9, 14))]).toEqual([false, true]);
});
