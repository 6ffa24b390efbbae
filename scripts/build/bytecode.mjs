// Leaves each bundle's bytecode where src/launcher.ts looks for it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const bytecodeOf = (filename) => `${filename}.${process.version}-${process.platform}-${process.arch}`;

export function compileWhole(filename) {
  // V8 compiles a function at its first call, and saves only what it has compiled.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(filename, 'utf8'), { filename });
  // It refuses bytecode that was saved under other flags.
  setFlagsFromString('--lazy');
  writeFileSync(bytecodeOf(filename), script.createCachedData());
}

/** Bytecode takes time to load too, so the main bundle's holds only what the short commands call, on a demo's files. */
export function rehearse() {
  const home = mkdtempSync(join(tmpdir(), 'crewtop-build-'));
  const config = resolve('demo/advisor');
  const env = {
    HOME: home,
    CLAUDE_CONFIG_DIR: config,
    CREWTOP_MANAGED_DIR: home,
    BYTECODE_FILE: bytecodeOf('dist/main.js'),
  };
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
