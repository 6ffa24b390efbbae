// The programs that run checks, and the lines in which they give their verdict. To teach crewtop another, add a row,
// and its real output to fixtures/runners.
import type { CheckKind } from '../effect.ts';
import { anyPatternOf } from '../patterns.ts';

/** Each pattern of output is tried on every line, without colours or indentation. A first group is a count. */
export interface Runner {
  readonly name: string;
  readonly kind: CheckKind;
  /** The program and the subcommand, if it has one. The first row that matches counts. */
  readonly command: RegExp;
  readonly passed?: RegExp;
  readonly failed?: RegExp;
  /** It found nothing to run. */
  readonly empty?: RegExp;
  /** It ran some tests, so an `empty` line is about one part only. */
  readonly started?: RegExp;
  /** A pass that follows may be only a part of the verdict. */
  readonly partial?: RegExp;
  /** It prints nothing when all is well. */
  readonly isSilent?: boolean;
  /** It prints a summary for each package. */
  readonly isPerPackage?: boolean;
}

const GO_ERROR =
  /^\S+\.go:\d+:\d+: |^go: .*(?:not found|cannot find|updates to go\.mod needed)|^(?:package|imports) .*: import cycle not allowed$/;
const RUST_COMPILER = {
  passed: /^Finished .*target\(s\) in /,
  failed: /^error(?:\[E\d+\]: |: could not compile .*?(?:due to (\d+) |$))/,
  isSilent: true,
};
const MAVEN = {
  passed: /^(?:\[INFO\] )?BUILD SUCCESS$/,
  failed: /^(?:\[\w+\] )?BUILD FAILURE$|^\[ERROR\] (?:Failed to execute goal|COMPILATION ERROR|.*\[Help 1\])/,
};
const GRADLE = {
  passed: /^BUILD SUCCESSFUL in /,
  failed: /^BUILD FAILED in |^\d+ tests? completed, (\d+) failed|^> Task \S+ FAILED$/,
};

const JAVASCRIPT: Runner[] = [
  {
    name: 'jest',
    kind: 'test',
    command: /^(?:jest|(?:react-scripts|craco) test)/,
    passed: /^Tests: +(?:\d+ (?:skipped|todo), )*(\d+) passed, \d+ total/,
    failed:
      /^Tests: +(\d+) failed|^Test Suites: +\d+ failed|^FAIL +\S.*\.[cm]?[jt]sx?\b|^● (?:.+ › |Test suite failed to run)|^Jest: .*coverage threshold/,
    empty: /^No tests found|^Tests: +(?:\d+ skipped, )?\d+ total/,
  },
  {
    name: 'vitest',
    kind: 'test',
    command: /^vitest(?! (?:list|init|bench))/,
    passed: /^Tests {2,}(\d+) passed/,
    failed:
      /^Tests {2,}(\d+) failed|^Test Files {2,}\d+ failed|^Errors {2,}\d+ errors?$|^FAIL +\S.*\.[cm]?[jt]sx?\b|^⎯+ (?:Failed (?:Tests|Suites)|Startup Error)|^ERROR: Coverage for /,
    empty: /^No test files found|^Tests {2,}(?:no tests|\d+ skipped \()/,
  },
  {
    name: 'mocha',
    kind: 'test',
    command: /^mocha/,
    passed: /^([1-9]\d*) passing \(/,
    failed: /^(\d+) failing$|^Exception during run: /,
    empty: /^0 passing \(|^Error: No test files found/,
  },
  {
    name: 'node --test',
    kind: 'test',
    command: /^(?:node|tsx)(?: -\S+| tsx)*? --test(?= |$)/,
    passed: /^[#ℹ] fail 0$/,
    failed:
      /^[#ℹ] (?:fail|cancelled) ([1-9]\d*)$|^not ok \d+ - (?!.*# TODO)|^✖ failing tests:|^code: 'ERR_ASSERTION',$/,
    empty: /^[#ℹ] pass 0$|^Could not find '/,
  },
  {
    name: 'bun test',
    kind: 'test',
    command: /^bun test/,
    passed: /^0 fail$/,
    failed: /^([1-9]\d*) (?:fail|errors?)$|^\(fail\) /,
    empty:
      /^0 pass$|^No tests found!|^The following filters did not match any test files|^error: (?:regex .* matched 0 tests|0 test files matching)/,
  },
  {
    name: 'playwright',
    kind: 'test',
    command: /^playwright test/,
    passed: /^(\d+) passed \([\d.]+m?[smh]\)$/,
    failed: /^(\d+) failed$/,
    // The failed tests are listed between the two counts, and `tail` may cut off the first.
    partial: /^(?:\[[^\]]+\] › )?\S+:\d+:\d+ › /,
    empty: /^Error: No tests found/,
  },
  {
    name: 'cypress',
    kind: 'test',
    command: /^cypress run/,
    passed: /All specs passed!/,
    failed: /^✖ +(\d+) of \d+ failed/,
  },
  {
    name: 'deno test',
    kind: 'test',
    command: /^deno test/,
    passed: /^ok \| ([1-9]\d*) passed/,
    failed: /^FAILED \| .*?\| (\d+) failed|^error: Test failed$/,
    empty: /^ok \| 0 passed|^error: No test modules found/,
  },
  {
    name: 'tsc',
    kind: 'types',
    command: /^(?:tsc|tsgo|vue-tsc|deno check|nux[ti] typecheck)/,
    failed:
      /(?:^|: | - )error TS\d+: |^TS\d+ \[ERROR\]: |^error: Type checking failed|^Found ([1-9]\d*) errors? in (?!\d+ files? \(checked)/,
    isSilent: true,
  },
  {
    name: 'svelte-check',
    kind: 'types',
    command: /^svelte-check/,
    passed: /^svelte-check found 0 errors/,
    failed: /^svelte-check found ([1-9]\d*) error/,
  },
  {
    name: 'eslint',
    kind: 'lint',
    command: /^(?:eslint|stylelint|next lint)/,
    passed: /^[✖⚠] \d+ problems? \(0 errors|No ESLint warnings or errors$/,
    failed:
      /^✖ \d+ problems? \(([1-9]\d*) error|^\d+:\d+ +(?:error {2}|Error: )|^ESLint found too many warnings|^Oops! Something went wrong/,
    isSilent: true,
  },
  {
    name: 'biome',
    kind: 'lint',
    command: /^(?:biome (?:check|lint|ci)|ultracite check)/,
    passed: /^Checked [1-9]\d* files? in /,
    failed: /^Found ([1-9]\d*) errors?\.$|^[×✖] Some (?:errors|warnings) were emitted|^× [A-Z].*[.:]$/,
    empty: /^Checked 0 files in /,
  },
  {
    name: 'oxlint',
    kind: 'lint',
    command: /^oxlint/,
    passed: /^Found \d+ warnings? and 0 errors/,
    failed: /^Found \d+ warnings? and ([1-9]\d*) error/,
  },
  {
    name: 'bundler',
    kind: 'build',
    command: /^(?:(?:vite|next|nuxt|astro|ng|react-scripts) build|tsup|tsdown|webpack(?! serve))/,
    passed:
      /^✓ built in |^⚡ Done in |^Bundled \d+ modules? in |Build success in |compiled successfully in \d+ ms$|^○ +\(Static\) +prerendered|^ƒ +\(Dynamic\) +server-rendered|\[build\] Complete!$/,
    failed:
      /^error during build:|^[✗x] Build failed in |^Failed to compile\.$|^Next\.js build worker exited with code: |^> Build (?:error occurred|failed)|(?:compiled|^Error: Build failed) with (\d+) error/,
  },
];

const PYTHON: Runner[] = [
  {
    name: 'pytest',
    kind: 'test',
    command: /^py\.?test/,
    passed: /^(?:=+ )?(\d+) passed(?:, \d+ [a-z ]+)* in [\d.]+ ?s/,
    failed:
      /^(?:=+ )?(?:\d+ [a-z]+, )*?(\d+) (?:failed|errors?)(?:, \d+ [a-z ]+)* in [\d.]+ ?s|^(?:FAILED|ERROR) \S+\.py\b|^\S+\.py::\S+ (?:FAILED|ERROR)\b|^=+ (?:FAILURES|ERRORS) =+$|^FAIL Required test coverage|^ImportError while loading conftest/,
    empty:
      /^(?:=+ )?(?:no tests ran|\d+ (?:deselected|skipped)(?:, \d+ (?:deselected|warnings?))*) in [\d.]+ ?s|^ERROR: (?:file or directory )?not found/,
    partial: /^!+ (?:KeyboardInterrupt|_pytest\.outcomes\.Exit)/,
  },
  {
    name: 'unittest',
    kind: 'test',
    command: /^(?:unittest|(?:python3? )?(?:\S*\/)?manage\.py test)/,
    passed: /^OK(?: \((?:skipped|expected failures)=.*\))?$/,
    failed: /^FAILED \((?:failures|errors)=(\d+)/,
    empty: /^Ran 0 tests in |^NO TESTS RAN/,
  },
  { name: 'tox', kind: 'test', command: /^tox/, passed: /^congratulations :\)/, failed: /^evaluation failed :\(/ },
  {
    name: 'mypy',
    kind: 'types',
    command: /^mypy/,
    passed: /^Success: no issues found in /,
    failed: /^Found (\d+) errors? in \d+ files? \(|^\S+\.pyi?:\d+(?::\d+)?: error: /,
  },
  {
    name: 'pyright',
    kind: 'types',
    command: /^(?:based)?pyright/,
    passed: /^0 errors, \d+ warnings?, /,
    failed: /^([1-9]\d*) errors?, \d+ warnings?, /,
  },
  {
    name: 'ruff',
    kind: 'lint',
    command: /^ruff(?! (?:format|rule|config|clean))(?: check)?/,
    passed: /^All checks passed!$|^Found \d+ errors? \(\d+ fixed, 0 remaining\)/,
    failed:
      /^Found ([1-9]\d*) errors?\.$|^Found \d+ errors? \(\d+ fixed, [1-9]\d* remaining\)|^\S+\.py:\d+:\d+: [A-Z]+\d+ /,
    isSilent: true,
  },
  {
    name: 'flake8',
    kind: 'lint',
    command: /^(?:flake8|pyflakes|pylint)/,
    passed: /^Your code has been rated at 10\.00\/10/,
    failed: /^\S+\.py:\d+:\d+: [A-Z]+\d+:? /,
    isSilent: true,
  },
];

const GO: Runner[] = [
  {
    name: 'go test',
    kind: 'test',
    command: /^(?:go test(?!.* -c(?: |$))|gotestsum)/,
    passed:
      /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*\[no tests to run\])(?:\s|$)|^DONE ([1-9]\d*) tests(?:, \d+ skipped)? in /,
    failed:
      /^FAIL(?:$|\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)|^(?:---|===) FAIL: |^panic: test timed out |^DONE .*?(\d+) (?:failures?|errors?)\b/,
    empty: /^ok\s.*\[no tests to run\]$|^\?\s.*\[no test files\]$|^DONE 0 tests/,
    isPerPackage: true,
  },
  { name: 'go build', kind: 'build', command: /^go (?:build|test|install(?!.*@))/, failed: GO_ERROR, isSilent: true },
  {
    name: 'go vet',
    kind: 'lint',
    command: /^(?:go vet|staticcheck)/,
    failed: anyPatternOf([GO_ERROR, /^vet: \S+\.go:\d+|^# \[\S+\]$/]),
    isSilent: true,
  },
  {
    name: 'golangci-lint',
    kind: 'lint',
    command: /^golangci-lint run/,
    passed: /^0 issues\.$/,
    failed: /^([1-9]\d*) issues:$|^\S+\.go:\d+(?::\d+)?: .* \(\w+\)$|^\* [a-z]\w+: [1-9]\d*$/,
    // It prints `0 issues.` even where it could not load the code.
    partial: /^(?:level=error msg="|ERRO )(?:\[linters_context\]|Running error|Timeout exceeded)/,
    isSilent: true,
  },
];

const RUST: Runner[] = [
  {
    name: 'cargo test',
    kind: 'test',
    command: /^cargo (?:test|t|nextest run)(?!.* --no-run)/,
    passed: /^test result: ok\. ([1-9]\d*) passed|^Summary \[.*\] \d+ tests? run: ([1-9]\d*) passed(?!.*failed)/,
    failed:
      /^test result: FAILED\. \d+ passed; (\d+) failed|^test .* \.\.\. FAILED$|^error: (?:(?:doc)?test (?:run )?failed|\d+ targets? failed|could not compile)|^error\[E\d+\]: /,
    empty: /^test result: ok\. 0 passed|^error: no tests to run$/,
    isPerPackage: true,
  },
  { name: 'cargo build', kind: 'build', command: /^cargo (?:build|b|test)/, ...RUST_COMPILER },
  { name: 'cargo check', kind: 'types', command: /^cargo (?:check|c)/, ...RUST_COMPILER },
  { name: 'cargo clippy', kind: 'lint', command: /^cargo clippy/, ...RUST_COMPILER },
];

const JAVA: Runner[] = [
  {
    name: 'maven test',
    kind: 'test',
    command: /^mvnw?(?!.* -D(?:skipTests|maven\.test\.skip))(?= (?:.* )?(?:test|verify)(?: |$))/,
    ...MAVEN,
    empty: /^\[INFO\] No tests to run\.$/,
    started: /^\[\w+\] Tests run: [1-9]/,
  },
  {
    name: 'maven',
    kind: 'build',
    command: /^mvnw?(?= (?:.* )?(?:(?:test-)?compile|package|install|verify)(?: |$))/,
    ...MAVEN,
    isSilent: true,
  },
  {
    name: 'gradle test',
    kind: 'test',
    command: /^gradlew?(?!.* -x test)(?= (?:.* )?(?:\S*:)?(?:test\w*|\w+Test|check)(?: |$))/,
    ...GRADLE,
    empty: /^(?:> Task )?(?::[\w-]+)*:test(?:\w+Test)? (?:NO-SOURCE|SKIPPED)$/,
    started: /^(?:> Task )?(?::[\w-]+)*:(?:test|\w+Test)(?: UP-TO-DATE| FROM-CACHE)?$/,
  },
  {
    name: 'gradle lint',
    kind: 'lint',
    command: /^gradlew?(?= (?:.* )?(?:\S*:)?(?:lint|detekt|ktlintCheck|checkstyle))/,
    ...GRADLE,
  },
  {
    name: 'gradle',
    kind: 'build',
    command: /^gradlew?(?= (?:.* )?(?:\S*:)?(?:build|assemble|compile))/,
    ...GRADLE,
    isSilent: true,
  },
  {
    name: 'javac',
    kind: 'build',
    command: /^javac(?! -version)/,
    failed: /^\S+\.java:\d+: error: |^([1-9]\d*) errors?$/,
    isSilent: true,
  },
];

const RUBY: Runner[] = [
  {
    name: 'rspec',
    kind: 'test',
    command: /^rspec/,
    passed: /^([1-9]\d*) examples?, 0 failures(?!.*error)/,
    failed: /^\d+ examples?, (?:([1-9]\d*) failures?|.*errors? occurred)|^rspec \.\/\S+ # /,
    empty: /^0 examples, 0 failures$/,
  },
  {
    name: 'minitest',
    kind: 'test',
    command: /^(?:rails test|ruby(?= (?:.* )?\S*(?:_test|test_\w+)\.rb))/,
    passed: /^([1-9]\d*) (?:runs|tests), \d+ assertions, 0 failures, 0 errors/,
    failed: /^\d+ (?:runs|tests), \d+ assertions, (?:([1-9]\d*) failures|0 failures, [1-9])/,
    empty: /^0 (?:runs|tests), 0 assertions/,
  },
  {
    name: 'rubocop',
    kind: 'lint',
    command: /^(?:rubocop|standardrb)/,
    passed: /^\d+ files? inspected, (?:no offenses detected|.* corrected$)/,
    failed: /^\d+ files? inspected, (\d+) offenses? detected(?:$|.*correctable$)/,
  },
];

const DOTNET: Runner[] = [
  {
    name: 'dotnet test',
    kind: 'test',
    command: /^dotnet test/,
    passed:
      /^Passed! +- Failed: +0, Passed: +(\d+)|^Test summary: total: ([1-9]\d*), failed: 0,|^Test Run Successful\.$/,
    failed:
      /^Failed! +- Failed: +(\d+)|^Test summary: total: \d+, failed: ([1-9]\d*)|^Test Run (?:Failed|Aborted)\.$|: error (?:CS|FS|MSB)\d+: /,
    empty: /^No test (?:is available|matches the given)/,
  },
  {
    name: 'dotnet build',
    kind: 'build',
    command: /^dotnet build/,
    passed: /^Build succeeded (?:with .* )?in |^0 Error\(s\)$/,
    failed:
      /^Build FAILED\.$|^([1-9]\d*) Error\(s\)$|^Build failed with (\d+) error|: error (?:CS|FS|MSB|NU|NETSDK)\d+: /,
  },
];

const OTHERS: Runner[] = [
  {
    name: 'xcodebuild test',
    kind: 'test',
    command: /^xcodebuild(?= (?:.* )?test(?: |$))/,
    passed: /^\*\* TEST SUCCEEDED/,
    failed: /^\*\* TEST FAILED/,
  },
  {
    name: 'xcodebuild',
    kind: 'build',
    command: /^xcodebuild(?= (?:.* )?build(?: |$))/,
    passed: /^\*\* BUILD SUCCEEDED/,
    failed: /^\*\* BUILD FAILED/,
  },
  {
    name: 'shellcheck',
    kind: 'lint',
    command: /^shellcheck/,
    failed: /\^-*\^? SC\d{4}\b|shellcheck\.net\/wiki\/SC/,
    isSilent: true,
  },
  {
    name: 'syntax check',
    kind: 'lint',
    command: /^(?:node --check|py_compile)/,
    failed: /^(?:Syntax|Indentation)Error: /,
    isSilent: true,
  },
  { name: 'pre-commit', kind: 'lint', command: /^pre-commit run/, passed: /\.{3}Passed$/, failed: /\.{3}Failed$/ },
  {
    name: 'ctest',
    kind: 'test',
    command: /^ctest/,
    passed: /^100% tests passed/,
    failed: /^\d+% tests passed, ([1-9]\d*) tests failed|^Errors while running CTest$/,
    empty: /^No tests were found!|^No test configuration file found!/,
  },
  {
    name: 'cmake',
    kind: 'build',
    command: /^cmake --build/,
    passed: /^\[100%\] Built target /,
    failed: /^ninja: build stopped|^\S+\.(?:c|cc|cpp|h|hpp):\d+:\d+: (?:fatal )?error: /,
  },
  {
    name: 'phpunit',
    kind: 'test',
    command: /^(?:phpunit|pest)/,
    passed: /^OK \((\d+) tests?, /,
    failed: /^(?:FAILURES|ERRORS)!$/,
    empty: /^No tests executed!$/,
  },
  {
    name: 'mix test',
    kind: 'test',
    command: /^mix test/,
    passed: /\b([1-9]\d*) tests?, 0 failures/,
    failed: /\b\d+ tests?, ([1-9]\d*) failures?/,
    empty: /^(?<all>\d+) tests?, 0 failures, \k<all> excluded|^There are no tests to run/,
  },
];

export const RUNNERS: readonly Runner[] = [
  ...JAVASCRIPT,
  ...PYTHON,
  ...GO,
  ...RUST,
  ...JAVA,
  ...RUBY,
  ...DOTNET,
  ...OTHERS,
];
