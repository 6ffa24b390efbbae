import { fstatSync } from 'node:fs';
import { attempt } from '../basics/errors.ts';
import { cut } from '../basics/width.ts';
import { decode } from '../client/parsing/schema.ts';
import { readStatusLine, type StatusLineInput } from '../client/records/status-line.ts';
import { lineParts, plainLine, tmuxLine } from '../outputs/line.ts';
import { reportForLine } from '../runtime/checkpoint/resume.ts';
import { cacheFolder } from '../runtime/sources/cache-files.ts';
import { statOf } from '../runtime/sources/files.ts';
import { keepLimits } from '../runtime/sources/kept-limits.ts';
import { NoSession, type Target } from '../runtime/sources/target.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printLines } from './output.ts';

/** The client writes its JSON at once. A pipe that stays silent belongs to someone who means to send nothing. */
const STDIN_PATIENCE_MS = 300;

function readStdin(): Promise<StatusLineInput | undefined> | undefined {
  if (attempt(() => fstatSync(0).isCharacterDevice()) ?? true) return undefined;
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const finish = () => {
      clearTimeout(timer);
      process.stdin.destroy();
      resolve(readStatusLine(attempt(() => JSON.parse(decode(Buffer.concat(chunks))))));
    };
    const timer = setTimeout(finish, STDIN_PATIENCE_MS);
    process.stdin
      .on('data', (chunk: Buffer) => chunks.push(chunk))
      .on('end', finish)
      .on('error', finish);
  });
}

/** The client names its transcript before it has written it. */
function targetOf({ transcriptPath, sessionId }: StatusLineInput): Target | undefined {
  if (transcriptPath && statOf(transcriptPath)?.isFile()) return { kind: 'file', path: transcriptPath };
  return sessionId ? { kind: 'session', id: sessionId } : undefined;
}

export async function line(named: string | undefined, flags: Flags & { tmux?: boolean }): Promise<void> {
  const statusLine = named === undefined ? await readStdin() : undefined;
  const width = Number(process.env.COLUMNS) > 0 ? Number(process.env.COLUMNS) : Infinity;
  try {
    const options = monitorOptions(flags);
    if (statusLine?.planLimits.length) keepLimits(options.home, statusLine, Date.now());
    const { report } = await reportForLine(named ?? (statusLine && targetOf(statusLine)), {
      ...options,
      folder: cacheFolder(options.home.home, 'line'),
      statusLine,
      mayBeEmpty: true,
    });
    const parts = lineParts(report, width);
    printLines([flags.tmux ? tmuxLine(parts) : plainLine(parts)]);
  } catch (error) {
    if (!(error instanceof NoSession)) throw error;
    printLines([cut('no session', width)]);
  }
}
