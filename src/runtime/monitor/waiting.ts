// What a monitor has in place of a report. Under `--redact` it names no path.
import { basename, join } from 'node:path';
import { everyHome, tilde } from '../sources/client-home.ts';
import { statOf } from '../sources/files.ts';
import type { InputReader } from '../sources/input-reader.ts';
import { type FolderTarget, logsPatternIn, NoSession } from '../sources/target.ts';
import type { MonitorOptions } from './attachment.ts';
import type { Scene } from './channel.ts';
import { nameOfInput } from './once.ts';

const UNNAMED_FILE = 'the file';

export const nameOfReader = ({ input }: InputReader, { home, redact }: MonitorOptions): string =>
  redact && input.kind === 'file' ? UNNAMED_FILE : nameOfInput(input, home);

export function withoutPaths(
  message: string,
  reader: InputReader | undefined,
  { home, redact }: MonitorOptions,
): string {
  if (!redact || !reader) return message;
  return [reader.input.kind === 'file' ? reader.input.path : undefined, reader.files?.main.role.path]
    .flatMap((path) => (path ? [path, tilde(path, home)] : []))
    .reduce((text, path) => text.replaceAll(path, UNNAMED_FILE), message);
}

export const noRecordYet = (reader: InputReader, options: MonitorOptions): Scene => ({
  state: 'waiting',
  awaited: { kind: reader.lack === 'missing' ? 'file' : 'record', name: nameOfReader(reader, options) },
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
