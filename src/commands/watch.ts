import { InputError } from '../basics/errors.ts';
import { JobList } from '../runtime/monitor/job-list.ts';
import { LiveMonitor } from '../runtime/monitor/live.ts';
import { clientsIn } from '../runtime/sources/registry.ts';
import { parseTarget } from '../runtime/sources/target.ts';
import { monitorOptions } from './options.ts';
import { show, showBoard } from './show.ts';
import type { ShowFlags } from './show-flags.ts';

export async function watch(named: string | undefined, flags: ShowFlags): Promise<void> {
  if (named === '-' && process.stdin.isTTY) {
    throw new InputError('- reads a pipe: claude -p … --output-format stream-json --verbose 2>&1 | crewtop -');
  }
  const options = monitorOptions(flags);
  const target = parseTarget(named, options, clientsIn(options));
  await show(new LiveMonitor(target, options), flags);
}

export const watchJobs = (named: readonly string[], flags: ShowFlags): Promise<void> =>
  showBoard(new JobList(named, monitorOptions(flags)), flags);
