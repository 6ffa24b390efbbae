// A session that is sent to the background starts a daemon, which outlives the client with its jobs and spares.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';

const childrenOf = (pid) =>
  spawnSync('ps', ['-o', 'pid=', '--ppid', `${pid}`], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? [];
const familyOf = (pid) => [Number(pid), ...childrenOf(pid).flatMap(familyOf)];

/** Ends the daemon that this home's lock names, and all that it has started. */
export function endDaemon(home) {
  const lock = join(home, '.claude/daemon.lock');
  if (!fs.existsSync(lock)) return;
  const { pid, procStart } = JSON.parse(fs.readFileSync(lock, 'utf8'));
  const stat = `/proc/${pid}/stat`;
  // The id may have gone to another process since.
  if (!fs.existsSync(stat) || fs.readFileSync(stat, 'utf8').split(') ').at(-1).split(' ')[19] !== procStart) return;
  spawnSync('kill', ['-KILL', ...familyOf(pid).map(String)]);
}
