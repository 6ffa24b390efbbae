// Small projects on which real runners pass, fail, or find nothing to run. `files` gets whether the code is broken.

const sum = (broken) => (broken ? 3 : 2);
const scripts = (table) => JSON.stringify({ name: 'shop', version: '1.0.0', scripts: table });

const nodeTest = (broken) => ({
  'vat.test.js': `require('node:test').test('adds', () => require('node:assert').equal(1 + 1, ${sum(broken)}));\n`,
});
const globalTest = (broken) =>
  `it('logs', () => console.error('error: as expected'));\nit('adds', () => { if (1 + 1 !== ${sum(broken)}) throw new Error('no'); });\n`;
const typed = (broken) => ({
  'vat.ts': `export const rate: number = ${broken ? "'21'" : 21};\n`,
  'tsconfig.json': '{}',
});
const python = (broken) => ({
  'test_vat.py': `def test_zero():\n    pass\n\n\ndef test_adds():\n    assert 1 + 1 == ${sum(broken)}\n`,
});
const goModule = { 'go.mod': 'module shop\n\ngo 1.21\n' };
const goTest = (name, total) =>
  `package ${name}\n\nimport "testing"\n\nfunc TestAdds(t *testing.T) {\n\tif 1+1 != ${total} {\n\t\tt.Fatal("no")\n\t}\n}\n`;
const goCode = (broken) => ({ ...goModule, 'vat.go': `package shop\n\nvar Rate int = ${broken ? '"21"' : 21}\n` });
const crate = (code) => ({
  'Cargo.toml': '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n',
  'src/lib.rs': code,
});
const rustCode = (broken) => crate(`pub const RATE: u8 = ${broken ? '"21"' : 21};\n`);
const javaCode = (broken) => `class Vat { int rate = ${broken ? '"21"' : 21}; }\n`;

/** `empty` is a command that finds nothing to run in the sound project. */
export const PROJECTS = {
  jest: {
    kind: 'test',
    command: 'jest',
    empty: 'jest none --passWithNoTests',
    files: (broken) => ({ 'package.json': '{}', 'vat.test.js': globalTest(broken) }),
  },
  vitest: {
    kind: 'test',
    command: 'vitest run --globals',
    empty: 'vitest run none',
    files: (broken) => ({ 'vat.test.js': globalTest(broken) }),
  },
  mocha: {
    kind: 'test',
    command: 'mocha',
    empty: 'mocha --grep none',
    files: (broken) => ({ 'test/vat.js': globalTest(broken) }),
  },
  node: { kind: 'test', command: 'node --test', files: nodeTest },
  'node-spec': { kind: 'test', command: 'node --test --test-reporter=spec', files: nodeTest },
  bun: {
    kind: 'test',
    command: 'bun test',
    empty: 'bun test -t none',
    files: (broken) => ({ 'vat.test.js': globalTest(broken) }),
  },
  playwright: {
    kind: 'test',
    command: 'playwright test',
    empty: 'playwright test none',
    files: (broken) => ({
      'vat.spec.js': `const { test, expect } = require('@playwright/test');\ntest('adds', () => expect(1 + 1).toBe(${sum(broken)}));\n`,
    }),
  },
  tsc: { kind: 'types', command: 'tsc --noEmit', files: typed },
  eslint: {
    kind: 'lint',
    command: 'eslint .',
    files: (broken) => ({
      'eslint.config.js': `module.exports = [{ rules: { 'no-debugger': '${broken ? 'error' : 'warn'}' } }];\n`,
      'vat.js': 'debugger;\n',
    }),
  },
  biome: {
    kind: 'lint',
    command: 'biome lint .',
    files: (broken) => ({ 'vat.js': broken ? 'debugger;\n' : 'export const rate = 21;\n' }),
  },
  vite: {
    kind: 'build',
    command: 'vite build',
    files: (broken) => ({
      'index.html': '<script type="module" src="vat.js"></script>',
      'vat.js': broken ? 'const = 1;' : 'alert(1);',
    }),
  },
  pytest: { kind: 'test', command: 'pytest', empty: 'pytest -k none', files: python },
  'pytest-quiet': { kind: 'test', command: 'python3 -m pytest -q', files: python },
  unittest: {
    kind: 'test',
    command: 'python3 -m unittest',
    empty: 'python3 -m unittest -k none',
    files: (broken) => ({
      'test_vat.py': `import unittest\n\nclass Vat(unittest.TestCase):\n    def test_adds(self):\n        self.assertEqual(1 + 1, ${sum(broken)})\n`,
    }),
  },
  mypy: {
    kind: 'types',
    command: 'mypy vat.py',
    files: (broken) => ({ 'vat.py': `rate: int = ${broken ? '"21"' : 21}\n` }),
  },
  ruff: {
    kind: 'lint',
    command: 'ruff check .',
    files: (broken) => ({ 'vat.py': broken ? 'import os\n' : 'rate = 21\n' }),
  },
  'go-test': {
    kind: 'test',
    command: 'go test ./...',
    empty: 'go test ./... -run None',
    files: (broken) => ({
      ...goModule,
      'a/a_test.go': goTest('a', sum(broken)),
      'b/b_test.go': goTest('b', 2),
      'c/c.go': 'package c\n',
    }),
  },
  'go-build': { kind: 'build', command: 'go build ./...', files: goCode },
  'go-vet': { kind: 'lint', command: 'go vet ./...', files: goCode },
  golangci: {
    kind: 'lint',
    command: 'golangci-lint run',
    files: (broken) => ({ ...goModule, 'vat.go': `package shop\n\nvar ${broken ? 'rate' : 'Rate'} = 21\n` }),
  },
  'cargo-test': {
    kind: 'test',
    command: 'cargo test',
    empty: 'cargo test none',
    files: (broken) => crate(`#[test]\nfn adds() {\n    assert_eq!(1 + 1, ${sum(broken)});\n}\n`),
  },
  'cargo-build': { kind: 'build', command: 'cargo build', files: rustCode },
  'cargo-clippy': { kind: 'lint', command: 'cargo clippy', files: rustCode },
  javac: { kind: 'build', command: 'javac Vat.java', files: (broken) => ({ 'Vat.java': javaCode(broken) }) },
  maven: {
    kind: 'build',
    command: 'mvn -B -o compile',
    files: (broken) => ({
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version><packaging>${broken ? 'none' : 'pom'}</packaging></project>`,
    }),
  },
  rspec: {
    kind: 'test',
    command: 'rspec',
    empty: 'rspec -e none',
    files: (broken) => ({
      'spec/vat_spec.rb': `RSpec.describe('VAT') { it('adds') { expect(1 + 1).to eq(${sum(broken)}) } }\n`,
    }),
  },
  minitest: {
    kind: 'test',
    command: 'ruby vat_test.rb',
    files: (broken) => ({
      'vat_test.rb': `require 'minitest/autorun'\nclass VatTest < Minitest::Test\n  def test_adds = assert_equal(${sum(broken)}, 1 + 1)\nend\n`,
    }),
  },
  npm: {
    kind: 'test',
    command: 'npm test',
    empty: 'npm run test:absent',
    files: (broken) => ({ ...nodeTest(broken), 'package.json': scripts({ test: 'node --test' }) }),
  },
  'npm-silent': {
    kind: 'types',
    command: 'npm run typecheck',
    files: (broken) => ({ ...typed(broken), 'package.json': scripts({ typecheck: 'tsc --noEmit' }) }),
  },
  pnpm: {
    kind: 'test',
    command: 'pnpm test',
    empty: 'pnpm run test:absent',
    files: (broken) => ({ ...nodeTest(broken), 'package.json': scripts({ test: 'node --test' }) }),
  },
  'pnpm-workspace': {
    kind: 'test',
    command: 'pnpm -r test',
    files: (broken) => ({
      'package.json': '{}',
      'pnpm-workspace.yaml': 'packages: [a, b]\n',
      ...Object.fromEntries(
        ['a', 'b'].flatMap((name) => [
          [`${name}/package.json`, JSON.stringify({ name, scripts: { test: 'node --test' } })],
          [`${name}/vat.test.js`, nodeTest(broken && name === 'a')['vat.test.js']],
        ]),
      ),
    }),
  },
  'bun-run': {
    kind: 'types',
    command: 'bun run typecheck',
    empty: 'bun run typecheck:absent',
    files: (broken) => ({ ...typed(broken), 'package.json': scripts({ typecheck: 'tsc --noEmit' }) }),
  },
  make: {
    kind: 'test',
    command: 'make test',
    empty: 'make test-absent',
    files: (broken) => ({ ...nodeTest(broken), Makefile: 'test:\n\tnode --test\n' }),
  },
  just: {
    kind: 'test',
    command: 'just test',
    empty: 'just test-absent',
    files: (broken) => ({ ...nodeTest(broken), justfile: 'test:\n  node --test\n' }),
  },
  mise: {
    kind: 'test',
    command: 'mise run test',
    empty: 'mise run test:absent',
    files: (broken) => ({
      ...nodeTest(broken),
      'mise.toml':
        '[tasks.test]\ndepends = ["test:unit", "test:other"]\n[tasks."test:unit"]\nrun = "node --test"\n[tasks."test:other"]\nrun = "true"\n',
    }),
  },
};
