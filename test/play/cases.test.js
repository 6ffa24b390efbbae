import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reportJson } from '../../src/outputs/json.ts';
import { attachOnce } from '../../src/runtime/monitor/once.ts';
import { CASES, filesOfCase, layCase } from '../support/scratch.js';
import { lastFrame, load } from './support.js';

/** A `.json` file may also be a policy, a price list or a status line's input. */
const isLog = (folder, path) =>
  /^[^/]+\.(jsonl|log)$/.test(path) ||
  (/^[^/]+\.json$/.test(path) && /"type": ?"result"/.test(fs.readFileSync(join(folder, path), 'utf8')));
const TRANSCRIPT = /^home\/\.claude\/projects\/[^/]+\/(?!agent-)[^/]+\.jsonl$/;

/** Each case with its transcripts, and once more with its logs alone. */
const layouts = fs
  .readdirSync(CASES)
  .filter((name) => fs.statSync(join(CASES, name)).isDirectory())
  .flatMap((name) => {
    const files = filesOfCase(name).map((path) => path.replaceAll('dot-', '.'));
    return [
      ...(files.some((path) => TRANSCRIPT.test(path)) ? [{ name, bare: false }] : []),
      ...(filesOfCase(name).some((path) => isLog(join(CASES, name), path)) ? [{ name, bare: true }] : []),
    ];
  });

const targetsIn = ({ root }) =>
  fs
    .readdirSync(root, { recursive: true })
    .filter((path) => isLog(root, path) || TRANSCRIPT.test(path))
    .map((path) => join(root, path))
    .filter((path) => fs.statSync(path).size > 0);

const timesIn = ({ session, main, subagents, consultations, denials, marks, cost, findings }) =>
  [
    session.startedAt,
    session.updatedAt,
    main.running?.at,
    ...subagents.flatMap(({ stints, lastAt, current }) => [
      lastAt,
      ...stints.flatMap(({ from, to }) => [from, to]),
      current?.at ?? 0,
    ]),
    ...consultations.map(({ answeredAt }) => answeredAt),
    ...[...consultations, ...denials, ...marks, ...cost.charges, ...findings].map(({ at }) => at),
  ].filter(Boolean);

describe.each(layouts)('$name, logs alone: $bare', ({ name, bare }) => {
  test('ends on the report that is given without git', async () => {
    const home = layCase(name, { bare });
    expect(targetsIn(home)).not.toEqual([]);
    for (const target of targetsIn(home)) {
      const once = (await attachOnce(target, { home: home.clientHome })).report(Date.now());
      expect(reportJson(lastFrame(load(home, target)).report), target).toEqual(reportJson(once));
    }
  });

  test('shows nothing ahead of its time, and the same frame however it is reached', () => {
    const home = layCase(name, { bare });
    const share = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
    const evenShare = fc.nat(999).map((thousandths) => thousandths / 1000);
    for (const target of targetsIn(home)) {
      const recording = load(home, target);
      if (recording.length === 0) {
        expect(recording.frameAt(0)).toEqual(lastFrame(recording));
        continue;
      }
      const property = fc.property(evenShare, fc.array(share, { minLength: 1, maxLength: 3 }), (at, detours) => {
        const frame = recording.frameAt(at * recording.length);
        expect(timesIn(frame.report).filter((time) => time > frame.now)).toEqual([]);
        // A client that `run` stops may still write to its transcript.
        const { status, stoppedFor } = frame.report.session;
        expect(stoppedFor ? ['ended'] : ['working', 'idle']).toContain(status);

        for (const detour of [...detours, 1]) recording.frameAt(detour * recording.length);
        expect(recording.frameAt(at * recording.length)).toEqual(frame);
      });
      fc.assert(property, { seed: 4, numRuns: 25 });
    }
  });
});
