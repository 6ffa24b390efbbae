// What real runners printed, which scripts/record-runners.mjs records.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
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
    expect(resultsOf(`${command} 2>&1 | tail -20`, tail(output, 20))).toEqual([result]);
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

// These lines are written from the runners' documentation and public logs, and were not recorded.
test.each([
  [
    'dotnet test',
    'Passed!  - Failed:     0, Passed:    12, Skipped:     0, Total:    12',
    'Failed!  - Failed:     1, Passed:    11',
  ],
  ['dotnet build', 'Build succeeded.\n    0 Warning(s)\n    0 Error(s)', 'Build FAILED.'],
  ['./gradlew test', 'BUILD SUCCESSFUL in 4s', '3 tests completed, 1 failed\nBUILD FAILED in 4s'],
  ['mvn test', '[INFO] BUILD SUCCESS', '[INFO] BUILD FAILURE'],
  ['bundle exec rubocop', '9 files inspected, no offenses detected', '9 files inspected, 2 offenses detected'],
  ['uv run pyright', '0 errors, 0 warnings, 0 informations', '2 errors, 0 warnings, 0 informations'],
  ['cargo nextest run', 'Summary [   0.1s] 9 tests run: 9 passed, 0 skipped', 'error: test run failed'],
  [
    'turbo run build',
    ' Tasks:    2 successful, 2 total',
    ' Tasks:    1 successful, 2 total\n ERROR  run failed: command  exited (1)',
  ],
])('%s behind a pipe', (command, passed, failed) => {
  expect([passed, failed].flatMap((output) => resultsOf(`${command} | tail`, output))).toEqual(['passed', 'failed']);
});
