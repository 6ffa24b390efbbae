// What the system says of its processes: through /proc on Linux, and through ps elsewhere.
import { attempt } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import { namesIn, textOf } from './files.ts';

export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Tells it from a later process with the same id. It is spelt as the client's `procStart` is on this system. */
  readonly start: string;
  /** It has exited, and nothing has reaped it. In a container nothing may ever do so. */
  readonly isZombie: boolean;
}

interface ProcessTable {
  find(pid: number): ProcessInfo | undefined;
  /** Those in `known` need not be read again. */
  all(known?: ReadonlyMap<number, ProcessInfo>): ProcessInfo[];
  /** Whether the process that has this id now is another than the one that began at `start`. */
  isReused(found: ProcessInfo, start: string): boolean;
}

/** Long enough for a busy machine, where a program that is given up on would pass for an empty answer. */
const TIMEOUT_MS = 3 * SECOND;

/** What a quick program prints, or undefined if it fails. The module is loaded late, since few commands need it. */
export const outputOf = (program: string, args: readonly string[], env = process.env): string | undefined =>
  attempt(() =>
    process.getBuiltinModule('node:child_process').execFileSync(program, args, {
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
      stdio: ['ignore', 'pipe', 'ignore'],
      env,
    }),
  );

const procTable: ProcessTable = {
  find(pid) {
    const stat = textOf(`/proc/${pid}/stat`);
    if (!stat) return undefined;
    // The program's name comes before these fields, and may hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, parent, group] = fields;
    return { pid, parent: Number(parent), group: Number(group), start: fields[19] ?? '', isZombie: state === 'Z' };
  },
  all: (known) =>
    namesIn('/proc')
      .map(Number)
      .filter(Number.isInteger)
      .flatMap((pid) => known?.get(pid) ?? procTable.find(pid) ?? []),
  isReused: (found, start) => found.start !== start,
};

const PS_COLUMNS = ['pid', 'ppid', 'pgid', 'stat', 'lstart'].flatMap((column) => ['-o', `${column}=`]);
/** The registry is read every second, and each answer costs a process. No id comes round again this soon. */
const PS_ANSWER_HOLDS = 30 * SECOND;
const PS_ROW = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S+)\s+(.*\S)/gm;

/** `ps` runs it with these arguments. Its times are like `Thu Dec 31 09:18:26 2026`, in UTC. */
export function psTable(ps: (args: string[]) => string | undefined): ProcessTable {
  const rows = (...selection: string[]) =>
    [...(ps([...PS_COLUMNS, ...selection]) ?? '').matchAll(PS_ROW)].map(([, pid, parent, group, state, start]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      start: start ?? '',
      isZombie: state?.startsWith('Z') === true,
    }));
  const answers = new Map<number, { readonly at: number; readonly found: ProcessInfo | undefined }>();
  return {
    find(pid) {
      const known = answers.get(pid);
      if (known && performance.now() - known.at < PS_ANSWER_HOLDS && pidExists(pid)) return known.found;
      const [found] = rows('-p', String(pid));
      answers.set(pid, { at: performance.now(), found });
      return found;
    },
    all: () => rows('-A'),
    // A start that is no date proves nothing, and must not turn a live session into a lost one.
    isReused: (found, start) => Date.parse(`${found.start} UTC`) > Date.parse(`${start} UTC`),
  };
}

export const processes: ProcessTable =
  process.platform === 'linux'
    ? procTable
    : psTable((args) => outputOf('ps', args, { ...process.env, LC_ALL: 'C', TZ: 'UTC' }));

/** Whether any process has this id, a zombie included. It is the one question that never runs a program. */
function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** With `start`, a later process that was given the same id does not count. */
export function isAlive(pid: number, start?: string, table = processes): boolean {
  if (!pidExists(pid)) return false;
  const found = table.find(pid);
  return !found || !(found.isZombie || (start && table.isReused(found, start)));
}

/** The process, its parent, and so on up. */
export function ancestryOf(pid: number): number[] {
  const pids: number[] = [];
  for (let next = pid; next > 1 && !pids.includes(next); next = processes.find(next)?.parent ?? 0) pids.push(next);
  return pids;
}
