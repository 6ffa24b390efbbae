// Leaves the bundles' bytecode where src/launcher.ts looks for it.
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';

const LATER_ROWS = 6;
/** Only a long session gets a checkpoint, and is read by the vector scanner. */
const BALLAST = `${JSON.stringify({ type: 'ballast', text: 'x'.repeat(100_000) })}\n`.repeat(4);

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
  run(['report', 'demo/claim/job.jsonl'], { CLAUDE_CONFIG_DIR: resolve('demo/claim') });
  run(['guard', log, '--model', 'sonnet', '--succeeded'], demo);
  mkdirSync(join(home, '.claude/agents'), { recursive: true });
  writeFileSync(join(home, '.claude/agents/a.md'), '---\nname: a\ndescription: "Looks: around"\ntools: [Read]\n---\n');
  writeFileSync(
    join(home, '.claude/settings.json'),
    JSON.stringify({ model: 'opus', permissions: { allow: ['Bash(ls *)'] } }),
  );
  run(['doctor', home]);
  run(['rules', home, '--explain', 'Bash(ls | make > out.txt)']);
  run(['sessions'], demo);
  run(['history', '--json'], demo);
  run(['history'], demo);

  // The first run of `line` saves a checkpoint, and the second goes on from it.
  cpSync('demo/advisor/projects', join(home, '.claude/projects'), { recursive: true });
  const folder = join(home, '.claude/projects', readdirSync('demo/advisor/projects')[0]);
  const sessionId = basename(
    readdirSync(folder).find((name) => name.endsWith('.jsonl')),
    '.jsonl',
  );
  const transcript = join(folder, `${sessionId}.jsonl`);
  const rows = readFileSync(transcript, 'utf8').split(/(?<=\n)/);
  const input = JSON.stringify({ session_id: sessionId, transcript_path: transcript });
  mkdirSync(join(home, '.claude/sessions'));
  writeFileSync(
    join(home, `.claude/sessions/${process.pid}.json`),
    JSON.stringify({ pid: process.pid, sessionId, status: 'busy' }),
  );
  rmSync(transcript);
  for (const part of [rows.slice(0, -LATER_ROWS), rows.slice(-LATER_ROWS)]) {
    appendFileSync(transcript, BALLAST + part.join(''));
    run(['line'], { input });
    run(['line', '--all']);
  }
  rmSync(home, { recursive: true });
}
