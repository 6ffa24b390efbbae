// What the system says of a process.
import { attempt } from '../../basics/errors.ts';
import { namesIn, textOf } from './files.ts';

const TIMEOUT_MS = 1000;

/** What a quick program prints, or undefined if it fails. The module is loaded late, since few commands need it. */
export const outputOf = (program: string, ...args: string[]): string | undefined =>
  attempt(() =>
    process
      .getBuiltinModule('node:child_process')
      .execFileSync(program, args, { encoding: 'utf8', timeout: TIMEOUT_MS, stdio: ['ignore', 'pipe', 'ignore'] }),
  );

function linuxStat(pid: number) {
  const stat = process.platform === 'linux' ? textOf(`/proc/${pid}/stat`) : undefined;
  if (!stat) return undefined;
  // The program's name comes before these fields, and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { isZombie: fields[0] === 'Z', parent: fields[1], group: fields[2], startTicks: fields[19] };
}

/** `startTicks` tells the process from a later one that was given the same id. */
export function isAlive(pid: number, startTicks?: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') return false;
  }
  const stat = linuxStat(pid);
  return !stat || (!stat.isZombie && (!startTicks || stat.startTicks === startTicks));
}

/** Signal 0 also finds zombies, and in a container nothing may ever reap them. */
export function isGroupAlive(group: number): boolean {
  if (!attempt(() => process.kill(-group, 0))) return false;
  if (process.platform !== 'linux') return true;
  return namesIn('/proc').some((name) => {
    const stat = /^\d+$/.test(name) ? linuxStat(Number(name)) : undefined;
    return Number(stat?.group) === group && !stat?.isZombie;
  });
}

const parentOf = (pid: number): number =>
  Number(process.platform === 'linux' ? linuxStat(pid)?.parent : outputOf('ps', '-o', 'ppid=', '-p', String(pid)));

/** The process, its parent, and so on up. */
export function ancestryOf(pid: number): number[] {
  const pids: number[] = [];
  for (let next = pid; next > 1 && !pids.includes(next); next = parentOf(next)) pids.push(next);
  return pids;
}
