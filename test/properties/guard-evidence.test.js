// Taking records or files away from a run never turns a broken rule into one that holds, where what is left betrays it.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/analysis/guard/judge.ts';
import { forAll, pick } from '../support/property.js';
import { RUNS, reportOfRun, run, withLines } from '../support/recorded.js';

const RECORDED = [
  ...RUNS,
  ...['loop', 'chores', 'fallback', 'downgrade'].flatMap((name) => [
    run(name, 'job.jsonl', 'transcript'),
    run(name, 'job.jsonl', 'log'),
  ]),
];

/** Each rule at the limit that the whole run only just breaks. */
function brokenRules(report) {
  const { cost, consultations, subagents, main } = report;
  return [
    { maxCost: cost.runUsd - 1e-6 },
    { maxConsultations: consultations.length - 1 },
    { noDenials: true },
    { noLoops: true },
    ...[...new Set(subagents.flatMap(({ models }) => models))].map((model) => ({ noSubagentModel: [model] })),
    ...main.workModels.map((model) => ({ model: main.workModels.filter((other) => other !== model) })),
  ].filter((rules) => judge(report, rules).verdict === 'broken');
}

const isWork = (line) => /"type":"tool_(use|result)"/.test(line);

/** Changes one of the lines that hold a call or its result. */
const atWork = (place, change) => (lines) => {
  const places = lines.flatMap((line, index) => (isWork(line) ? index : []));
  return places.length > 0 ? change(lines, places[place % places.length]) : lines;
};

const LOSSES = {
  "subagents' files are gone": ({ files }, file, place) =>
    files.filter(({ role }, index) => !role.agentId || ((file + place) >> index) % 2 === 0),
  'a line is torn': (recorded, file, place) =>
    withLines(recorded, file, (lines) => {
      const at = place % lines.length;
      return lines.with(at, lines[at].slice(0, Math.max(20, Math.floor(lines[at].length / (2 + (file % 7))))));
    }),
  'a call or its result is gone': (recorded, file, place) =>
    withLines(
      recorded,
      file,
      atWork(place, (lines, at) => lines.toSpliced(at, 1)),
    ),
  'a row of a transcript is gone': (recorded, file, place) =>
    withLines(recorded, file, (lines) => {
      const parents = lines.filter((line) =>
        lines.some((other) => other.includes(`"parentUuid":"${JSON.parse(line).uuid}"`)),
      );
      return lines.filter((line) => line !== parents[place % parents.length]);
    }),
  'a file stops in mid-turn': (recorded, file, place) =>
    withLines(
      recorded,
      file,
      atWork(place, (lines, at) => lines.slice(0, at + 1)),
    ),
  'a file begins in mid-turn': (recorded, file, place) =>
    withLines(
      recorded,
      file,
      atWork(place, (lines, at) => lines.slice(at)),
    ),
};

const cases = RECORDED.map((recorded) => ({ recorded, rules: brokenRules(reportOfRun(recorded)) }));

test('the runs break every kind of rule that counts or names something', () => {
  const names = new Set(cases.flatMap(({ rules }) => rules.flatMap(Object.keys)));
  expect(names).toEqual(new Set(['maxCost', 'maxConsultations', 'noDenials', 'noLoops', 'noSubagentModel', 'model']));
});

describe.each(Object.entries(LOSSES))('where %s', (_, lose) => {
  test('no broken rule holds', () => {
    forAll(60, fc.noBias(fc.nat(cases.length - 1)), pick, pick, (index, file, place) => {
      const { recorded, rules } = cases[index];
      const report = reportOfRun(recorded, lose(recorded, file, place));
      const holding = rules.flatMap((one) => judge(report, one).rulings).filter(({ verdict }) => verdict === 'holds');
      expect(holding, recorded.title).toEqual([]);
    });
  });
});
