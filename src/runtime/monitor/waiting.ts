// What a monitor has in place of a report. Under `--redact` it names no path.
import { basename, join } from 'node:path';
import { everyHome, tilde } from '../sources/client-home.ts';
import { statOf } from '../sources/files.ts';
import type { InputReader } from '../sources/input-reader.ts';
import { logsPatternIn } from '../sources/log-folder.ts';
import { type FolderTarget, NoSession } from '../sources/target.ts';
import type { MonitorOptions } from './attachment.ts';
import type { Scene } from './channel.ts';
import { nameOfInput } from './input-faults.ts';

export const noRecordYet = (reader: InputReader, options: MonitorOptions): Scene => ({
  state: 'waiting',
  awaited: { kind: reader.lack === 'missing' ? 'file' : 'record', name: nameOfInput(reader, options.redact) },
});

const isProject = (folder: string) => ['.git', '.claude'].some((name) => statOf(join(folder, name)));

export function noSessionYet(target: FolderTarget, options: MonitorOptions): Scene {
  const { home, redact } = options;
  const logs = logsPatternIn(target.path);
  // Someone who names a folder of logs means the logs, and would wait for ever. A project may hold a log too.
  if (logs && !target.implicit && !isProject(target.path)) {
    return { state: 'failed', message: new NoSession(target, options).message, fatal: true };
  }
  if (redact) return { state: 'waiting', awaited: { kind: 'session', places: [], logs: logs && basename(logs) } };
  const places = everyHome(options).map(({ config }) => tilde(config, home));
  return { state: 'waiting', awaited: { kind: 'session', folder: tilde(target.path, home), places, logs } };
}
