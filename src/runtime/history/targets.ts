// Which sessions the targets of `history` stand for.
import { isAbsolute, resolve } from 'node:path';
import { InputError } from '../../basics/errors.ts';
import { some } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import { statOf } from '../sources/files.ts';
import { howToNameLogs } from '../sources/log-folder.ts';
import { projectOf } from '../sources/repository.ts';
import { projectAt } from './entry.ts';
import type { Spending } from './history.ts';
import { spendingInFiles } from './named-inputs.ts';
import { fullestOfEach, type SessionSpending } from './spending.ts';

const isFile = (target: string) => target === '-' || statOf(target)?.isDirectory() === false;

/** The folder need not exist any more. */
function inProject(folder: string, sessions: readonly SessionSpending[]): SessionSpending[] {
  const named = projectAt(resolve(folder));
  const recorded = unique(sessions.map(({ project }) => project)).filter((project) => project.startsWith('/'));
  // A path that is not there would otherwise pass for whatever repository lies above it.
  const repository = statOf(folder) && projectOf(named);
  const belongs = (project: string) =>
    repository ? projectOf(project) === repository : project.startsWith(`${named}/`);
  const projects = new Set(recorded.filter((project) => project === named || belongs(project)));
  return sessions.filter(({ project }) => projects.has(project));
}

function narrowedTo(target: string, sessions: readonly SessionSpending[]): SessionSpending[] {
  if (target === '') throw new InputError('the target is empty');
  const found = inProject(target, sessions);
  if (found.length > 0) return found;
  if (statOf(target)) {
    const logs = howToNameLogs(resolve(target));
    if (logs) throw new InputError(`no session began in ${target}. ${logs.replace('crewtop ', 'crewtop history ')}`);
    return [];
  }
  const byId = sessions.filter(({ id }) => id.startsWith(target));
  if (byId.length === 1) return byId;
  const ids = some(byId.map(({ id }) => id));
  throw new InputError(
    ids
      ? `${target} is ambiguous: it matches ${byId.length} sessions (${ids}). Give more of the id.`
      : `${target} is no such file or folder, and no session has that project or an id that starts with it`,
  );
}

/** Files alone are read without the client's home or the store, so `readAll` is called only where it is needed. */
export async function spendingOfTargets(
  targets: readonly string[],
  options: MonitorOptions,
  readAll: () => Promise<Spending>,
): Promise<Spending> {
  if (targets.length === 0) return readAll();
  const files = targets.filter(isFile);
  const inFiles = await spendingInFiles(unique(files), { ...options, redact: false });
  if (files.length === targets.length) return inFiles;

  // In a deleted folder this fails, as it must before a thread has moved us out of it.
  if (!targets.every(isAbsolute)) process.cwd();
  const all = await readAll();
  const chosen = targets.filter((target) => !files.includes(target)).flatMap((name) => narrowedTo(name, all.sessions));
  return { ...all, sessions: fullestOfEach([...chosen, ...inFiles.sessions]) };
}
