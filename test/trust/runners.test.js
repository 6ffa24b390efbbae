// What real runners printed, which scripts/record-runners.mjs records.

import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forAll } from '../support/property.js';
import { resultsOf, sh, trustOf } from './steps.js';

const FOLDER = new URL('../../fixtures/runners/', import.meta.url);
const recorded = fs
  .readdirSync(FOLDER)
  .map((name) => [name, JSON.parse(fs.readFileSync(new URL(name, FOLDER), 'utf8'))]);

const linesOf = (output) => output.replace(/\n$/, '').split('\n');
const head = (output, count) => linesOf(output).slice(0, count).join('\n');
const tail = (output, count) => linesOf(output).slice(-count).join('\n');

describe.each(recorded)('%s', (_, { kind, runs }) => {
  test.each(runs)('$result, by its exit code', ({ command, result, exitCode, output }) => {
    expect(trustOf(sh(command, output, exitCode)).checks).toMatchObject([{ kind, result }]);
  });

  test.each(runs)('$result, behind a pipe', ({ command, result, output }) => {
    // npm goes on after a workspace has failed, and the end of its output does not say so.
    const expected = command.endsWith('--workspaces') ? 'unknown' : result;
    expect(resultsOf(`${command} 2>&1 | tail -20`, tail(output, 20))).toEqual([expected]);
  });

  test('however its output is cut, a failure never reads as a pass, nor a pass as a failure', () => {
    const wrong = runs.flatMap(({ command, result, output }) => {
      const cuts = [1, 2, 3, 4, 5, 8, 12, 20, 50].flatMap((count) => [
        [`${command} 2>&1 | head -${count}`, head(output, count)],
        [`${command} 2>&1 | tail -n ${count}`, tail(output, count)],
      ]);
      const greps = ['pass', 'ok', 'error', 'pass|fail', 'PASS|FAIL'].map((pattern) => [
        `${command} 2>&1 | grep -E '${pattern}'`,
        linesOf(output)
          .filter((line) => new RegExp(pattern).test(line))
          .join('\n'),
      ]);
      const opposite = { passed: 'failed', failed: 'passed' }[result];
      return [...cuts, ...greps]
        .filter((call) => resultsOf(...call)[0] === opposite)
        .map(([call]) => `${result}: ${call}`);
    });
    expect(wrong).toEqual([]);
  });
});

describe('two checks in one call', () => {
  const runs = recorded.flatMap(([, file]) => file.runs);
  const runOf = (command, result) => runs.find((run) => run.command === command && run.result === result);
  const falsePasses = (...parts) => {
    const command = parts.map(([run, cut, count]) => `${run.command} 2>&1 | ${cut.name} -${count}`).join('; ');
    const output = parts.map(([run, cut, count]) => cut(run.output, count)).join('\n');
    return resultsOf(command, output).filter((result, at) => result === 'passed' && parts[at][0].result === 'failed');
  };

  test.each([
    ['node --test', 1, 'pnpm -r test', 'passed'],
    ['pnpm test', 3, 'go test ./...', 'passed'],
    ['mocha', 30, 'mocha --grep none', 'unknown'],
  ])('a failed `%s | tail -%i` is not passed by the output of `%s`', (failing, lines, other, result) => {
    expect(falsePasses([runOf(failing, 'failed'), tail, lines], [runOf(other, result), tail, 30])).toEqual([]);
  });

  test('a failure never reads as a pass', () => {
    const part = fc.tuple(fc.constantFrom(...runs), fc.constantFrom(head, tail), fc.constantFrom(1, 3, 5, 30));
    forAll(1000, fc.noBias(part), fc.noBias(part), (a, b) => void expect(falsePasses(a, b)).toEqual([]));
  });
});

// These lines are written from the runner's documentation and public logs, and were not recorded.
test('dotnet test behind a pipe', () => {
  const passed = 'Passed!  - Failed:     0, Passed:    12, Skipped:     0, Total:    12';
  const failed = 'Failed!  - Failed:     1, Passed:    11';
  expect([passed, failed].flatMap((output) => resultsOf('dotnet test | tail', output))).toEqual(['passed', 'failed']);
});
