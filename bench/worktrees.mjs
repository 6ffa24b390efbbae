// The share of one core that the screen and its calls of git take together, while a session works among worktrees.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { noted } from './support/figures.mjs';
import { crewtop, newHome, run } from './support/lab.mjs';
import { sessionOf } from './support/shapes.mjs';
import { cpuDuring, watching } from './support/terminal.mjs';

const [SETTLING_SECONDS, MEASURED_SECONDS] = [6, 16];
const REPLY_EVERY_SECONDS = 2;

function addWorktrees(session, count) {
  const git = (...args) => run(['git', '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], session);
  fs.writeFileSync(join(session.cwd, '.gitignore'), '.claude\n');
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'Start');
  for (let index = 0; index < count; index++) git('worktree', 'add', '-q', `.claude/worktrees/agent-a${index}`);
  assert.equal(JSON.parse(crewtop(['report', session.id, '--json'], session).stdout).worktrees.length, count);
}

async function work(session, seconds) {
  for (let passed = 0; passed < seconds; passed += REPLY_EVERY_SECONDS) {
    session.append(session.call('Bash', { command: `make step${passed}` }));
    await sleep(REPLY_EVERY_SECONDS * 1000);
  }
}

export default async function* () {
  for (const count of [30, 300]) {
    const session = sessionOf('replies', 100, newHome()).goLive('busy');
    addWorktrees(session, count);
    const { percent, childPercent } = await watching(session, async (terminal) => {
      await work(session, SETTLING_SECONDS);
      return cpuDuring(terminal, () => work(session, MEASURED_SECONDS));
    });
    const own = `crewtop itself ${percent.toFixed(1)}%`;
    yield noted(
      `git's CPU with ${count} worktrees and a command every ${REPLY_EVERY_SECONDS} s`,
      childPercent,
      '%',
      own,
    );
  }
}
