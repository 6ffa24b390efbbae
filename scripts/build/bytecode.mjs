// Leaves the bundles' bytecode where src/launcher.ts looks for it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Session } from '../../bench/support/grow.mjs';

/** Bytecode takes time to load too, so it holds only what the short commands call in a rehearsal. */
export function writeBytecode() {
  const home = mkdtempSync(join(tmpdir(), 'crewtop-build-'));
  const program = ['-r', './scripts/build/keep-bytecode.cjs', 'dist/crewtop.js'];
  const run = (args, { input, ...env } = {}) =>
    spawnSync(process.execPath, [...program, ...args], {
      input,
      env: { HOME: home, CREWTOP_MANAGED_DIR: home, ...env },
    });

  const demo = { CLAUDE_CONFIG_DIR: resolve('demo/advisor') };
  const log = 'demo/advisor/job.jsonl';
  run(['report', log, '--json'], demo);
  run(['guard', log, '--model', 'sonnet', '--succeeded'], demo);
  mkdirSync(join(home, '.claude/agents'), { recursive: true });
  writeFileSync(join(home, '.claude/agents/a.md'), '---\nname: a\ndescription: "Looks: around"\ntools: [Read]\n---\n');
  writeFileSync(
    join(home, '.claude/settings.json'),
    JSON.stringify({ model: 'opus', permissions: { allow: ['Bash(ls *)'] } }),
  );
  run(['doctor', home]);
  run(['sessions'], demo);

  // The first run of `line` saves a checkpoint, and the second goes on from it.
  const session = new Session(home).growTo(4).goLive('busy');
  const input = JSON.stringify({ session_id: session.id, transcript_path: session.main.path });
  run(['line'], { input });
  session.main.read(300_000);
  run(['line'], { input });
  rmSync(home, { recursive: true });
}
