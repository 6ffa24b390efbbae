// V8 aborts the whole process when it cannot reserve memory, so under `ulimit -v` history asks first.
import { InputError } from '../../basics/errors.ts';
import { textOf } from '../sources/files.ts';

/** The megabytes of address space that the process may still reserve. Only Linux enforces the limit. */
export function spareAddressSpace(): number {
  const limit = /^Max address space +(\d+)/m.exec(textOf('/proc/self/limits') ?? '')?.[1];
  if (limit === undefined) return Infinity;
  const usedKb = /^VmSize:\s+(\d+)/m.exec(textOf('/proc/self/status') ?? '')?.[1];
  return (Number(limit) / 1024 - Number(usedKb)) / 1024;
}

/** Node's own helper threads take 256 MB as soon as they have work, and the rest is for the heap. */
const NEEDED_MB = 400;

export function checkAddressSpace(): void {
  const lacking = Math.ceil(NEEDED_MB - spareAddressSpace());
  if (lacking > 0) throw new InputError(`history needs ${lacking} MB more than ulimit -v allows. Raise it to 2000000.`);
}
