// Live, replayed and one-shot runs agree, however the client's writes fall.
import fs from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildReport } from '../../src/analysis/report/build-report.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { recordingOf } from '../../src/runtime/monitor/recording.ts';
import { InputReader } from '../../src/runtime/sources/input-reader.ts';
import { forAll, pick } from '../support/property.js';
import { layCase } from '../support/scratch.js';

const surroundings = { now: Date.parse('2027-01-01'), presence: { kind: 'unknown' } };
const jsonOfReader = (reader) => reportJson(buildReport(reader.evidence(), surroundings));

test.each(['vat', 'nested', 'killed'])('on the %s run', (name) => {
  const home = layCase(name);
  const { projects } = home.clientHome;
  const files = fs
    .readdirSync(projects, { recursive: true })
    .filter((path) => /\.jsonl?$/.test(path))
    .sort()
    .map((path) => ({ path: `${projects}/${path}`, bytes: fs.readFileSync(`${projects}/${path}`) }));
  const open = () => new InputReader({ kind: 'file', path: files[0].path }, home.clientHome);
  const once = open();
  once.pull();
  const expected = jsonOfReader(once);
  expect(expected.subagents).not.toEqual([]);

  forAll(4, fc.array(fc.tuple(pick, fc.nat(9000)), { minLength: 30, maxLength: 60 }), (writes) => {
    home.remove(projects);
    const live = open();
    const left = files.map(({ bytes }) => bytes);
    const write = (index, length) => {
      home.append(files[index].path, left[index].subarray(0, length));
      left[index] = left[index].subarray(length);
      live.pull(Infinity, new Set([basename(files[index].path)]));
    };
    for (const [index, length] of writes) write(index % files.length, length);
    for (const index of files.keys()) write(index, Infinity);

    const replay = recordingOf({ evidence: live.evidence(), surroundings }, {});
    expect(jsonOfReader(live)).toEqual(expected);
    expect(reportJson(replay.frameAt(replay.length).report)).toEqual(expected);
  });
});
