// The scratch folder that every benchmark works in, and the programs that they time.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROGRAM = fileURLToPath(new URL('../../dist/crewtop.js', import.meta.url));
export const PROBE = fileURLToPath(new URL('probe.cjs', import.meta.url));

export const SCRATCH = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'crewtop-bench-')));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

export const newHome = () => fs.mkdtempSync(join(SCRATCH, 'home-'));

/** Nothing is inherited but the path: variables such as NODE_EXTRA_CA_CERTS slow Node's own start. */
export const environmentOf = (home) => ({
  PATH: process.env.PATH,
  HOME: home,
  LANG: 'C.UTF-8',
  CREWTOP_MANAGED_DIR: join(home, 'managed'),
});

/** Runs a program to its end. `ms` is the wall time. */
export function run([command, ...args], { home = SCRATCH, cwd = home, input } = {}) {
  const options = { cwd, env: environmentOf(home), input, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const began = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  const ms = performance.now() - began;
  assert.equal(status, 0, `${[command, ...args].join(' ')} failed: ${error ?? stderr + stdout}`);
  return { ms, stdout };
}

export const crewtop = (args, place) => run([process.execPath, PROGRAM, ...args], place);

export const bareNode = () => run([process.execPath, '-e', '0']).ms;

export function peakMegabytes(args, { home }) {
  const file = join(home, 'probe.json');
  // A process starts with its parent's peak, so a small shell stands between.
  run(
    ['sh', '-c', '"$@"; exit $?', 'sh', 'env', `PROBE_FILE=${file}`, process.execPath, '-r', PROBE, PROGRAM, ...args],
    { home },
  );
  return JSON.parse(fs.readFileSync(file, 'utf8')).peakBytes / 1e6;
}

export function checkTotal(usd, { totalUsd }) {
  assert.ok(Math.abs(usd - totalUsd) < 1e-6, `the total is ${usd}, and should be ${totalUsd}`);
}

/** The time of `report --json`, with its total checked. */
export function timeReport(session) {
  const { ms, stdout } = crewtop(['report', session.id, '--json'], session);
  checkTotal(JSON.parse(stdout).cost.totalUsd, session);
  return ms;
}
