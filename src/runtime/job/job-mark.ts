// How a process is known to be a job's when its parent has gone: by what it inherited from the job's command.
import { randomUUID } from 'node:crypto';
import { openSync, readlinkSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../basics/errors.ts';
import { textOf } from '../sources/files.ts';
import { outputOf } from '../sources/processes.ts';

/** Scripts use the descriptors up to 9, and shells the next few. */
export const MARK_DESCRIPTOR = 19;

/** The variables that a process began with. `ps` parts them by spaces, so there a value ends at its first space. */
export function environmentOf(pid: number): NodeJS.ProcessEnv {
  const entries =
    process.platform === 'linux'
      ? textOf(`/proc/${pid}/environ`)?.split('\0')
      : outputOf('ps', ['-Eww', '-o', 'command=', '-p', String(pid)])?.split(/\s/);
  return Object.fromEntries((entries ?? []).map((entry) => entry.split(/=(.*)/s)));
}

/** A variable and an open file. `env -i` drops only the first, and a program that closes its files only the second. */
export class JobMark {
  /** Each job has a name of its own, so that a job within a job bears both marks. */
  readonly name = `CREWTOP_JOB_${randomUUID().slice(-12)}`;

  /** An empty file that has no name left. Undefined where no temporary file can be made. */
  openFile(): number | undefined {
    const path = join(tmpdir(), this.name);
    return attempt(() => {
      const descriptor = openSync(path, 'wx');
      rmSync(path);
      return descriptor;
    });
  }

  readonly isOn = (pid: number): boolean =>
    attempt(() => readlinkSync(`/proc/${pid}/fd/${MARK_DESCRIPTOR}`))?.includes(this.name) ||
    this.name in environmentOf(pid);
}
