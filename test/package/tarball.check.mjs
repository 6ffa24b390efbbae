import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openTerminal } from '../../rig/terminal.mjs';
import { layCase } from '../support/scratch.js';

const NEEDED = [
  /^(package\.json|README\.md|LICENSE)$/,
  // The bundles, the bytecode for the Node that packed them, and the licences of what is in them.
  /^dist\/([\w-]+\.(m?js|wasm)|[\w-]+\.js\.v\d.+|package\.json|LICENSES\.txt)$/,
  /^demo\/.+\.jsonl?$/,
  /^mod\/(README\.md|hooks\/[^/]+|skills\/report\/SKILL\.md|\.claude-plugin\/plugin\.json)$/,
];
const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const prefix = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'crewtop-package-')));
const installed = join(prefix, 'lib/node_modules/crewtop');
const PATH = `${join(prefix, 'bin')}:${dirname(process.execPath)}:/usr/bin:/bin`;

const filesIn = (folder) =>
  fs.readdirSync(folder, { recursive: true }).filter((path) => fs.statSync(join(folder, path)).isFile());

/** The installed command, in a scratch home that holds the recorded vat run. */
function asUser() {
  const { root, cwd, env: scratchEnv } = layCase('vat');
  const env = { ...scratchEnv, PATH };
  return {
    crewtop: (...args) => execFileSync('crewtop', args, { cwd, env, encoding: 'utf8' }),
    terminal(...args) {
      const terminal = openTerminal([join(prefix, 'bin/crewtop'), ...args], { socket: join(root, 'tmux'), cwd, env });
      onTestFinished(terminal.close);
      return terminal;
    },
  };
}

beforeAll(() => {
  // A build that is lying about must not stand in for the one that packing makes.
  fs.rmSync('dist', { recursive: true, force: true });
  execFileSync('npm', ['pack', '--silent', '--pack-destination', prefix]);
  const tarball = join(prefix, `crewtop-${manifest.version}.tgz`);
  const flags = ['--global', '--prefix', prefix, '--offline', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, tarball], { cwd: prefix });
});

afterAll(() => fs.rmSync(prefix, { recursive: true, force: true }));

test('it holds only what it needs, and installs no dependency', () => {
  const files = filesIn(installed);
  expect(files).toEqual(expect.arrayContaining(['dist/crewtop.js', 'LICENSE']));
  expect(files.filter((path) => !NEEDED.some((pattern) => pattern.test(path)))).toEqual([]);
});

test('--version', () => {
  expect(asUser().crewtop('--version').trim()).toBe(manifest.version);
});

test('report', () => {
  const { main, cost } = JSON.parse(asUser().crewtop('report', '--json'));
  expect(main.model).toBe('claude-sonnet-5-5');
  expect(cost.totalUsd).toBeCloseTo(0.950411, 6);
});

test('line', () => {
  expect(asUser().crewtop('line')).toMatch(/sonnet-5-5.*advisor 3.*\$0\.95/);
});

test('setup makes the installed command the status line, and takes it back', () => {
  const { crewtop } = asUser();
  expect(crewtop('setup')).toContain('"command": "crewtop line"');
  expect(crewtop('setup', '--yes')).toContain('is now the status line');
  expect(crewtop('setup', '--undo')).toContain('is no longer the status line');
});

test('mod names a whole plugin inside the package', () => {
  const folder = asUser().crewtop('mod').trim();
  expect(folder).toBe(join(installed, 'mod'));
  expect(filesIn(join(folder, 'hooks'))).toEqual(filesIn('mod/hooks'));
  const plugin = JSON.parse(fs.readFileSync(join(folder, '.claude-plugin/plugin.json'), 'utf8'));
  expect(plugin.version).toBe(manifest.version);
});

test('the screen', async () => {
  const { until, press } = asUser().terminal();
  await until('sonnet-5-5', 'auditor', '$0.95');
  press('q');
  await until('[exit 0]');
});

test('the loop demo plays until it waits', async () => {
  const { until, press } = asUser().terminal('demo', 'loop', '--speed', '50');
  await until(/demo/i, 'waiting');
  press('q');
  await until('[exit 0]');
});

const JOB_DEMOS = fs.readdirSync('demo').filter((name) => fs.existsSync(join('demo', name, 'job.jsonl')));

test.each(JOB_DEMOS)('the %s demo plays to the total of its recording', async (name) => {
  const result = fs
    .readFileSync(join('demo', name, 'job.jsonl'), 'utf8')
    .split('\n')
    .findLast((line) => line.includes('"total_cost_usd"'));
  const { until, press } = asUser().terminal('demo', name, '--speed', '50');
  await until(/demo/i, 'ended', `$${JSON.parse(result).total_cost_usd.toFixed(2)}`);
  press('q');
  await until('[exit 0]');
});
