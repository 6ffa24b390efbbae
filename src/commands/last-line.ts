// `line` runs several times a minute in every session, mostly when nothing has changed. So the launcher runs this small
// bundle first, and loads the program only if the last line no longer holds.
import { fstatSync, writeSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { attempt } from '../basics/errors.ts';
import { type SavedLine, stillHolds } from '../runtime/checkpoint/saved-line.ts';
import { loadSealed, saveSealed } from '../runtime/checkpoint/sealed-files.ts';
import { cacheFolder } from '../runtime/sources/cache-files.ts';
import { clientHome } from '../runtime/sources/client-home.ts';

/** Only the program can parse the arguments, so it notes under them that they leave the session to stdin. */
const READS_STDIN = 'reads stdin';
/** The client writes its JSON at once. A pipe that stays silent belongs to someone who means to send nothing. */
const STDIN_PATIENCE_MS = 300;

let stdinText: Promise<string> | undefined;

/** The status line's input, or else an empty text. */
export function statusLineText(): Promise<string> {
  stdinText ??= new Promise((resolve) => {
    if (attempt(() => fstatSync(0).isCharacterDevice()) ?? true) return resolve('');
    const chunks: Buffer[] = [];
    const finish = () => {
      clearTimeout(timer);
      process.stdin.destroy();
      resolve(Buffer.concat(chunks).toString().trim());
    };
    // After a stall, Node runs timers before it reads, so what is already in the pipe gets one more turn.
    const timer = setTimeout(() => setImmediate(finish), STDIN_PATIENCE_MS);
    process.stdin
      .on('data', (chunk: Buffer) => chunks.push(chunk))
      .on('end', finish)
      .on('error', finish);
  });
  return stdinText;
}

const folder = () => cacheFolder(clientHome().home, 'last-line');

/** One line is kept for each way of calling, and for each session that stdin names. */
function nameOf(input?: string): string {
  const session = input === undefined ? null : (/"session_id":\s*"([^"]*)/.exec(input)?.[1] ?? '');
  return JSON.stringify([process.argv.slice(2), attempt(() => process.cwd()), session]);
}

/** The session's age differs in every input, and no line shows it. */
const checksumOfGiven = (input = '') =>
  crc32(input.replace(/"total_duration_ms":\s*[\d.]+/, ''), crc32(JSON.stringify(process.env)));

/** False if there is none that holds, or it could not be printed. */
export async function repeatLastLine(): Promise<boolean> {
  const first = loadSealed<SavedLine | typeof READS_STDIN>(folder(), nameOf());
  const input = first === READS_STDIN ? await statusLineText() : undefined;
  const saved = first === READS_STDIN ? loadSealed<SavedLine>(folder(), nameOf(input)) : first;
  if (!saved || !stillHolds(saved, checksumOfGiven(input), Date.now())) return false;
  return attempt(() => writeSync(1, `${saved.text}\n`)) !== undefined;
}

export async function saveLastLine(line: Omit<SavedLine, 'given'>): Promise<void> {
  const input = await stdinText;
  if (input !== undefined && !loadSealed(folder(), nameOf()))
    saveSealed(folder(), nameOf(), JSON.stringify(READS_STDIN));
  saveSealed(folder(), nameOf(input), JSON.stringify({ ...line, given: checksumOfGiven(input) }));
}
