// Leaves the main bundle's bytecode where src/launcher.ts looks for it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Bytecode takes time to load too, so it holds only what the short commands call when they run on a demo's files. */
export function writeBytecode() {
  const home = mkdtempSync(join(tmpdir(), 'crewtop-build-'));
  const config = resolve('demo/advisor');
  const env = { HOME: home, CLAUDE_CONFIG_DIR: config, CREWTOP_MANAGED_DIR: home };
  const program = ['-r', './scripts/build/keep-bytecode.cjs', 'dist/crewtop.js'];
  const run = (...args) => spawnSync(process.execPath, [...program, ...args], { env });

  const log = join(config, 'job.jsonl');
  run('report', log, '--json');
  run('guard', log, '--model', 'sonnet', '--succeeded');
  run('doctor', home);
  run('sessions');
  run('line', log);
  rmSync(home, { recursive: true });
}
