import { expect, test } from 'vitest';
import { reportOf } from '../support/pipeline.js';
import { transcript } from '../support/records.js';
import { recordsOf, resultsOf, sh, trustOf } from './steps.js';

const PASS = 'Tests:       9 passed, 9 total';
const FAIL = 'Tests:       2 failed, 7 passed, 9 total';
const GO_OK = 'ok  \tshop/a\t0.01s';
const GO_FAIL = '--- FAIL: TestAdds (0.00s)\nFAIL\nFAIL\tshop/b\t0.01s\nFAIL';
const COMPILED = 'Finished `test` profile [unoptimized] target(s) in 0.2s';
const CARGO_FAIL = 'test result: FAILED. 1 passed; 1 failed; 0 ignored';
const TS_ERROR = "vat.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.";

test.each([
  ['cd api && timeout 60 npm test -- --silent', 'test'],
  ['CI=1 pnpm --filter web build', 'build'],
  ['pnpm --filter web exec vitest run', 'test'],
  ['yarn workspace web type-check', 'types'],
  ['yarn workspaces foreach run check-types', 'types'],
  ['yarn tsc -b', 'types'],
  ['bunx --bun bun test', 'test'],
  ['npx -y vitest@3 run', 'test'],
  ['mise run fmt && mise run lint && mise run test:ci', 'lint test'],
  ['mise exec go@1.22 -- go vet ./...', 'lint'],
  ['make -j4 lint test', 'lint test'],
  ['make', 'build'],
  ['pnpm turbo run typecheck lint --filter web', 'types lint'],
  ['go tool golangci-lint run', 'lint'],
  ['go test -c -o /tmp/a ./a && cargo test --no-run', 'build build'],
  ['rtk test go test ./...', 'test'],
  ["wsl -e sh -c 'cd /mnt/c/shop && cargo +nightly test'", 'test'],
  ['docker compose exec -T web python manage.py test', 'test'],
  ['uv run --extra dev python -m pytest -x', 'test'],
  ['.venv/bin/python3.12 -m mypy src', 'types'],
  ['for d in a b; do (cd $d && go test ./...); done', 'test'],
  ['out=$(cargo check 2>&1)', 'types'],
  ['bash scripts/run-tests.sh', 'test'],
  ['mvn -q package -DskipTests', 'build'],
  ['python3 -u -W error -m pytest', 'test'],
  ['docker compose -f ci.yml run web pytest', 'test'],
  ['node --experimental-vm-modules node_modules/jest/bin/jest.js', 'test'],
  ['mise run fmt ::: lint ::: test', 'lint test'],
  ['npm run build:dev', 'build'],
])('%j is a check', (command, kinds) => {
  expect(trustOf(sh(command)).checks.map(({ kind }) => kind)).toEqual(kinds.split(' '));
});

test.each([
  'grep -rn pytest .',
  'which jest; command -v tsc',
  'npx tsc --version && go version && eslint -v && cargo test --help',
  'cat jest.config.js',
  'echo "npm test" && test -f a',
  'git commit -m "npm test passes"',
  "cat > notes.sh <<'EOF'\nnpm test\nEOF",
  'gh run view 7 --log-failed',
  'npm ci && npm install jest && pnpm add -D vitest && pip install pytest',
  'prettier --check . && ruff format . && cargo fmt && gofmt -l . && npm run format:check',
  'pytest --collect-only',
  'npm run test:watch',
  'make clean',
  'python3 -u serve.py -m pytest',
  'pnpm db:types; bun scripts/test-api.ts; go install example.com/tool@latest',
  'npm test "',
])('%j is none, whatever it prints', (command) => expect(trustOf(sh(command, FAIL)).checks).toEqual([]));

test.each([
  ['npm test', 'anything', 0, 'passed'],
  ['npm test', 'FAIL\nerror: logged by a test', 0, 'passed'],
  ['npm test', FAIL, 0, 'failed'],
  ['npm test', 'anything', 1, 'failed'],
  ['cd api && (npm test) && echo done', 'anything', 1, 'failed'],
  ['cd api && npm test', 'bash: line 1: cd: api: No such file or directory', 1, 'unknown'],
  ['pytest', '/bin/bash: line 1: pytest: command not found', 127, 'unknown'],
  ['timeout 5 npm test', '', 124, 'unknown'],
  ['gofmt -w . && go test ./...', 'a.go:1:1: expected package', 2, 'unknown'],
  ['npm test || true', 'anything', 0, 'unknown'],
  ['npm test || exit 1; echo done', 'done', 0, 'passed'],
  ['true || npm test', '', 0, 'unknown'],
  ['! npm test', 'anything', 0, 'unknown'],
  ['npm test &', '', 0, 'unknown'],
  ['npm test; echo done', 'anything\ndone', 0, 'unknown'],
  ['npm test; echo done', `${FAIL}\ndone`, 0, 'failed'],
  ['tsc; echo "exit: $?"', 'exit: 0', 0, 'unknown'],
  ['npm test > /tmp/log 2>&1; echo "rc=$?"', 'rc=1', 0, 'unknown'],
  ['npm test | tail -1; echo "exit: $?"', 'anything\nexit: 0', 0, 'unknown'],
  ['tsc 2>&1 | head; echo "exit: $?"', 'exit: 0', 0, 'passed'],
  ['go test ./... 2>&1 | tail -2 || echo FAIL', `${GO_OK}\nFAIL`, 0, 'failed'],
  ['mise run lint 2>/dev/null | tail', '[lint:go] 0 issues.', 0, 'unknown'],
  ['bun run tsc 2>&1 | grep -v ^tests/', 'error: "tsc" exited with code 1', 0, 'failed'],
  ['biome check 2>&1 | head -3', 'a.ts:1:1 lint/style/useConst ━━━\n\n  × This let is never assigned.', 0, 'failed'],
  ['npm test 2>&1 | head -2', '  ● vat › rounds down\n', 0, 'failed'],
  ['npm test | tail -5 && echo OK', `${FAIL}\nOK`, 0, 'failed'],
  ['npm test | tail -5 && echo OK', 'anything\nOK', 0, 'unknown'],
  ['set -o pipefail; npm test | tail -1', 'anything', 1, 'failed'],
  ['set -euo pipefail\nnpm test | tail -1\necho done', 'anything\ndone', 0, 'passed'],
  ['npm test && git push', `${PASS}\n ! [rejected] main -> main`, 1, 'passed'],
  ['npm test > /tmp/log 2>&1; tail -5 /tmp/log', PASS, 0, 'passed'],
  ['npm test | tail', `\u001b[1mTests:       \u001b[22m\u001b[31m2 failed\u001b[39m, 2 total\r`, 0, 'failed'],
  ['npm test | tail', `${PASS}\nError: the next step of the script broke`, 0, 'unknown'],
  ['npm test | tail', `SyntaxError: logged by a test\n${PASS}`, 0, 'passed'],
  ['for d in a b; do go test ./$d; done | tail -3', GO_OK, 0, 'unknown'],
  ['pnpm --filter none typecheck', 'No projects matched the filters in "/home/dev/shop"', 0, 'unknown'],
  ['npm test | tail', '', 0, 'unknown'],
  ['go test ./... | tail', `${GO_FAIL}\n${GO_OK}`, 0, 'failed'],
  ['go test ./... | tail', `${GO_OK}\nok  \tshop/b\t0.01s [no tests to run]`, 0, 'passed'],
  ['go test ./... | head -2', `${GO_OK}\n${GO_OK}`, 0, 'unknown'],
  ['go test ./... | head -40', `${GO_OK}\n${GO_OK}`, 0, 'passed'],
  ['go test ./... | grep ^ok', GO_OK, 0, 'unknown'],
  ['go test ./... | grep FAIL', '', 1, 'unknown'],
  ['go test ./... | grep -E "^(ok|FAIL)"', GO_OK, 0, 'unknown'],
  [
    'go test -v ./... | cat',
    `<persisted-output>\nOutput too large (90KB).\n\nPreview (first 2KB):\n${GO_OK}`,
    0,
    'unknown',
  ],
  ['npx tsc 2>&1 | head -20; echo done', 'done', 0, 'passed'],
  ['go build ./... 2>/dev/null | tail', '', 0, 'unknown'],
  ['npx tsc | grep vat.ts', '', 0, 'unknown'],
  ['npx tsc || true', '', 0, 'unknown'],
  ['tsc && echo OK || echo BROKEN', 'OK', 0, 'passed'],
  ['tsc && echo OK || echo BROKEN', 'BROKEN', 0, 'unknown'],
  ['npm test && echo OK || true', `OK\n${FAIL}`, 0, 'failed'],
  [`tsc 2>&1 | head; echo "exit: \${PIPESTATUS[0]}"`, 'exit:', 0, 'passed'],
  ['go build 2>&1 | head', 'go: downloading example.com/vat v1.2.3', 0, 'passed'],
  ['go test | tail -1 && git commit -am "Fix an error"', `${GO_OK}\n[main 9955f1c] Fix an error`, 0, 'passed'],
  ['npm test > /tmp/log 2>&1; grep -c FAIL /tmp/log; tail /tmp/log', `0\n${PASS}`, 0, 'passed'],
  ['bun test 2>&1 | tail', 'error: script "child" exited with code 1\n 9 pass\n 0 fail', 0, 'passed'],
  ['npm test 2>&1 | tail', `${PASS}\nsh: 1: tsc: not found`, 0, 'unknown'],
  ['playwright test | tail -2', '    [chromium] › a.spec.ts:1:1 › adds\n  8 passed (3.2s)', 0, 'unknown'],
  ['pytest | tail -2', '!!!!! KeyboardInterrupt !!!!!\n==== 3 passed in 5.2s ====', 0, 'unknown'],
  ['golangci-lint run 2>&1 | tail', 'level=error msg="[linters_context] no main module"\n0 issues.', 0, 'unknown'],
  ['bun run --filter "*" test 2>&1 | tail -1', 'api test: Exited with code 0', 0, 'unknown'],
  ['mise run fmt && mise run lint', '[fmt] ERROR task failed', 1, 'unknown'],
  ['gradle test', '> Task :test NO-SOURCE\n\nBUILD SUCCESSFUL in 1s', 0, 'unknown'],
  ['make test | tail', '> Task :a:test NO-SOURCE\n> Task :b:test\n\nBUILD SUCCESSFUL in 1s', 0, 'passed'],
  ['mvn test', '[INFO] No tests to run.\n[INFO] Tests run: 3, Failures: 0\n[INFO] BUILD SUCCESS', 0, 'passed'],
  ['gradle -q compileJava 2>&1 | tail', '', 0, 'passed'],
  ['gradle build 2>&1 | head -3', '> Task :a\n> Task :b\n> Task :c', 0, 'unknown'],
])('%j that prints %j and exits with %i: %s', (command, output, exitCode, result) => {
  expect(resultsOf(command, output, exitCode)).toEqual([result]);
});

test.each([
  ['tsc && jest', '', 0, 'passed passed'],
  ['tsc && jest', TS_ERROR, 2, 'failed unknown'],
  ['tsc && jest', FAIL, 1, 'passed failed'],
  ['tsc; jest', `${TS_ERROR}\n${PASS}`, 0, 'failed passed'],
  ['go build ./... && go test ./... | tail', GO_FAIL, 0, 'passed failed'],
  ['go vet ./... 2>&1 | tail; go test ./... | tail', GO_OK, 0, 'passed passed'],
  ['go test ./a | tail; go test ./b | tail', `${GO_OK}\n${GO_FAIL}`, 0, 'passed failed'],
  ['jest a | tail -1; jest b | tail -1', `${PASS}\nanything`, 0, 'unknown unknown'],
  ['npm run lint && npm run build', '> shop@1 lint\n> x\n\n> shop@1 build\n> y\nbroke', 1, 'passed failed'],
  ['npm run lint && npm run build', '> shop@1 lint\n> x\nbroke', 1, 'failed unknown'],
  ['npm run typecheck | tail; npm test | tail', `${TS_ERROR}\n${PASS}`, 0, 'failed passed'],
  [
    'mise run lint && mise run test',
    '[lint:go] $ x\n[lint:go] 1 issues:\n[lint:go] ERROR task failed',
    1,
    'failed unknown',
  ],
  [
    'mise run lint && mise run test',
    `[lint:go] 0 issues.\n[test:go] ${GO_OK}\n[test:e2e] ERROR task failed`,
    1,
    'passed failed',
  ],
  ['npm run build && npx tsc', TS_ERROR, 2, 'failed unknown'],
  [
    'npm run build && npm run typecheck',
    `> shop@1 build\n> x\n> shop@1 typecheck\n> tsc\n${TS_ERROR}`,
    2,
    'passed failed',
  ],
  ['npm run check && npm test', FAIL, 1, 'failed unknown'],
  ['npm run build 2>&1 | tail; npm run typecheck 2>&1 | tail', TS_ERROR, 0, 'unknown failed'],
  [
    'npm run tsc 2>&1 | tail && npm test 2>&1 | tail',
    `> shop@1 tsc\n> tsc\n\n> shop@1 test\n> jest\nlog\n${PASS}`,
    0,
    'passed passed',
  ],
  ['tsc 2>&1 | head; echo ---; tsc -p b 2>&1 | head; echo ---; ls', `---\n${TS_ERROR}\n---\na.ts`, 0, 'passed failed'],
  ['go vet ./... | head; echo ---; tsc 2>&1 | head', '---\na.go:1:1: undefined: b', 0, 'failed unknown'],
  [
    'mise run lint 2>&1 | tail; mise run test 2>&1 | tail',
    '[lint:go] 0 issues.\n[test:e2e] ERROR task failed',
    0,
    'passed failed',
  ],
  ['bun run tsc 2>&1 | tail; bun test 2>&1 | tail', '$ tsc\nbun test v1.3.9\n 9 pass\n 0 fail', 0, 'passed passed'],
  ['cargo test && npm run typecheck | tail', `${COMPILED}\n${CARGO_FAIL}`, 101, 'failed unknown'],
  [
    'cargo clippy 2>&1 | tail; cargo test 2>&1 | tail',
    `error: could not compile \`shop\` (lib) due to 1 previous error\n${COMPILED}\n${CARGO_FAIL}`,
    0,
    'unknown failed',
  ],
  ['just test && jest | tail', FAIL, 0, 'passed failed'],
  ['just test && jest | tail', FAIL, 1, 'failed unknown'],
  ['npm test | tail -1; jest a | tail -1', `${PASS}\nanything`, 0, 'unknown unknown'],
  ['npm test | tail -1; mise run test | tail -2', `anything\n${PASS}\nFinished in 1s`, 0, 'unknown unknown'],
  ['go build && go vet', '# shop\n# [shop]\nvet: a_test.go:1:1: undefined: b', 1, 'passed failed'],
  [
    'bun run lint && bun run typecheck',
    `$ biome check\nChecked 9 files in 3ms.\n$ tsc\n${TS_ERROR}`,
    2,
    'passed failed',
  ],
  ['npm run ci && tsc', `${PASS}\n${TS_ERROR}`, 2, 'failed unknown'],
  ['npm run build && tsc', `✓ built in 1s\n${TS_ERROR}`, 2, 'failed unknown'],
  ['npm test && tsc', `${PASS}\n${TS_ERROR}`, 2, 'passed failed'],
  ['make test && go vet', `${GO_OK}\nb/b.go:1:1: undefined: b\nFAIL\tshop/b [build failed]`, 2, 'failed unknown'],
  [
    'pnpm lint 2>&1 | tail -1; pnpm typecheck 2>&1 | tail',
    ' ELIFECYCLE  Command failed.\n> shop@1 typecheck\n> tsc',
    0,
    'failed passed',
  ],
  [
    'npm run typecheck 2>&1 | tail; turbo run test 2>&1 | tail -2',
    `${TS_ERROR}\nb:test: ${PASS}\n ERROR  run failed: command exited (1)`,
    0,
    'failed unknown',
  ],
  ['make lint test', 'make: *** [Makefile:7: test] Error 1', 2, 'passed failed'],
])('the checks of %j are judged apart (%#)', (command, output, exitCode, results) => {
  expect(resultsOf(command, output, exitCode)).toEqual(results.split(' '));
});

test.each(['turbo run lint test', 'make -k lint test'])(
  'in %j, tests that ran do not show that lint passed',
  (command) => {
    expect(resultsOf(command, `broke\n${PASS}`, 2)[0]).toBe('failed');
  },
);

test("a check is listed with its pipes, and its runner's count", () => {
  const [check] = trustOf(sh('cd api && npm test 2>&1 | tail -5', FAIL)).checks;
  expect(check).toMatchObject({
    command: 'npm test 2>&1 | tail -5',
    tally: '2 failed',
    agentId: null,
    callId: 'call0',
  });
});

test("an older client's failure has no exit code, and the runner's lines decide", () => {
  const failed = (content) => ({ ...sh('npm test'), content, isError: true });
  expect(trustOf(failed(FAIL), failed('Command timed out')).checks.map(({ result }) => result)).toEqual([
    'failed',
    'unknown',
  ]);
});

test('a check that is refused or interrupted is unknown', () => {
  const stopped = (content) => ({ ...sh('npm test'), content, isError: true });
  const { checks } = trustOf(
    stopped('This command requires approval'),
    stopped('[Request interrupted by user for tool use]'),
  );
  expect(checks.map(({ result }) => result)).toEqual(['unknown', 'unknown']);
});

const launch = (command) => ({ ...sh(command, 'Running.'), toolUseResult: { backgroundTaskId: 'b1' } });
const notice = (status, code) => (t) =>
  t.row('queue-operation', {
    content: `<task-notification><task-id>b1</task-id><status>${status}</status><tally>It ended (exit code ${code})</tally></task-notification>`,
  });
const fetched = (content) => ({ tool: 'Read', input: { file_path: '/tmp/claude-1/shop/s/tasks/b1.output' }, content });

test.each([
  ['unknown', [launch('npm test')]],
  ['passed', [launch('npm test'), notice('completed', 0)]],
  ['failed', [launch('npm test'), notice('failed', 1)]],
  ['unknown', [launch('npm test'), notice('killed', 143)]],
  ['unknown', [launch('npm test | tail'), notice('completed', 0)]],
  ['failed', [launch('npm test | tail'), notice('completed', 0), fetched(`     1\t${FAIL}`)]],
  ['unknown', [launch('go test ./... | cat'), fetched(`1\t${GO_OK}`), notice('completed', 0)]],
])('a check in the background is judged when it ends: %s (%#)', (result, steps) => {
  expect(trustOf(...steps)).toMatchObject({ checks: [{ result }], checked: result });
});

test('a command and an output of 10 MB are read to their ends', () => {
  const command = `cat > /tmp/data <<'EOF'\n${'rm -rf src\n'.repeat(1e6)}EOF\nnpm test | tail -n +1`;
  expect(trustOf(sh(command, `${`${'x '.repeat(500)}\n`.repeat(1e4)}${FAIL}`))).toMatchObject({
    checked: 'failed',
    risks: [],
  });
});

test('checks are judged behind a relay that gives every call one id', () => {
  const t = transcript();
  const steps = ['1 failing', '2 passing (1ms)', '3 failing'].map((output) => sh('mocha | tail', output));
  const { trust } = reportOf([t.prompt(), ...steps.flatMap((step) => recordsOf(t, [step]))]);
  expect(trust.checks.map(({ result }) => result)).toEqual(['failed', 'passed', 'failed']);
});
