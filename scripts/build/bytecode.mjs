// Leaves the bundles' bytecode where src/launcher.ts looks for it.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

const LOOP_FOLDER = 'demo/loop/projects/shop';
const LOOP_TRANSCRIPT = join(LOOP_FOLDER, readdirSync(LOOP_FOLDER)[0]);
const LATER_ROWS = 6;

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
  const transcript = join(home, '.claude/projects/shop', basename(LOOP_TRANSCRIPT));
  const rows = readFileSync(LOOP_TRANSCRIPT, 'utf8').split(/(?<=\n)/);
  const input = JSON.stringify({ session_id: basename(transcript, '.jsonl'), transcript_path: transcript });
  mkdirSync(dirname(transcript), { recursive: true });
  for (const part of [rows.slice(0, -LATER_ROWS), rows.slice(-LATER_ROWS)]) {
    appendFileSync(transcript, part.join(''));
    run(['line'], { input });
  }
  rmSync(home, { recursive: true });
}
