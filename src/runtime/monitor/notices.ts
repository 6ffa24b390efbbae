// What a live monitor says while it has no report to show. Under `--redact` it names no path.
import { join } from 'node:path';
import { tilde } from '../sources/client-home.ts';
import { statOf } from '../sources/files.ts';
import type { InputReader } from '../sources/input-reader.ts';
import { type FolderTarget, howToNameLogs } from '../sources/target.ts';
import type { MonitorOptions } from './attachment.ts';
import type { Scene } from './channel.ts';
import { nameOfInput } from './once.ts';

const UNNAMED_FILE = 'the file';

export const nameOfReader = ({ input }: InputReader, { home, redact }: MonitorOptions): string =>
  redact && input.kind === 'file' ? UNNAMED_FILE : nameOfInput(input, home);

export function withoutPaths(message: string, feed: InputReader | undefined, { home, redact }: MonitorOptions): string {
  if (!redact || !feed) return message;
  return [feed.input.kind === 'file' ? feed.input.path : undefined, feed.files?.main.role.path]
    .flatMap((path) => (path ? [path, tilde(path, home)] : []))
    .reduce((text, path) => text.replaceAll(path, UNNAMED_FILE), message);
}

export function noRecordYet(feed: InputReader, options: MonitorOptions): Scene {
  const note = feed.lack === 'missing' ? 'It does not exist yet.' : 'No record has come yet.';
  const hint = 'A job writes its log as it goes with --output-format stream-json --verbose.';
  return { state: 'waiting', headline: `Waiting for ${nameOfReader(feed, options)}`, notes: [note, hint] };
}

const isProject = (folder: string) => ['.git', '.claude'].some((name) => statOf(join(folder, name)));

export function noSessionYet(target: FolderTarget, { home, redact }: MonitorOptions): Scene {
  const folder = redact ? 'this folder' : tilde(target.path, home);
  const places = redact
    ? "Claude Code's own folder"
    : `${tilde(home.registry, home)} and ${tilde(home.projects, home)}`;
  const logs = howToNameLogs(target);
  const naming = logs && redact ? 'It holds logs. Name them, and not their folder.' : logs;
  // Someone who names a folder of logs means the logs, and would wait for ever. A project may hold a log too.
  if (naming && !target.implicit && !isProject(target.path)) {
    return { state: 'failed', message: `no Claude Code session found for ${folder}. ${naming}`, fatal: true };
  }
  const notes = [
    `Looking in ${places}.`,
    'Start claude there, and crewtop will attach to it.',
    ...(naming ? [naming] : []),
  ];
  return { state: 'waiting', headline: `Waiting for a Claude Code session in ${folder}`, notes };
}
