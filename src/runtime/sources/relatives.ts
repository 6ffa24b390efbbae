// Finds the other transcripts in a folder that hold the same conversation as one of them.
import { dirname, join } from 'node:path';
import { attempt } from '../../basics/errors.ts';
import { groupBy } from '../../basics/lists.ts';
import { namesIn, stampAt, withFile } from './files.ts';
import { readAt } from './tail.ts';

const HEAD_BYTES = [8 * 1024, 64 * 1024, 1024 * 1024];
const UUID_BYTES = 64;

/** The row that a conversation begins with, which a fork copies too. */
interface Root {
  readonly uuid: string;
  readonly isCompaction: boolean;
}

/** Every transcript of a folder is asked, so only bytes are looked at. */
function rootIn(file: number): Root | undefined {
  for (const length of HEAD_BYTES) {
    const head = readAt(file, 0, length).toString('latin1');
    for (const line of head.split('\n').slice(0, -1)) {
      const uuid = /"parentUuid": ?"/.test(line) ? undefined : /"uuid": ?"([^"]+)"/.exec(line)?.[1];
      if (uuid) return { uuid, isCompaction: /"subtype": ?"compact_boundary"/.test(line) };
    }
    if (head.length < length) break;
  }
  return undefined;
}

const rootOf = (path: string) => attempt(() => withFile(path, rootIn));

const folders = new Map<string, { stamp: string; byRoot: Map<string | undefined, string[]> }>();

function transcriptsByRoot(folder: string): Map<string | undefined, string[]> {
  const stamp = stampAt(folder) ?? '';
  const known = folders.get(folder);
  if (known?.stamp === stamp) return known.byRoot;
  const names = namesIn(folder).filter((name) => name.endsWith('.jsonl') && !name.startsWith('agent-'));
  const byRoot = groupBy(
    names.map((name) => join(folder, name)),
    (path) => rootOf(path)?.uuid,
  );
  folders.set(folder, { stamp, byRoot });
  return byRoot;
}

function mentions(file: number, uuid: string): boolean {
  for (let at = 0; ; ) {
    const bytes = readAt(file, at);
    if (bytes.includes(uuid)) return true;
    if (bytes.length <= UUID_BYTES) return false;
    at += bytes.length - UUID_BYTES;
  }
}

/** Undefined until the transcript has its first message. */
export function relativesOf(path: string): string[] | undefined {
  const root = rootOf(path);
  if (!root) return undefined;
  const byRoot = transcriptsByRoot(dirname(path));
  const holdsRoot = (other: string) => attempt(() => withFile(other, (file) => mentions(file, root.uuid)));
  // A fork of a compacted session begins in the middle of its parent.
  const related = root.isCompaction ? [...byRoot.values()].flat().filter(holdsRoot) : (byRoot.get(root.uuid) ?? []);
  return related.filter((other) => other !== join(path));
}
