// Small projects on which real runners pass, fail, or find nothing to run. `files` gets whether the code is broken.

const sum = (broken) => (broken ? 3 : 2);
const scripts = (table) => JSON.stringify({ name: 'shop', version: '1.0.0', scripts: table });

const nodeTest = (broken) => ({
  'vat.test.js': `require('node:test').test('adds', () => require('node:assert').equal(1 + 1, ${sum(broken)}));\n`,
});
const workspace = (broken) =>
  Object.fromEntries(
    ['a', 'b'].flatMap((name) => [
      [`${name}/package.json`, JSON.stringify({ name, scripts: { test: 'node --test' } })],
      [`${name}/vat.test.js`, nodeTest(broken && name === 'a')['vat.test.js']],
    ]),
  );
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

const junit = (broken) => ({
  'src/test/java/VatTest.java': `public class VatTest { @org.junit.Test public void adds() { org.junit.Assert.assertEquals(${sum(broken)}, 1 + 1); } }\n`,
});
const rustTest = (broken) => crate(`#[test]\nfn adds() {\n    assert_eq!(1 + 1, ${sum(broken)});\n}\n`);
const unusedImport = (broken) => ({ 'vat.py': `"""Rates."""\n${broken ? 'import os\n' : ''}RATE = 21\n` });
const script = (broken) => ({ 'vat.js': broken ? 'const = 1;' : 'alert(1);' });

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
    files: (broken) => ({ 'index.html': '<script type="module" src="vat.js"></script>', ...script(broken) }),
  },
  webpack: { kind: 'build', command: 'webpack ./vat.js --mode production', files: script },
  tsup: { kind: 'build', command: 'tsup vat.js', files: script },
  oxlint: {
    kind: 'lint',
    command: 'oxlint -D no-debugger',
    files: (broken) => ({ 'vat.js': broken ? 'debugger;\n' : 'alert(1);\n' }),
  },
  deno: {
    kind: 'test',
    command: 'deno test',
    empty: 'deno test --filter none',
    files: (broken) => ({
      'vat.test.js': `Deno.test('adds', () => { if (1 + 1 !== ${sum(broken)}) throw new Error('no'); });\n`,
    }),
  },
  'deno-check': { kind: 'types', command: 'deno check vat.ts', files: typed },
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
  pyright: {
    kind: 'types',
    command: 'pyright',
    files: (broken) => ({ 'vat.py': `rate: int = ${broken ? '"21"' : 21}\n` }),
  },
  flake8: { kind: 'lint', command: 'flake8', files: unusedImport },
  pylint: { kind: 'lint', command: 'pylint vat.py', files: unusedImport },
  tox: {
    kind: 'test',
    command: 'tox',
    files: (broken) => ({
      'tox.ini': `[testenv]\nskip_install = true\ncommands = python -c "assert 1 + 1 == ${sum(broken)}"\n`,
    }),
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
    files: rustTest,
  },
  'cargo-nextest': { kind: 'test', command: 'cargo nextest run', empty: 'cargo nextest run none', files: rustTest },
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
  // JUnit and Maven's plugins are Debian's, so that nothing is fetched.
  'maven-test': {
    kind: 'test',
    command: 'mvn -B -o -Dmaven.repo.local=/usr/share/maven-repo test',
    files: (broken) => ({
      ...junit(broken),
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
        <build><plugins>${Object.entries({ resources: '3.3.0', compiler: '3.10.1', surefire: '2.22.3' })
          .map(
            ([name, version]) =>
              `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`,
          )
          .join('')}</plugins></build></project>`,
    }),
  },
  'gradle-test': {
    kind: 'test',
    command: 'gradle --offline --no-daemon test',
    files: (broken) => ({
      ...junit(broken),
      'build.gradle': `plugins { id 'java' }\ndependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }\n`,
    }),
  },
  gradle: {
    kind: 'build',
    command: 'gradle --offline --no-daemon assemble',
    files: (broken) => ({ 'src/main/java/Vat.java': javaCode(broken), 'build.gradle': "plugins { id 'java' }\n" }),
  },
  'dotnet-build': {
    kind: 'build',
    command: 'dotnet build',
    files: (broken) => ({
      'Vat.cs': javaCode(broken),
      'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>',
      'shop.csproj':
        '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework></PropertyGroup></Project>',
    }),
  },
  rubocop: {
    kind: 'lint',
    command: 'rubocop',
    files: (broken) => ({ 'vat.rb': `# frozen_string_literal: true\n\nRATE = ${broken ? '"21"' : 21}\n` }),
  },
  phpunit: {
    kind: 'test',
    command: 'phpunit VatTest.php',
    empty: 'phpunit VatTest.php --filter none',
    files: (broken) => ({
      'VatTest.php': `<?php class VatTest extends PHPUnit\\Framework\\TestCase { function testAdds() { $this->assertSame(${sum(broken)}, 1 + 1); } }\n`,
    }),
  },
  mix: {
    kind: 'test',
    command: 'mix test',
    empty: 'mix test --exclude test',
    files: (broken) => ({
      'mix.exs': 'defmodule Shop do\n  use Mix.Project\n  def project, do: [app: :shop, version: "1.0.0"]\nend\n',
      'test/test_helper.exs': 'ExUnit.start()\n',
      'test/vat_test.exs': `defmodule VatTest do\n  use ExUnit.Case\n  test "adds", do: assert(1 + 1 == ${sum(broken)})\nend\n`,
    }),
  },
  shellcheck: {
    kind: 'lint',
    command: 'shellcheck vat.sh',
    files: (broken) => ({ 'vat.sh': `#!/bin/sh\necho ${broken ? '$1' : '"$1"'}\n` }),
  },
  ctest: {
    kind: 'test',
    command: 'ctest',
    empty: 'ctest -R none',
    files: (broken) => ({ 'CTestTestfile.cmake': `add_test(adds ${!broken})\n` }),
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
      ...workspace(broken),
    }),
  },
  turbo: {
    kind: 'test',
    command: 'turbo run test',
    files: (broken) => ({
      ...workspace(broken),
      'package.json': JSON.stringify({ name: 'shop', packageManager: 'npm@11.0.0', workspaces: ['a', 'b'] }),
      'package-lock.json': '{ "lockfileVersion": 3, "packages": {} }',
      '.npmrc': 'update-notifier=false\n',
      'turbo.json': '{ "tasks": { "test": {} } }',
    }),
  },
  'npm-workspace': {
    kind: 'test',
    command: 'npm test --workspaces',
    files: (broken) => ({ ...workspace(broken), 'package.json': JSON.stringify({ workspaces: ['a', 'b'] }) }),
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
